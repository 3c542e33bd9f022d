"""Where scheduled messages wait. Each server has its own lines, and the lines take turns."""

from collections import Counter, OrderedDict
from collections.abc import Iterable
from typing import NamedTuple

from bot.host.notices import Notice
from bot.store.outbox import Destination

MOST_AT_ONCE_IN_A_SERVER = 10


class Queue(NamedTuple):
    guild: int
    tidying: bool = False
    """It only corrects the messages of games that are over, one at a time."""

    @classmethod
    def of(cls, guild: int, running: bool, notices: Iterable[Notice]) -> "Queue":
        return cls(guild, not running and all(each.kind in ("refresh", "hand", "retire") for each in notices))


class ServerQueues:
    def __init__(self) -> None:
        self._waiting = OrderedDict[Queue, OrderedDict[Destination, None]]()
        self._line_of: dict[Destination, Queue] = {}
        self._at_work = Counter[Queue]()

    def __contains__(self, line: Queue) -> bool:
        """Whether anything waits in it."""
        return line in self._waiting

    def join(self, line: Queue, destination: Destination, *, first: bool) -> None:
        before = self._line_of.get(destination)
        if before and (line.tidying or line == before) and not first:
            return
        self.leave(destination)
        self._line_of[destination] = line
        self._waiting.setdefault(line, OrderedDict())[destination] = None
        if first:
            self._waiting[line].move_to_end(destination, last=False)
            self._waiting.move_to_end(line, last=False)

    def leave(self, destination: Destination) -> None:
        if line := self._line_of.pop(destination, None):
            del self._waiting[line][destination]
            if not self._waiting[line]:
                del self._waiting[line]

    def take(self) -> tuple[Queue, Destination] | None:
        """Whose turn it is. That counts against its line until `done`."""
        for line, waiting in self._waiting.items():
            if self._at_work[line] < (1 if line.tidying else MOST_AT_ONCE_IN_A_SERVER):
                self._at_work[line] += 1
                self._waiting.move_to_end(line)
                self.leave(destination := next(iter(waiting)))
                return line, destination
        return None

    def done(self, line: Queue) -> None:
        self._at_work -= Counter([line])
