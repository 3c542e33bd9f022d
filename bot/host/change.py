"""One request's work on a table: the new table, its log entries and its notices."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from random import Random

from bot.host.deals import Dealt
from bot.host.log import Entry, Note
from bot.host.notices import Notice
from bot.host.player import User
from bot.host.preferences import Preferences
from bot.host.requests import Asker
from bot.host.table import NoSeat, Table
from engine.facts import Ended
from engine.language import _
from engine.pieces import Seat
from engine.refusal import Refusal


class Stale(Refusal):
    def __init__(self) -> None:
        super().__init__(_("The game has moved on since that control was posted, so nothing was changed."))


def check_fresh(table: Table, asker: Asker) -> None:
    if asker.decision not in (None, table.decision):
        raise Stale


@dataclass(frozen=True)
class Surroundings:
    """What the host is told about the world outside the table."""

    now: float
    """By the game clock."""
    unix_time: float
    rng: Random
    preferences: Mapping[User, Preferences]
    prepared: Dealt | None = None
    """What a lobby begins with, unless its cards are to be shuffled afresh."""


@dataclass
class Change:
    table: Table
    asker: Asker
    surroundings: Surroundings
    entries: list[Entry] = field(default_factory=list)
    notices: list[Notice] = field(default_factory=list)
    undone_from: int | None = None
    """Moves in the log from this entry on have been taken back."""
    repost: bool = False
    alert: bool = False
    """The table is posted anew, for everyone's attention."""
    redraw: bool = False
    """Something outside the table has changed that its questions show."""
    reseated: bool = False
    """Who sits where, or in which role, has changed."""
    invited: User | None = None
    """Who has just been invited, which counts against the limits."""
    began: bool = False
    """The cards have just been dealt."""
    not_new: list[User] = field(default_factory=list)
    """Those who have just sat down to a deal that they have seen."""
    tapped: bool = False
    """Somebody asked for it at this very table, and is waiting to see it."""
    talked: bool = False
    """The table has been told something that the log does not hold."""
    secret: bool = False
    """The channel must not learn who asked, because that would show who holds an Event."""

    @property
    def seen_asker(self) -> User | None:
        """Who asked, as far as messages in the channel may depend on it."""
        return None if self.secret else self.asker.user

    @property
    def finished(self) -> bool:
        """Whether this is the change that won or lost the game."""
        return any(isinstance(fact, Ended) for entry in self.entries for fact in entry.facts)

    @property
    def now(self) -> float:
        return self.surroundings.now

    @property
    def seats(self) -> list[Seat]:
        """The seats that the asker plays, or if they are away, those that they own."""
        if self.asker.computer is not None:
            return [self.asker.computer]
        user = self.asker.user
        return (self.table.played_by(user) or self.table.seats_of(user)) if user else []

    def preferences(self, user: User | None) -> Preferences:
        return self.surroundings.preferences.get(user or 0, Preferences())

    def own_seats(self) -> list[Seat]:
        if not self.seats:
            raise NoSeat
        return self.seats

    def check_seated(self) -> None:
        self.own_seats()

    def check_seated_or_moderator(self) -> None:
        if not self.asker.moderator:
            self.check_seated()

    def check_fresh(self) -> None:
        check_fresh(self.table, self.asker)

    def check_same_step(self) -> None:
        """For answers that another holder's Event does not outdate."""
        decision = self.asker.decision
        if decision is not None and not self.table.step_began <= decision <= self.table.decision:
            raise Stale

    def log(self, entry: Entry) -> None:
        self.entries.append(entry)
        self.table.entries += 1

    def note(self, note: Note, user: User | None = None) -> None:
        self.log(Entry(self.table.turn, user, note=note))
