"""Every move of the game. The tags are the `do` names of the record format."""

from typing import Final, TypeAlias

from msgspec import Struct
from msgspec.structs import force_setattr

from engine import pieces
from engine.pieces import Card, Seat
from engine.world import City, Color


class _Move(Struct, frozen=True, gc=False, tag_field="do"):
    pass


class Drive(_Move, frozen=True, tag="drive"):
    pawn: Seat
    to: City


class DirectFlight(_Move, frozen=True, tag="direct_flight"):
    pawn: Seat
    to: City


class CharterFlight(_Move, frozen=True, tag="charter_flight"):
    pawn: Seat
    to: City


class ShuttleFlight(_Move, frozen=True, tag="shuttle_flight"):
    pawn: Seat
    to: City


class Dispatch(_Move, frozen=True, tag="dispatch"):
    pawn: Seat
    to: City


class OperationsFlight(_Move, frozen=True, tag="operations_flight"):
    to: City
    card: Card


class Build(_Move, frozen=True, tag="build"):
    moved: City | None = None
    """The station to take, when all six stand."""


class Treat(_Move, frozen=True, tag="treat"):
    color: Color


class Give(_Move, frozen=True, tag="give"):
    card: Card
    other: Seat


class Take(_Move, frozen=True, tag="take"):
    card: Card
    other: Seat


class Cure(_Move, frozen=True, tag="cure"):
    cards: tuple[Card, ...]

    def __post_init__(self) -> None:
        force_setattr(self, "cards", tuple(sorted(self.cards)))


class Retrieve(_Move, frozen=True, tag="retrieve"):
    card: Card


class Discard(_Move, frozen=True, tag="discard"):
    seat: Seat
    card: Card


class Airlift(_Move, frozen=True, tag="airlift"):
    seat: Seat
    pawn: Seat
    to: City


class GovernmentGrant(_Move, frozen=True, tag="government_grant"):
    seat: Seat
    city: City
    moved: City | None = None


class OneQuietNight(_Move, frozen=True, tag="one_quiet_night"):
    seat: Seat


class ResilientPopulation(_Move, frozen=True, tag="resilient_population"):
    seat: Seat
    city: City


class Forecast(_Move, frozen=True, tag="forecast"):
    seat: Seat


class Arrange(_Move, frozen=True, tag="arrange"):
    order: tuple[City, ...]


class Draw(_Move, frozen=True, tag="draw"):
    pass


class Intensify(_Move, frozen=True, tag="intensify"):
    order: tuple[City, ...]


class Epidemic(_Move, frozen=True, tag="epidemic"):
    pass


class Infect(_Move, frozen=True, tag="infect"):
    pass


Travel: TypeAlias = Drive | DirectFlight | CharterFlight | ShuttleFlight | Dispatch | OperationsFlight
Action: TypeAlias = Travel | Build | Treat | Give | Take | Cure | Retrieve
EventMove: TypeAlias = Airlift | GovernmentGrant | OneQuietNight | ResilientPopulation | Forecast
Move: TypeAlias = Action | EventMove | Discard | Arrange | Draw | Intensify | Epidemic | Infect
EVENT_CARDS: Final[dict[type[Move], Card]] = {
    Airlift: pieces.AIRLIFT,
    Forecast: pieces.FORECAST,
    GovernmentGrant: pieces.GOVERNMENT_GRANT,
    OneQuietNight: pieces.ONE_QUIET_NIGHT,
    ResilientPopulation: pieces.RESILIENT_POPULATION,
}
