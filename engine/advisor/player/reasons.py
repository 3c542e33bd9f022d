"""Why a plan was chosen: the terms of the evaluation that it raises most."""

from typing import Literal, TypeAlias

from msgspec import Struct

from engine.pieces import Card, Role
from engine.world import City, Color

Aim: TypeAlias = Literal["win", "cure"]


class Reason(Struct, frozen=True):
    aim: Aim
    color: Color | None = None
    city: City | None = None
    card: Card | None = None
    role: Role | None = None
