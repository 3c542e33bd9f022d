"""`/pandemic`: the table itself."""

from discord import Attachment, Interaction, User
from discord.app_commands import Group, Range, autocomplete, describe, rename

from bot.chat.commands import completing
from bot.chat.commands.reading import seat_named, serve
from bot.chat.commands.table_options import changes, with_table_options
from bot.chat.inbound.context import Context, Outcome
from bot.chat.pages.cardboard import invitation_page
from bot.chat.pages.help import help_page
from bot.chat.steps import deals, finding, looks, personal, positions, review, seating
from bot.chat.steps.answers import plain
from bot.host import requests
from bot.host.options import QUICK
from engine.refusal import Refusal

pandemic = Group(name="pandemic", description="Open, run and close a game of Pandemic.")


@pandemic.command(description="Open a lobby in this channel, or in a thread.")
@describe(quick="Open hands, windows only when they matter, and standing consent")
@describe(thread="Play in a new thread, with a card in this channel")
@describe(deal="Play the same cards as others: daily, a challenge, or a finished game's code")
@rename(file="from")
@describe(file="Go on from the end of this game record", turn="With a record: play again from this turn")
@autocomplete(deal=completing.deal)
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
            return await positions.from_file(ctx, file, turn, chosen, thread)
        if turn:
            raise Refusal("`turn:` goes with a game record. Attach one with `from:`.")
        return await (deals.start(ctx, deal, chosen, thread) if deal else seating.start(ctx, chosen, thread))

    await serve(interaction, step)


@pandemic.command(description="Bring an unfinished game from a real table, and play it on here.")
async def cardboard(interaction: Interaction) -> None:
    await serve(interaction, plain(invitation_page()))


@pandemic.command(description="Take a free seat or your own seat back, or find a table with room.")
async def join(interaction: Interaction) -> None:
    await serve(interaction, finding.join)


@pandemic.command(description="Leave the game, hand your seat over, or let somebody play for you for now.")
@describe(
    to="Who takes your seat; a newcomer is asked first",
    computer="The computer takes it",
    until_back="Only until you return",
    seat="Only this one of your seats",
)
@autocomplete(seat=completing.player)
async def leave(
    interaction: Interaction,
    to: User | None = None,
    computer: bool = False,
    until_back: bool = False,
    seat: str | None = None,
) -> None:
    async def step(ctx: Context) -> Outcome:
        return await seating.leave(ctx, to, computer, until_back, await seat_named(ctx, seat))

    await serve(interaction, step)


@pandemic.command(description="Deal the cards and begin.")
async def begin(interaction: Interaction) -> None:
    await serve(interaction, plain(requests.Begin()))


@pandemic.command(description="Who plays, whom the game waits for, and its settings.")
async def status(interaction: Interaction) -> None:
    await serve(interaction, looks.status)


@pandemic.command(description="Change the table's settings.")
@with_table_options(at_start=False)
async def configure(interaction: Interaction, /, **given: object) -> None:
    await serve(interaction, lambda ctx: seating.configure(ctx, changes(given)))


@pandemic.command(description="Stop the game and all its clocks.")
async def pause(interaction: Interaction) -> None:
    await serve(interaction, plain(requests.Pause()))


@pandemic.command(description="Go on with a paused or shelved game.")
async def resume(interaction: Interaction) -> None:
    await serve(interaction, seating.resume)


@pandemic.command(
    description="Give an absent player's seat away, or drop from a lobby whoever left the server."
)
@describe(seat="The seat's role", by="Who takes it; by default you", computer="The computer takes it")
@autocomplete(seat=completing.player)
async def replace(
    interaction: Interaction, seat: str | None = None, by: User | None = None, computer: bool = False
) -> None:
    async def step(ctx: Context) -> Outcome:
        if (await ctx.table()).status == "lobby":
            return await seating.drop_departed(ctx)
        return await seating.replace(ctx, await seat_named(ctx, seat), by, computer)

    await serve(interaction, step)


@pandemic.command(description="Vote to end the game without a result. A moderator needs no vote.")
async def abandon(interaction: Interaction) -> None:
    await serve(interaction, seating.abandon)


@pandemic.command(description="Open a new lobby with the last game's players and settings.")
@describe(same_roles="Keep everyone's role")
async def rematch(interaction: Interaction, same_roles: bool = False) -> None:
    await serve(interaction, lambda ctx: seating.rematch(ctx, same_roles))


@pandemic.command(name="review", description="Review the latest finished game here, and step through it.")
async def review_(interaction: Interaction) -> None:
    await serve(interaction, review.latest)


@pandemic.command(description="Get the record of the latest finished game here.")
async def export(interaction: Interaction) -> None:
    await serve(interaction, seating.export)


@pandemic.command(description="This server's results and a player's, by difficulty and role.")
@describe(player="Whose results; by default yours")
async def stats(interaction: Interaction, player: User | None = None) -> None:
    await serve(interaction, lambda ctx: personal.stats(ctx, player))


@pandemic.command(
    name="forget-me", description="Remove your id and preferences from everything the bot stores."
)
async def forget_me(interaction: Interaction) -> None:
    await serve(interaction, personal.forget)


@pandemic.command(name="help", description="How to play here.")
async def help_(interaction: Interaction) -> None:
    await serve(interaction, plain(help_page()))
