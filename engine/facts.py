"""What happened, as `apply` reports it. Facts are stored, so their tags and field names are a format."""

from typing import Literal, TypeAlias

from msgspec import Struct

from engine.pieces import Card, Seat
from engine.state import Ending
from engine.world import City, Color

Way: TypeAlias = Literal["drive", "direct", "charter", "shuttle", "dispatch", "operations", "airlift"]
Protection: TypeAlias = Literal["eradicated", "quarantine", "medic"]


class _Fact(Struct, frozen=True, gc=False, tag_field="fact"):
    pass


class Moved(_Fact, frozen=True, tag="moved"):
    seat: Seat
    pawn: Seat
    origin: City
    to: City
    way: Way
    card: Card | None


class Built(_Fact, frozen=True, tag="built"):
    seat: Seat
    city: City
    moved: City | None


class Treated(_Fact, frozen=True, tag="treated"):
    seat: Seat
    city: City
    color: Color
    cubes: int


class Cleared(_Fact, frozen=True, tag="cleared"):
    """The Medic's presence removed a cured color."""

    city: City
    color: Color
    cubes: int


class Shared(_Fact, frozen=True, tag="shared"):
    giver: Seat
    taker: Seat
    card: Card


class Cured(_Fact, frozen=True, tag="cured"):
    seat: Seat
    color: Color
    cards: tuple[Card, ...]


class Eradicated(_Fact, frozen=True, tag="eradicated"):
    color: Color


class Retrieved(_Fact, frozen=True, tag="retrieved"):
    seat: Seat
    card: Card


class Discarded(_Fact, frozen=True, tag="discarded"):
    seat: Seat
    card: Card


class EventPlayed(_Fact, frozen=True, tag="event_played"):
    seat: Seat
    card: Card
    was_stored: bool


class Removed(_Fact, frozen=True, tag="removed"):
    """Resilient Population took this Infection card out of the game."""

    city: City


class Arranged(_Fact, frozen=True, tag="arranged"):
    seat: Seat
    order: tuple[City, ...]
    """Empty for those who may not see it."""


class Drew(_Fact, frozen=True, tag="drew"):
    seat: Seat
    cards: tuple[Card, ...]
    """Without the Epidemics; empty for those who may not see them."""
    epidemics: int


class EpidemicStruck(_Fact, frozen=True, tag="epidemic_struck"):
    number: int
    city: City


class Intensified(_Fact, frozen=True, tag="intensified"):
    cards: int


class InfectionDrawn(_Fact, frozen=True, tag="infection_drawn"):
    city: City


class Infected(_Fact, frozen=True, tag="infected"):
    city: City
    color: Color
    added: int
    total: int
    source: City | None
    """The city whose outbreak sent the cube."""


class Spared(_Fact, frozen=True, tag="spared"):
    city: City
    color: Color
    protection: Protection


class Outbreak(_Fact, frozen=True, tag="outbreak"):
    city: City
    color: Color
    number: int
    source: City | None


class InfectionSkipped(_Fact, frozen=True, tag="infection_skipped"):
    pass


class TurnBegan(_Fact, frozen=True, tag="turn_began"):
    seat: Seat


class Ended(_Fact, frozen=True, tag="ended"):
    ending: Ending
    color: Color | None = None
    """The color that ran out of cubes."""


Fact: TypeAlias = (
    Moved
    | Built
    | Treated
    | Cleared
    | Shared
    | Cured
    | Eradicated
    | Retrieved
    | Discarded
    | EventPlayed
    | Removed
    | Arranged
    | Drew
    | EpidemicStruck
    | Intensified
    | InfectionDrawn
    | Infected
    | Spared
    | Outbreak
    | InfectionSkipped
    | TurnBegan
    | Ended
)
