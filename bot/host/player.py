"""A seat, and what its player has arranged. It is stored with its table."""

from typing import Literal, TypeAlias

from msgspec import Struct

from bot.host.options import Prompts
from engine.advisor.talk import Claim, Intention, No
from engine.moves import Move
from engine.pieces import Card, Role, Seat
from engine.world import Bits, City

MOST_SEATS = 4


User: TypeAlias = int
Until: TypeAlias = Literal["window", "turn", "my-turn", "matters"]
Cause: TypeAlias = Literal[
    "meaning", "epidemic", "outbreak", "cure", "hand", "city", "talk", "danger", "warning", "card", "goal"
]
"""Why a prepared turn is left to its player."""

UNTIL: tuple[Until, ...] = ("window", "turn", "my-turn", "matters")


class SeatOffer(Struct, omit_defaults=True):
    """Somebody is asked to play a seat. Until their yes, it stays as it is."""

    to: User
    stand_in: bool = False
    """The seat's owner keeps it."""
    replacing: bool = False
    """It was not the seat's own people who asked, so it stands only while they are absent."""


class Watched(Struct, frozen=True):
    """What a turn was prepared in sight of."""

    means: list[str] | None
    """The cities and cards that its steps are about."""
    epidemics: int
    outbreaks: int
    cured: Bits
    hand: Bits
    cities: dict[City, tuple[int, ...]]
    """Those that it touches: the cubes of each color, and the station."""
    pawns: tuple[City | None, ...]
    """None for one that stands in none of those."""
    heard: int
    intentions: tuple[Intention, ...]
    """The computers', as far as they are about this seat."""


class Prepared(Struct, omit_defaults=True):
    """A seat's next turn. It is kept until that turn ends, so that an undo brings it back."""

    moves: list[Move]
    watched: Watched
    shown: bool = False
    ordered: bool = False
    """It is to be played as soon as the turn begins."""
    held_by: list[Cause] = []
    """Why it was not."""


class Player(Struct, omit_defaults=True):
    """One seat."""

    user: User | None = None
    deputy: User | None = None
    computer: bool = False
    """With a user, the computer only stands in until they return."""
    role: Role | None = None
    """As chosen in the lobby."""
    standing_pass: Until | None = None
    missed_window: bool = False
    saw_the_stakes: bool = False
    """They were asked about the coming step, and what it may bring has not grown since."""
    orders: dict[Card, int] = {}
    """Events to play at the next Epidemic, with the number of Epidemics when that was ordered."""
    offers: dict[Card, Seat] = {}
    """Cards that a teammate may take without asking."""
    agrees: bool | None = None
    """Standing consent, or its refusal, for this game. None follows the table and their preferences."""
    prompts: Prompts | None = None
    """For this game."""
    shows_cards: bool = False
    away: bool = False
    """The owner has not come back, though their stand-in has left."""
    seat_offer: SeatOffer | None = None
    claims: list[Claim] = []
    """What its person has told the table. One of each kind at most."""
    noes: list[No] = []
    """What its person has refused the computers."""
    intentions: tuple[Intention, ...] = ()
    """What its computer has said it is after."""
    prepared: Prepared | None = None
    heard: int = 0
    """How often the others have talked to the table."""

    @property
    def intention(self) -> list[Move] | None:
        """The prepared turn, if it is shown."""
        return self.prepared.moves if self.prepared and self.prepared.shown else None

    @property
    def acting(self) -> User | None:
        """The person the game turns to for this seat."""
        return None if self.computer else self.deputy or self.user

    @property
    def vacant(self) -> bool:
        return self.user is None and not self.computer

    @property
    def lent(self) -> bool:
        """Its owner does not play it now, and can take it back."""
        return self.user is not None and (self.deputy is not None or self.computer or self.away)

    def controls_offer(self, user: User | None) -> bool:
        """Whether the seat is on offer, and it is this person's part in it that would go."""
        if self.seat_offer is None or user is None:
            return False
        return user == self.user or (user == self.deputy and self.seat_offer.stand_in)
