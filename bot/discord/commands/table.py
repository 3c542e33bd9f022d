"""`/pandemic`: the table itself."""

from discord import Attachment, Interaction, User
from discord.app_commands import Group, Range, autocomplete, describe, rename

from bot.discord.commands import completion
from bot.discord.commands.options import as_upload, seat_named, serve
from bot.discord.commands.table_options import changes, with_table_options
from bot.features.deals.playing import start_deal
from bot.features.directory.tables import join_or_list
from bot.features.ending import closing
from bot.features.help.help import help_page
from bot.features.history.export import export_latest
from bot.features.history.stats import show_stats
from bot.features.lobby.lobby import start_lobby
from bot.features.lobby.settings import change_settings
from bot.features.positions.cardboard import invitation_page
from bot.features.positions.files import start_from_file
from bot.features.preferences.forgetting import forget
from bot.features.review.review import review_latest
from bot.features.seats import stopping
from bot.features.seats.leaving import drop_departed, leave_seat, replace_player
from bot.features.table.status import show_status
from bot.host import requests
from bot.host.options import QUICK
from bot.ui.context import Context, Outcome, always
from engine.refusal import Refusal

pandemic = Group(name="pandemic", description="Open, run and close a game of Pandemic.")


@pandemic.command(description="Open a lobby in this channel, or in a thread.")
@describe(quick="Open hands, windows only when they matter, and standing consent")
@describe(thread="Play in a new thread, with a card in this channel")
@describe(deal="Play the same cards as others: daily, a challenge, or a finished game's code")
@rename(file="from")
@describe(file="Go on from the end of this game record", turn="With a record: play again from this turn")
@autocomplete(deal=completion.deal)
@with_table_options(at_start=True)
async def start(
    interaction: Interaction,
    /,
    quick: bool = False,
    thread: bool | None = None,
    deal: str | None = None,
    file: Attachment | None = None,
    turn: Range[int, 1, 60] | None = None,
    **given: object,
) -> None:
    async def step(ctx: Context) -> Outcome:
        chosen = (QUICK if quick else {}) | changes(given)
        if file and deal:
            raise Refusal("A record brings its own cards, so give `from:` or `deal:`, not both.")
        if file:
            return await start_from_file(ctx, as_upload(file), turn, chosen, thread)
        if turn:
            raise Refusal("`turn:` goes with a game record. Attach one with `from:`.")
        return await (start_deal(ctx, deal, chosen, thread) if deal else start_lobby(ctx, chosen, thread))

    await serve(interaction, step)


@pandemic.command(description="Bring an unfinished game from a real table, and play it on here.")
async def cardboard(interaction: Interaction) -> None:
    await serve(interaction, always(invitation_page()))


@pandemic.command(description="Take a free seat or your own seat back, or find a table with room.")
async def join(interaction: Interaction) -> None:
    await serve(interaction, join_or_list)


@pandemic.command(description="Leave the game, hand your seat over, or let somebody play for you for now.")
@describe(
    to="Who takes your seat; a newcomer is asked first",
    computer="The computer takes it",
    until_back="Only until you return",
    seat="Only this one of your seats",
)
@autocomplete(seat=completion.player)
async def leave(
    interaction: Interaction,
    to: User | None = None,
    computer: bool = False,
    until_back: bool = False,
    seat: str | None = None,
) -> None:
    async def step(ctx: Context) -> Outcome:
        return await leave_seat(ctx, to, computer, until_back, await seat_named(ctx, seat))

    await serve(interaction, step)


@pandemic.command(description="Deal the cards and begin.")
async def begin(interaction: Interaction) -> None:
    await serve(interaction, always(requests.Begin()))


@pandemic.command(description="Who plays, whom the game waits for, and its settings.")
async def status(interaction: Interaction) -> None:
    await serve(interaction, show_status)


@pandemic.command(description="Change the table's settings.")
@with_table_options(at_start=False)
async def configure(interaction: Interaction, /, **given: object) -> None:
    await serve(interaction, lambda ctx: change_settings(ctx, changes(given)))


@pandemic.command(description="Stop the game and all its clocks.")
async def pause(interaction: Interaction) -> None:
    await serve(interaction, always(requests.Pause()))


@pandemic.command(description="Go on with a paused or shelved game.")
async def resume(interaction: Interaction) -> None:
    await serve(interaction, stopping.resume)


@pandemic.command(
    description="Give an absent player's seat away, or drop from a lobby whoever left the server."
)
@describe(seat="The seat's role", by="Who takes it; by default you", computer="The computer takes it")
@autocomplete(seat=completion.player)
async def replace(
    interaction: Interaction, seat: str | None = None, by: User | None = None, computer: bool = False
) -> None:
    async def step(ctx: Context) -> Outcome:
        if (await ctx.table()).status == "lobby":
            return await drop_departed(ctx)
        return await replace_player(ctx, await seat_named(ctx, seat), by, computer)

    await serve(interaction, step)


@pandemic.command(description="Vote to end the game without a result. A moderator needs no vote.")
async def abandon(interaction: Interaction) -> None:
    await serve(interaction, stopping.abandon)


@pandemic.command(description="Open a new lobby with the last game's players and settings.")
@describe(same_roles="Keep everyone's role")
async def rematch(interaction: Interaction, same_roles: bool = False) -> None:
    await serve(interaction, lambda ctx: closing.rematch(ctx, same_roles))


@pandemic.command(description="Review the latest finished game here, and step through it.")
async def review(interaction: Interaction) -> None:
    await serve(interaction, review_latest)


@pandemic.command(description="Get the record of the latest finished game here.")
async def export(interaction: Interaction) -> None:
    await serve(interaction, export_latest)


@pandemic.command(description="This server's results and a player's, by difficulty and role.")
@describe(player="Whose results; by default yours")
async def stats(interaction: Interaction, player: User | None = None) -> None:
    await serve(interaction, lambda ctx: show_stats(ctx, player=player))


@pandemic.command(
    name="forget-me", description="Remove your id and preferences from everything the bot stores."
)
async def forget_me(interaction: Interaction) -> None:
    await serve(interaction, forget)


@pandemic.command(name="help", description="How to play here.")
async def help_(interaction: Interaction) -> None:
    await serve(interaction, always(help_page()))
