"""What a table keeps of the turn and the window under way. It is stored with its table."""

from typing import Literal, TypeAlias

from msgspec import Struct

from bot.host.player import Until, User
from engine.advisor.talk import Claim, Intention, Need
from engine.advisor.why import StoredWhy
from engine.facts import Fact
from engine.moves import Move
from engine.pieces import Card, Seat
from engine.state import State
from engine.world import Bits, City

AutomaticPass: TypeAlias = Literal["standing-pass", "missed", "still-away"]


class Consent(Struct):
    number: int
    asker: Seat
    awaited: list[Seat]
    moves: list[Move]
    """Empty for a request to undo."""
    user: User | None
    why: StoredWhy = None
    then_end: Until | None = None
    """The yes also ends the asker's turn, with this pass."""
    intentions: tuple[Intention, ...] = ()
    """A computer's, once the moves are made."""
    agreed: list[Seat] = []
    """Who has said yes to this very request. A standing yes is looked up anew until the moves are made."""


class Checkpoint(Struct):
    """The game before a move that can still be taken back."""

    state: State
    entries: int
    seat: Seat
    facts: list[Fact] = []
    """What the move did."""
    orders: dict[Card, int] = {}
    offers: dict[Card, Seat] = {}
    """The standing orders and offers that it used up."""
    claims: list[Claim] = []
    """Those that lapsed with it."""


class Suggestion(Struct):
    number: int
    seat: Seat
    moves: list[Move]
    spared: list[Card] = []
    """Cards that its cures must not spend."""
    means: list[str] = []
    """The cities and cards that it was about when it was made."""
    outdated: bool = False
    """It would mean others now. An undo may bring it back."""
    agreed: bool = True
    """It carries its author's yes to their own part in it."""


class ShownPlan(Struct):
    """A computer's turn, which waits for a tap."""

    number: int
    moves: list[Move]
    """Without any, it ends the turn."""
    why: StoredWhy
    intentions: tuple[Intention, ...]
    concerns: list[Seat]
    """The people whose yes it needs."""
    outdated: bool = False
    """The table has been told something since, so the computer thinks again."""
    suggestion: Suggestion | None = None
    """The computer is weighing it."""

    @property
    def may_change(self) -> bool:
        return self.outdated or self.suggestion is not None


class Footing(Struct):
    """What a draft's steps do not say themselves."""

    pawns: tuple[City, ...]
    actions_left: int


class Turn(Struct):
    """What lasts until the next player is up."""

    ended: bool = False
    ends: Until | None = None
    """It ends, with this pass, as soon as the discard or Forecast under way is done."""
    rest: list[Move] = []
    """The steps of a plan that follow a teammate's discard."""
    rest_agreed: list[Seat] = []
    """Who has said yes to that plan."""
    struck: City | None = None
    """The city of this turn's latest Epidemic."""
    refused: list[Seat] = []
    """Who has said no, so that computers do not ask again."""
    checkpoints: list[Checkpoint] = []
    goal: str | None = None
    advice_invited: bool = False
    suggestions: list[Suggestion] = []
    need: Need | None = None
    """What the computers need of a person's turn."""
    need_known: bool = False
    known: Bits = 0
    """For the log, if it ended without an action: the teammates' cards that its player knew of then."""
    footings: dict[int, Footing] = {}
    """At its latest decisions before this one, for the drafts that were made then."""
    returned: list[Move] = []
    """Its player's steps that were sent and not made."""


class Window(Struct):
    """What lasts until the position changes."""

    passed: list[Seat] = []
    insisting: list[Seat] = []
    """They have made a request or canceled a pass, so nothing passes for them unasked."""
    unlogged: list[AutomaticPass] = []
    """With private hands, the automatic passes. They are logged when the window closes."""
    roll_call: bool = False
    """The channel calls everyone, since a call to the holders alone would name them."""
    plan: ShownPlan | None = None
