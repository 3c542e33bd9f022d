"""Every move of the game. The tags are the `do` names of the record format."""

import re
from typing import TypeAlias

from msgspec import Struct
from msgspec.structs import force_setattr

from engine.pieces import Card, Seat
from engine.world import City, Color


def _snake_case(name: str) -> str:
    return re.sub(r"(?<!^)(?=[A-Z])", "_", name).lower()


class _Move(Struct, frozen=True, gc=False, tag=_snake_case, tag_field="do"):
    pass


class Drive(_Move, frozen=True):
    pawn: Seat
    to: City


class DirectFlight(_Move, frozen=True):
    pawn: Seat
    to: City


class CharterFlight(_Move, frozen=True):
    pawn: Seat
    to: City


class ShuttleFlight(_Move, frozen=True):
    pawn: Seat
    to: City


class Dispatch(_Move, frozen=True):
    pawn: Seat
    to: City


class OperationsFlight(_Move, frozen=True):
    to: City
    card: Card


class Build(_Move, frozen=True):
    moved: City | None = None
    """The station to take, when all six stand."""


class Treat(_Move, frozen=True):
    color: Color


class Give(_Move, frozen=True):
    card: Card
    other: Seat


class Take(_Move, frozen=True):
    card: Card
    other: Seat


class Cure(_Move, frozen=True):
    cards: tuple[Card, ...]

    def __post_init__(self) -> None:
        force_setattr(self, "cards", tuple(sorted(self.cards)))


class Retrieve(_Move, frozen=True):
    card: Card


class Discard(_Move, frozen=True):
    seat: Seat
    card: Card


class Airlift(_Move, frozen=True):
    seat: Seat
    pawn: Seat
    to: City


class GovernmentGrant(_Move, frozen=True):
    seat: Seat
    city: City
    moved: City | None = None


class OneQuietNight(_Move, frozen=True):
    seat: Seat


class ResilientPopulation(_Move, frozen=True):
    seat: Seat
    city: City


class Forecast(_Move, frozen=True):
    seat: Seat


class Arrange(_Move, frozen=True):
    order: tuple[City, ...]


class Draw(_Move, frozen=True):
    pass


class Intensify(_Move, frozen=True):
    order: tuple[City, ...]


class Epidemic(_Move, frozen=True):
    pass


class Infect(_Move, frozen=True):
    pass


Travel: TypeAlias = Drive | DirectFlight | CharterFlight | ShuttleFlight | Dispatch | OperationsFlight
Action: TypeAlias = Travel | Build | Treat | Give | Take | Cure | Retrieve
EventMove: TypeAlias = Airlift | GovernmentGrant | OneQuietNight | ResilientPopulation | Forecast
Move: TypeAlias = Action | EventMove | Discard | Arrange | Draw | Intensify | Epidemic | Infect
