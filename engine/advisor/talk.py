"""What has been said at a table, as far as a plan may depend on it. All of it is public, and is stored."""

from typing import Literal, TypeAlias

from msgspec import Struct

from engine.pieces import Card, Seat

ClaimKind: TypeAlias = Literal["collect", "meet", "keep", "leave"]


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

    aim: Literal["hand over", "reach station", "approach"]
    subject: int
    """A card, a color or a city, in the order of the aims."""
    seat: Seat
    """Who is to get the card, reach the station or treat the city."""


class Talk(Struct, frozen=True):
    """What one seat plans with."""

    claims: tuple[Claim, ...] = ()
    noes: tuple[No, ...] = ()
    intentions: tuple[Intention, ...] = ()
    """Its own."""


SILENCE = Talk()
