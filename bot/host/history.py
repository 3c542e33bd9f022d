"""A game from its deal on, for looking back, and for its record, its replay and its review."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from bot.host.log import Entry
from bot.host.player import User
from bot.host.scenario import Scenario
from bot.host.table import Table
from engine.advisor.review.turns import PlayedTurn, turns_of
from engine.language import _
from engine.moves import Move
from engine.record import write_record
from engine.refusal import Refusal
from engine.second_try import second_try
from engine.state import State
from engine.view import View, view


class History(NamedTuple):
    deal: State
    moves: list[Move]


def history(table: Table, entries: Sequence[Entry]) -> History | None:
    """None if a move may be missing, since the others would then tell a game that was never played."""
    if table.status != "finished" or table.start is None:
        raise Refusal(_("A game's record shows the decks, so it comes only after the end."))
    return _so_far(table.start, entries)


def _so_far(start: State, entries: Sequence[Entry]) -> History | None:
    kept = [entry for entry in entries if not entry.undone]
    if any(entry.note and entry.note.remark == "damaged" for entry in kept):
        return None
    return History(start, [entry.move for entry in kept if entry.move])


def _whole(game: History | None) -> History:
    if game is None:
        raise Refusal(_("This game's log is damaged in storage, so its turns cannot be gone through again."))
    return game


def turn_begins(table: Table, entries: Sequence[Entry], turn: int, user: User) -> View:
    """In a game that has begun: that position, with the hands that this person holds now or that are open."""
    assert table.start
    turns = turns_of(*_whole(_so_far(table.start, [entry for entry in entries if entry.turn < turn])))
    seats = table.seats_of(user)
    return view(turns[-1].states[0], seats[0] if seats else None, seats)


def played_turns(table: Table, entries: Sequence[Entry]) -> list[PlayedTurn]:
    game = _whole(history(table, entries))
    first_moves = {entry.turn: entry for entry in reversed(entries) if entry.move and not entry.undone}
    return turns_of(*game, {turn: entry.known for turn, entry in first_moves.items()})


def record_of(table: Table, entries: Sequence[Entry]) -> bytes | None:
    game = history(table, entries)
    return game and write_record(*game)


def second_try_at(table: Table, entries: Sequence[Entry], turn: int, rng: Random) -> Scenario:
    if (game := history(table, entries)) is None:
        raise Refusal(_("This game's log is damaged in storage, so its turns cannot be played again."))
    return Scenario("second-try", *second_try(*game, turn, rng), turn, table.shown_deal)
