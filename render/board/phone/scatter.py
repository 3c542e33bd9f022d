"""Finds each city a place at or near its home, and its label a place that touches it."""

from collections.abc import Iterator
from functools import cache, lru_cache
from math import dist, inf
from operator import itemgetter
from typing import NamedTuple, TypeAlias

from msgspec import Struct

from engine.world import NEIGHBORS, City
from render.board.layout import Box, Point
from render.board.phone import art
from render.board.phone.art import Body, Figure, Label
from render.board.phone.chart import HOMES, legs
from render.board.phone.room import AREA, CELL, OUTSIDE, SIDE, cells, offset, outward
from render.board.phone.towns import Rank, Town

_TUCK = 4
"""How far a label and its city overlap."""
_NECK = 18
"""Half the width of what joins them."""
_FAR = 80
_ATTEMPTS = 4
_neck = cache(Box)
"""Many spots share each."""
_DOTS = sum(cells(Box.around(home, (40, 40))) for home in HOMES.values())
_OFFSETS = {city: offset(home) for city, home in HOMES.items()}

Stamps: TypeAlias = list[tuple[Figure, Point]]


class Spot(Struct, frozen=True, order=True, gc=False):
    """A place for a label, counted from its city. Thousands are kept, so the collector is spared them."""

    cost: float
    left: int
    top: int
    neck: Box
    cells: int

    def corner_at(self, city: Point) -> Point:
        return city[0] + self.left, city[1] + self.top


class Sign(NamedTuple):
    city: City
    body: Body
    label: Label


class Plan(NamedTuple):
    places: dict[City, Point]
    spots: dict[City, Spot]
    """A label that has no room at all is left out."""
    taken: int


@cache
def _plot(city: City, reach: int) -> int:
    return cells(Box(-reach, -reach, reach, reach)) << offset(HOMES[city])


