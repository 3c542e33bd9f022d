"""The entries of a game's log, as they are stored."""

from typing import Literal, TypeAlias

from msgspec import Struct

from bot.host.player import User
from engine.advisor.talk import Claim
from engine.advisor.why import StoredWhy
from engine.facts import Fact
from engine.moves import Move
from engine.pieces import Card, Seat
from engine.world import Bits

Remark: TypeAlias = Literal[
    "standing-pass",
    "missed",
    "still-away",
    "order",
    "prepared",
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
    "conceded",
    "damaged",
]


class Note(Struct, frozen=True, omit_defaults=True):
    """Table etiquette for the log. Everyone may read it."""

    remark: Remark
    seat: Seat | None = None
    other: Seat | None = None
    cards: tuple[Card, ...] = ()
    text: str = ""
    """A person's goal. Before format 5, a computer's reason too."""
    why: StoredWhy = None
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
