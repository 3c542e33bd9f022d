"""One request's work on a table: the new table, its log entries and its notices."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from random import Random
from typing import Literal, TypeAlias

from msgspec import Struct

from bot.host.deals import Dealt
from bot.host.preferences import Preferences
from bot.host.requests import Asker
from bot.host.table import CHANNEL, NoSeat, Table, User
from engine.advisor.talk import Claim
from engine.facts import Ended, Fact
from engine.moves import Move
from engine.pieces import Card, Seat
from engine.refusal import Refusal
from engine.world import Bits

Remark: TypeAlias = Literal[
    "standing-pass",
    "missed",
    "still-away",
    "order",
    "undo",
    "declined",
    "lapsed",
    "withdrawn",
    "plan-dropped",
    "shows-cards",
    "hides-cards",
    "told",
    "offer",
    "claim",
    "claim-dropped",
    "goal",
    "why",
    "start-yielded",
    "seat-taken",
    "seat-left",
    "deputy",
    "computer",
    "returned",
    "uncovered",
    "seat-offered",
    "seat-declined",
    "seat-kept",
    "paused",
    "resumed",
    "damaged",
]
NoticeKind: TypeAlias = Literal[
    "table", "prompt", "call", "refresh", "bump", "retire", "hand", "welcome", "replay", "member"
]
"""Each destination has one live message: the table in the channel, and a prompt in a DM.

`table` and `prompt` post it anew, and `call` does so if somebody is still to be told. `refresh` edits it, and
`bump` edits it unless it is old. `retire` tidies away one that has been replaced. `member` lets somebody into
the table's private thread, or removes them from it.
"""


class Note(Struct, frozen=True, omit_defaults=True):
    """Table etiquette for the log. Everyone may read it."""

    remark: Remark
    seat: Seat | None = None
    other: Seat | None = None
    cards: tuple[Card, ...] = ()
    text: str = ""
    facts: tuple[Fact, ...] = ()
    """What was taken back."""
    claim: Claim | None = None


class Entry(Struct, omit_defaults=True):
    turn: int
    user: User | None = None
    deputy: bool = False
    """The user acted for a teammate."""
    move: Move | None = None
    facts: list[Fact] = []
    note: Note | None = None
    undone: bool = False
    known: Bits = 0
    """With private hands, as a turn's actions began: the teammates' cards that its player knew of."""


class Leftover(Struct, frozen=True, omit_defaults=True):
    """A message that is no longer the live one."""

    channel: int
    message: int
    turns: tuple[int, int] | None = None
    """The first and last turn whose story it is to tell. Without any, it is deleted."""


class Notice(Struct, frozen=True, omit_defaults=True):
    """A message that is owed. It is worded when it is sent, from the table as it is then."""

    kind: NoticeKind
    to: User = CHANNEL
    ping: tuple[User, ...] = ()
    """Besides those whom it calls."""
    call: int = 0
    """It makes the calls that this destination is still owed, up to those of this change."""
    leftover: Leftover | None = None
    member: User | None = None


class Stale(Refusal):
    def __init__(self) -> None:
        super().__init__("The game has moved on since that control was posted, so nothing was changed.")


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


Setting = Surroundings
"""Its name in the first release."""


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
        if self.asker.decision not in (None, self.table.decision):
            raise Stale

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