@lru_cache(2048)
def _spots(core: Box, pawns: Box | None, size: Point) -> list[Spot]:
    """Best first: below the city, and squarely before askew."""
    width, height = size
    left, top, right, bottom = core.left + _TUCK, core.top + _TUCK, core.right - _TUCK, core.bottom - _TUCK
    found = []
    for y in (0, -12, 12):
        cost, north, south = 1 + abs(y) / 6, y // 2 - _NECK, y // 2 + _NECK
        found.append((cost, (left - width, y - height // 2), _neck(left - 4, north, 0, south)))
        found.append((cost, (right, y - height // 2), _neck(0, north, right + 4, south)))
    for slide in (0, -0.5, 0.5, -1, 1):
        cost, x = 2 * abs(slide), round(slide * (width / 2 - 30) - width / 2)
        found.append((cost, (x, bottom), _neck(-_NECK, 0, _NECK, bottom + 4)))
        found.append((cost + 2, (x, top - height), _neck(-_NECK, top - 4, _NECK, 0)))
    return sorted(
        Spot(cost, x, y, neck, cells(Box(x, y, x + width, y + height)))
        for cost, (x, y), neck in found
        if not (pawns and _is_behind((x, y), size, pawns))
    )


def _is_behind(corner: Point, size: Point, pawns: Box) -> bool:
    return pawns.left - size[0] < corner[0] < pawns.right and corner[1] < pawns.bottom


@cache
def _drives(here: City) -> int:
    """The cells under the active pawn's routes."""
    covered = 0
    for to in NEIGHBORS[here]:
        for (x, y), (end_x, end_y) in legs(here, to, HOMES):
            count = round(dist((x, y), (end_x, end_y)) / CELL)
            for step in range(count):
                at = x + (end_x - x) * step // count, y + (end_y - y) * step // count
                covered |= cells(Box(0, 0, 1, 1)) << offset(at)
    return covered


def _free(city: City, body: Body, taken: int) -> Iterator[tuple[Point, int]]:
    """Where the body fits, nearest to its home first, with the offset of that place."""
    x, y = HOMES[city]
    _, top, right, bottom = AREA
    home, covered = _OFFSETS[city], body.cells
    for across, down, shift in outward():
        if 0 < x + across < right and top < y + down < bottom and not taken >> home + shift & covered:
            yield (x + across, y + down), home + shift


def _nearest(city: City, body: Body, taken: int) -> tuple[Point, int]:
    return next(_free(city, body, taken), (HOMES[city], _OFFSETS[city]))


def _best(spots: list[Spot], taken: int, shunned: int) -> Spot | None:
    """The free spot that covers least of what is shunned: other cities, and the active pawn's routes."""
    best, least = None, inf
    for spot in spots:
        if spot.cost >= least:
            break
        if not spot.cells & taken and (cost := spot.cost + (spot.cells & shunned).bit_count()) < least:
            best, least = spot, cost
    return best


def _fit(city: City, body: Body, label: Label, taken: int, shunned: int) -> tuple[Point, Spot] | None:
    """The nearest place with room for both the city and its label."""
    spots = _spots(body.core, body.pawns, label.size)
    for at, shift in _free(city, body, taken):
        if spot := _best(spots, taken >> shift, shunned >> shift):
            return at, spot
    return None


def _attempt(signs: list[Sign], shunned: int) -> Plan:
    """The cities take their places in this order, and then their labels."""
    places, spots, taken, unbuilt, crowd = {}, {}, OUTSIDE, 0, 0
    for sign in signs:
        unbuilt |= _plot(sign.city, 20)
    for city, body, _ in signs:
        unbuilt ^= _plot(city, 20)
        places[city], shift = _nearest(city, body, taken | unbuilt)
        taken |= body.cells << shift
        crowd |= body.elbows << shift
    for city, body, label in signs:
        shift = offset(places[city])
        others = taken ^ body.cells << shift
        if found := _fit(city, body, label, others, shunned | crowd ^ body.elbows << shift):
            places[city], spots[city] = found
            taken = others | (body.cells | spots[city].cells) << offset(places[city])
    return Plan(places, spots, taken)


def _plan(signs: list[Sign], shunned: int) -> Plan:
    """A city that had to move far, or found no room for its label, goes first in the next attempt."""
    tried = []
    for _ in range(_ATTEMPTS):
        plan = _attempt(signs, shunned)
        moves = {
            city: dist(at, HOMES[city]) if city in plan.spots else SIDE for city, at in plan.places.items()
        }
        tried.append((sum(move**2 for move in moves.values()), plan))
        if max(moves.values()) <= _FAR:
            break
        signs = sorted(signs, key=lambda sign: -moves[sign.city])
    return min(tried, key=itemgetter(0))[1]


def _body(town: Town) -> Body:
    return art.body(town, 1 if HOMES[town.city][0] < SIDE - 150 else -1)


def scatter(towns: list[Town], here: City) -> tuple[dict[City, Point], dict[City, Stamps]]:
    """Each city's place, and what to stamp for it. Named cities go first, and the others step aside.

    A quiet city that stays at home is on the chart already.
    """
    signs = [Sign(town.city, _body(town), art.label(town)) for town in towns if town.rank <= Rank.NAMED]
    unnamed, shunned = towns[len(signs) :], _drives(here) | _DOTS
    for town in unnamed:
        if town.rank == Rank.MARKED:
            shunned |= _plot(town.city, 50)
    places, spots, taken = _plan(signs, shunned)
    stamps = {}
    for city, body, label in signs:
        at = places[city]
        if spot := spots.get(city):
            outline, filling = art.neck(spot.neck, label.fill)
            name = label.figure, spot.corner_at(at)
            stamps[city] = [(outline, at), (body.bubble, at), name, (filling, at), (body.pieces, at)]
        else:
            stamps[city] = [(body.bubble, at), (body.pieces, at)]
    for town in unnamed:
        city = town.city
        if town.rank == Rank.QUIET and not taken & _plot(city, 20):
            continue
        body, stamps[city] = _body(town), []
        if town.chance and (found := _fit(city, body, art.label(town), taken, shunned ^ _plot(city, 50))):
            at, spot = found
            taken |= spot.cells << offset(at)
            stamps[city].append((art.label(town).figure, spot.corner_at(at)))
        else:
            blocked = taken | _DOTS ^ _plot(city, 20) if town.rank == Rank.QUIET else taken
            at, _ = _nearest(city, body, blocked)
        places[city] = at
        taken |= body.cells << offset(at)
        stamps[city] += (body.bubble, at), (body.pieces, at)
    return HOMES | places, stamps
