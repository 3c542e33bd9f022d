"""Why a computer does what it does, as data. It is stored, and worded for each reader."""

from typing import Literal, TypeAlias

from msgspec import Struct

from engine.advisor.talk import Claim, Intention
from engine.pieces import Card, Role, Seat
from engine.world import Color

Aim: TypeAlias = Literal[
    "win",
    "cure",
    "collect",
    "hand over",
    "reach station",
    "keep",
    "prevent outbreak",
    "treat",
    "eradicate",
    "guard",
    "approach",
    "connect",
    "retrieve",
    "help",
    "spare",
    "remove",
    "arrange",
    "meet",
    "stand",
    "stay",
    "shed",
    "save",
    "draw",
]
Objection: TypeAlias = Literal["lacks-card", "wastes-cure", "claimed"]


class Reason(Struct, frozen=True, omit_defaults=True):
    aim: Aim
    color: Color | None = None
    card: Card | None = None
    """A city or an Event."""
    role: Role | None = None
    turns: int | None = None
    """How many turns from now the plan does it, if it looks that far."""


class Withdrawal(Struct, frozen=True):
    intention: Intention
    impossible: bool
    """Otherwise the new plan's reasons outweigh it."""


class Why(Struct, frozen=True, omit_defaults=True):
    reasons: tuple[Reason, ...] = ()
    against: tuple[Claim, ...] = ()
    """The teammates' claims that it disregards."""
    withdrawn: tuple[Withdrawal, ...] = ()
    suggested_by: Seat | None = None
    no: Objection | Literal["own-plan", "unplayable"] | None = None
    """Why it says no. With `own-plan`, the reasons are those that a suggestion lacks."""


StoredWhy: TypeAlias = Why | str | None
"""Games from before format 5 have an English clause."""
