"""What there is to show at each city, and how much it matters."""

from collections.abc import Mapping
from enum import IntEnum
from typing import NamedTuple

from engine.advisor.threats import threats
from engine.pieces import Role, Seat
from engine.view import View
from engine.world import ALL_CITIES, CITIES, CITY_COUNT, NEIGHBORS, City, members
from render.board.news import News
from render.board.pieces import HIGH_CHANCE


class Rank(IntEnum):
    """A city's claim to room. Down to `HELD` it is named, and down to `INFECTED` if there is room."""

    ACTIVE = 0
    PAWN = 1
    NEAR = 2
    DANGER = 3
    HELD = 4
    WORRY = 5
    STATION = 6
    INFECTED = 7
    MARKED = 8
    QUIET = 9


class Town(NamedTuple):
    rank: Rank
    city: City
    cubes: bytes
    """By color."""
    pawns: tuple[Role, ...]
    """The active one first."""
    is_near: bool
    is_held: bool
    other_holder: Role | None
    is_at_risk: bool
    broke_out: bool
    had_epidemic: bool
    has_station: bool
    new_cubes: int
    chance: float


def holder(view: View) -> Seat:
    """Whose cards are named: the viewer's, or for an onlooker the active player's."""
    return view.active if view.seat is None or view.active in view.also else view.seat


def towns(view: View, news: News, heat: Mapping[City, float] | None) -> list[Town]:
    """Every city, those that matter most first. Chances take the place of other hands and of new cubes."""
    here, own, at_risk = view.pawns[view.active], holder(view), threats(view).outbreaks
    holders = {city: seat for seat in view.seats for city in members(view.hands[seat] & ALL_CITIES)}
    pawns: dict[City, tuple[Role, ...]] = {}
    for seat in sorted(view.seats, key=lambda seat: seat != view.active):
        pawns[view.pawns[seat]] = (*pawns.get(view.pawns[seat], ()), view.roles[seat])
    found = []
    for city in CITIES:
        cubes, held_by = view.cubes[city::CITY_COUNT], holders.get(city)
        is_near, has_station = city in NEIGHBORS[here], bool(view.stations >> city & 1)
        broke_out, had_epidemic = city in news.outbreaks, city in news.epidemics
        other = None if heat is not None or held_by is None or held_by == own else view.roles[held_by]
        new, chance = (news.new_cubes.get(city, 0), 0.0) if heat is None else (0, heat.get(city, 0.0))
        claims = (
            city == here,
            city in pawns,
            is_near,
            3 in cubes or broke_out or had_epidemic,
            held_by == own,
            2 in cubes or chance >= HIGH_CHANCE,
            has_station,
            1 in cubes,
            bool(other or new or chance),
            True,
        )
        marks = held_by == own, other, city in at_risk, broke_out, had_epidemic, has_station, new, chance
        found.append(Town(_RANKS[claims.index(True)], city, cubes, pawns.get(city, ()), is_near, *marks))
    return sorted(found)


_RANKS = tuple(Rank)
