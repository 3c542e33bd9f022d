"""Folds the edits that a turn on the web owes the channel. They have no token, so each counts as a request.

A turn's end costs two: the next table, and the last one's story. That leaves one for a pause on the way,
unless the table's card takes it. After that, only a long pause brings the message up to date.
"""

from bot.host import pings
from bot.host.change import Change
from bot.host.notices import CHANNEL
from bot.host.options import MINUTE

FIRST_PAUSE: float = 10
LONG_PAUSE: float = 10 * MINUTE
MOST_REMEMBERED = 4096


def can_wait(change: Change) -> bool:
    """Whether it is only a step of the asker's own turn, which asks nothing of anybody else."""
    table, user = change.table, change.seen_asker
    if table.status != "playing" or table.window_open or table.players[table.position.active].acting != user:
        return False
    moved = change.undone_from is not None or any(entry.move for entry in change.entries)
    edits = all(notice.kind in ("refresh", "call") for notice in change.notices if notice.to == CHANNEL)
    return moved and edits and all(table.person(w) == user for w in pings.owed(table, CHANNEL, table.changes))


class Pauses:
    def __init__(self) -> None:
        self._spent: dict[tuple[int, int], None] = {}
        """The games and turns that have had their edit, oldest first."""

    def after(self, change: Change) -> float:
        table = change.table
        return LONG_PAUSE if table.parent or (table.id, table.turn) in self._spent else FIRST_PAUSE

    def spend(self, game: int, turn: int) -> None:
        self._spent[game, turn] = None
        if len(self._spent) > MOST_REMEMBERED:
            del self._spent[next(iter(self._spent))]
