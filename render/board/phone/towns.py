"""What there is to show at each city, and how much it matters."""

from collections.abc import Iterable, Mapping
from enum import IntEnum
from heapq import nlargest
from typing import NamedTuple

from engine.advisor.threats import threats
from engine.facts import Fact, Outbreak
from engine.pieces import Role, Seat
from engine.view import View
from engine.world import CITIES, CITY_COUNT, NEIGHBORS, City
from render.board.pieces import HIGH_CHANCE


class Rank(IntEnum):
    """A city's claim to room. Down to `NAMED` it has its name."""

    ACTIVE = 0
    NEAR = 1
    NAMED = 2
    MARKED = 3
    QUIET = 4


class Town(NamedTuple):
    rank: Rank
    city: City
    cubes: bytes = bytes(4)
    """By color."""
    pawns: tuple[Role, ...] = ()
    """The active one first."""
    has_station: bool = False
    is_at_risk: bool = False
    is_held: bool = False
    broke_out: bool = False
    chance: float = 0


_MOST_LIKELY = 12
"""How many cities are named for their chance alone."""
_QUIET = [Town(Rank.QUIET, city) for city in CITIES]


def holder(view: View) -> Seat:
    """Whose cards are marked: the viewer's, or for an onlooker the active player's."""
    return view.active if view.seat is None or view.active in view.also else view.seat


def towns(view: View, facts: Iterable[Fact], heat: Mapping[City, float] | None) -> list[Town]:
    """Every city, those that matter most first."""
    here, hand, at_risk = view.pawns[view.active], view.hands[holder(view)], threats(view).outbreaks
    outbreaks = {fact.city for fact in facts if isinstance(fact, Outbreak)}
    chances = heat or {}
    likely = [city for city in CITIES if chances.get(city, 0) >= HIGH_CHANCE] if heat else []
    likely = nlargest(_MOST_LIKELY, likely, chances.__getitem__)
    pawns: dict[City, tuple[Role, ...]] = {}
    for seat in sorted(view.seats, key=lambda seat: seat != view.active):
        pawns[view.pawns[seat]] = (*pawns.get(view.pawns[seat], ()), view.roles[seat])
    found = []
    for city in CITIES:
        cubes, chance = view.cubes[city::CITY_COUNT], chances.get(city, 0)
        has_station, is_held = bool(view.stations >> city & 1), bool(hand >> city & 1)
        if city == here:
            rank = Rank.ACTIVE
        elif city in NEIGHBORS[here]:
            rank = Rank.NEAR
        elif city in pawns or 3 in cubes or city in outbreaks or is_held or city in likely:
            rank = Rank.NAMED
        elif any(cubes) or has_station or chance:
            rank = Rank.MARKED
        else:
            found.append(_QUIET[city])
            continue
        marks = has_station, city in at_risk, is_held, city in outbreaks, chance
        found.append(Town(rank, city, cubes, pawns.get(city, ()), *marks))
    return sorted(found)
