"""`/pandemic`: the table itself."""

from discord import Attachment, User
from discord.app_commands import Range, autocomplete, choices, describe, rename

from bot.discord.commands import completion
from bot.discord.commands.declaring import command, plain_command
from bot.discord.commands.options import as_upload, seat_named
from bot.discord.commands.table_options import changes, with_table_options
from bot.discord.commands.translating import LANGUAGE_CHOICES
from bot.features.deals.playing import start_deal
from bot.features.directory.tables import join_or_list
from bot.features.ending import closing
from bot.features.help.help import show_help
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
from bot.ui.context import Context, Outcome
from engine.language import _
from engine.refusal import Refusal


async def invite_a_position(ctx: Context) -> Outcome:
    return invitation_page()


plain_command(
    "pandemic cardboard",
    "Bring an unfinished game from a real table, and play it on here.",
    invite_a_position,
)
plain_command(
    "pandemic join", "Take a free seat or your own seat back, or find a table with room.", join_or_list
)
plain_command("pandemic begin", "Deal the cards and begin.", requests.Begin())
plain_command("pandemic status", "Who plays, whom the game waits for, and its settings.", show_status)
plain_command("pandemic pause", "Stop the game and all its clocks.", requests.Pause())
plain_command("pandemic resume", "Go on with a paused or shelved game.", stopping.resume)
plain_command(
    "pandemic abandon", "Vote to end the game without a result. A moderator needs no vote.", stopping.abandon
)
plain_command("pandemic review", "Review the latest finished game here, and step through it.", review_latest)
plain_command("pandemic export", "Get the record of the latest finished game here.", export_latest)
plain_command("pandemic forget-me", "Remove your id and preferences from everything the bot stores.", forget)
plain_command("pandemic help", "How to play here.", show_help)


@command("pandemic start", "Open a lobby in this channel, or in a thread.")
@describe(quick="Open hands, windows only when they matter, and standing consent")
@describe(thread="Play in a new thread, with a card in this channel")
@describe(deal="Play the same cards as others: daily, a challenge, or a finished game's code")
@rename(file="from")
@describe(file="Go on from the end of this game record", turn="With a record: play again from this turn")
@autocomplete(deal=completion.deal)
@with_table_options(at_start=True)
async def start(
    ctx: Context,
    /,
    quick: bool = False,
    thread: bool | None = None,
    deal: str | None = None,
    file: Attachment | None = None,
    turn: Range[int, 1, 60] | None = None,
    **given: object,
) -> Outcome:
    chosen = (QUICK if quick else {}) | changes(given)
    if file and deal:
        raise Refusal(_("A record brings its own cards, so give `from:` or `deal:`, not both."))
    if file:
        return await start_from_file(ctx, as_upload(file), turn, chosen, thread)
    if turn:
        raise Refusal(_("`turn:` goes with a game record. Attach one with `from:`."))
    return await (start_deal(ctx, deal, chosen, thread) if deal else start_lobby(ctx, chosen, thread))


@command("pandemic leave", "Leave the game, hand your seat over, or let somebody play for you for now.")
@describe(
    to="Who takes your seat; a newcomer is asked first",
    computer="The computer takes it",
    until_back="Only until you return",
    seat="Only this one of your seats",
)
@autocomplete(seat=completion.player)
async def leave(
    ctx: Context,
    to: User | None = None,
    computer: bool = False,
    until_back: bool = False,
    seat: str | None = None,
) -> Outcome:
    return await leave_seat(ctx, to, computer, until_back, await seat_named(ctx, seat))


@command("pandemic configure", "Change the table's settings.")
@describe(language="Of what everybody sees")
@choices(language=LANGUAGE_CHOICES)
@with_table_options(at_start=False)
async def configure(ctx: Context, /, language: str | None = None, **given: object) -> Outcome:
    return await change_settings(ctx, changes(given) | ({"language": language} if language else {}))


@command(
    "pandemic replace", "Give an absent player's seat away, or drop from a lobby whoever left the server."
)
@describe(seat="The seat's role", by="Who takes it; by default you", computer="The computer takes it")
@autocomplete(seat=completion.player)
async def replace(
    ctx: Context, seat: str | None = None, by: User | None = None, computer: bool = False
) -> Outcome:
    if (await ctx.table()).status == "lobby":
        return await drop_departed(ctx)
    return await replace_player(ctx, await seat_named(ctx, seat), by, computer)


@command("pandemic rematch", "Open a new lobby with the last game's players and settings.")
@describe(same_roles="Keep everyone's role")
async def rematch(ctx: Context, same_roles: bool = False) -> Outcome:
    return await closing.rematch(ctx, same_roles)


@command("pandemic stats", "This server's results and a player's, by difficulty and role.")
@describe(player="Whose results; by default yours")
async def stats(ctx: Context, player: User | None = None) -> Outcome:
    return await show_stats(ctx, player=player)
