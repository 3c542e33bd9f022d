"""What has been said at a table, as far as a plan may depend on it. All of it is public, and is stored."""

from typing import Literal, TypeAlias

from msgspec import Struct

from engine.pieces import Card, Seat
from engine.world import City

ClaimKind: TypeAlias = Literal["collect", "meet", "keep", "leave"]
Deed: TypeAlias = Literal["take", "give", "cure", "build", "treat", "fetch", "meet", "head", "guard"]


class Claim(Struct, frozen=True):
    """A person collects a color, asks to be met in a city or for a card to be kept, or will see to a city."""

    kind: ClaimKind
    seat: Seat
    """Whose word it is."""
    subject: int
    """A color, a city, a card or a city, in the order of the kinds."""
    other: Seat | None = None
    """Who is to come, or holds the card."""


class No(Struct, frozen=True):
    """A person has refused a computer to share a card, or to have their pawn moved."""

    seat: Seat
    card: Card | None
    """None for their pawn."""
    asker: Seat
    circumstances: tuple[int, ...]
    """It holds while these stay the same."""


class Intention(Struct, frozen=True):
    """A reason that a computer gave for a turn, and that the turn itself did not finish."""

    aim: Literal["hand over", "reach station", "approach", "win"]
    subject: int
    """A card, a color, a city, or the turns left when the winning one begins, in the order of the aims."""
    seat: Seat
    """Who is to get the card, reach the station or treat the city, or who foresaw the win."""


class Errand(Struct, frozen=True):
    """A deed in a city. To meet, to head for a meeting and to guard are done by ending the turn there."""

    deed: Deed
    city: City
    other: Seat | None = None
    """Who shares, is met, or is fetched by the Dispatcher."""
    cards: tuple[Card, ...] = ()
    """Those that change hands there, now or later, or that the cure spends."""


class Need(Struct, frozen=True):
    """What the computers' plan needs of the person whose turn it is."""

    errands: tuple[Errand, ...]
    """In order. More than two only if they win the game."""
    fares: tuple[Card, ...] = ()
    """The cards that the plan can spare for the way."""


class Talk(Struct, frozen=True):
    """What one seat plans with."""

    claims: tuple[Claim, ...] = ()
    noes: tuple[No, ...] = ()
    intentions: tuple[Intention, ...] = ()
    """Its own."""


SILENCE = Talk()
