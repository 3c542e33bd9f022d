"""A finished game's record and replay."""

from collections.abc import Sequence
from functools import partial

from bot.features.deals.spoilers import revisited, show_cards
from bot.host.history import history, record_of
from bot.host.log import Entry
from bot.host.table import Table
from bot.runtime.worker import Worker
from bot.ui.arguments import Large
from bot.ui.context import Context, Outcome
from bot.ui.controls import control
from bot.ui.page import Page
from bot.ui.pictures import File, made_in_a_thread
from engine.language import _
from engine.refusal import Refusal
from render.board import draw_replay
from render.board.frames import frames_of


@control("record")
async def export_record(ctx: Context, game: Large) -> Outcome:
    table = await revisited(ctx, game, export_record.press(game))
    return record_page(table, await ctx.service.games.log(table), latest=False)


async def export_latest(ctx: Context) -> Outcome:
    game = await ctx.service.games.in_channel(ctx.place()[1], "finished")
    if game is None:
        raise Refusal(
            _("No game has been finished here. A record shows the decks, so it comes only after the end.")
        )
    table = await ctx.service.load(game)
    await show_cards(ctx, table, export_record.press(game))
    return record_page(table, await ctx.service.games.log(table))


def replay_page(table: Table, entries: Sequence[Entry], worker: Worker) -> Page:
    """It takes as long as fifty boards. In a thread, it would fight the event loop for the interpreter."""
    if (game := history(table, entries)) is None:
        return Page(_("This game's log is damaged in storage, so it has no replay."))
    description = _("The whole game on the board, a frame for each turn.")
    file = File(
        "replay.gif", lambda: worker.run(partial(draw_replay, frames_of(*game)), table.guild), description
    )
    return Page(_("🎞️ The whole game, turn by turn. `/pandemic export` gives its record."), file=file)


def record_page(table: Table, entries: Sequence[Entry], *, latest: bool = True) -> Page:
    if (record := record_of(table, entries)) is None:
        return Page(_("This game's log is damaged in storage, so it has no record."))
    file = made_in_a_thread(f"pandemic-{table.id}.json", lambda: record)
    if latest:
        return Page(
            _("The record of the latest game finished here. `pandemic-bot replay` reads it."), file=file
        )
    return Page(_("The record of that game. `pandemic-bot replay` reads it."), file=file)
