"""A game that is over: its summary, replay and record."""

from collections.abc import Sequence
from functools import partial

from bot.chat.controls import verbs
from bot.chat.files import File, made_in_a_thread
from bot.chat.page import PRIMARY, SUCCESS, Button, Page, Row, embed
from bot.chat.pages import log
from bot.chat.pages.deals import closing_lines
from bot.chat.scene import Scene, roster
from bot.host.history import history
from bot.host.log import Entry
from bot.host.table import Table
from bot.runtime.worker import Worker
from engine.facts import Ended
from engine.record import write_record
from render import status
from render.board import draw_replay
from render.board.frames import frames_of
from render.cards import every_hand
from render.recap import ending
from render.words import counted


def closing_page(scene: Scene) -> Page:
    table, seen = scene.table, scene.table.view()
    ends = [fact for fact in scene.news() if isinstance(fact, Ended)]
    last_turn = log.lines((entry for entry in scene.recent if entry.turn == table.turn), seen)
    card = embed(log.latest([line for line in last_turn if line not in map(ending, ends)], 2500))
    summary = f"{table.options.difficulty.title()}, {counted(table.turn, 'turn')}\n{status.tracks(seen)}"
    card.add_field(name="The game", value=summary, inline=False)
    buttons = [
        Button("Rematch", verbs.Rematch(), SUCCESS),
        Button("Rematch, same roles", verbs.Rematch(same_roles=True)),
    ]
    text = ending(ends[0]) if ends else "🏳️ **The game was abandoned.** No result is recorded."
    text = "\n".join([text, *roster(table), *closing_lines(scene)])
    looks = [Button("Log", verbs.Log())]
    if table.status == "finished":
        card.add_field(name="The final hands", value="\n".join(every_hand(table.final_view())), inline=False)
        review = Button("Review", verbs.Review(table.id), PRIMARY)
        looks[:0] = [review, Button("Export", verbs.PastRecord(table.id)), Button("Stats", verbs.Stats())]
    rows: list[Row] = [[*looks], [*buttons]]
    if table.deal:
        rows.append(
            [Button("Retry this deal", verbs.Retry()), Button("Standings", verbs.Standings(table.deal.code))]
        )
    return Page(text, rows, table, card, scene.board())


def replay_page(table: Table, entries: Sequence[Entry], worker: Worker) -> Page:
    """It takes as long as fifty boards. In a thread, it would fight the event loop for the interpreter."""
    if (game := history(table, entries)) is None:
        return Page("This game's log is damaged in storage, so it has no replay.")
    description = "The whole game on the board, a frame for each turn."
    file = File(
        "replay.gif", lambda: worker.run(partial(draw_replay, frames_of(*game)), table.guild), description
    )
    return Page("🎞️ The whole game, turn by turn. `/pandemic export` gives its record.", file=file)


def record_page(table: Table, entries: Sequence[Entry], which: str = "the latest game finished here") -> Page:
    if (game := history(table, entries)) is None:
        return Page("This game's log is damaged in storage, so it has no record.")
    file = made_in_a_thread(f"pandemic-{table.id}.json", lambda: write_record(*game))
    return Page(f"The record of {which}. `pandemic-bot replay` reads it.", file=file)
