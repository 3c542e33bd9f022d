"""Puts each city at its place on a map, and its name where there is room beside it."""

from collections.abc import Mapping
from functools import cache
from math import dist
from typing import NamedTuple

from PIL import Image, ImageDraw

from engine.world import City
from render.board.layout import Box, Point
from render.board.palette import COLORS, INK
from render.board.phone import art
from render.board.phone.room import CELL, Figure, Room, cells, outward
from render.board.phone.towns import Rank, Town

_TOUCHING, _CLOSE, _FAR = (0, 10), (20, 30), (50, 70, 90, 120, 150, 190, 230, 280)
"""Gaps between a city and its name."""
_ATTEMPTS = 3
_UNNAMED = 10**7


class Placed(NamedTuple):
    town: Town
    figure: Figure
    at: Point


class Scattered(NamedTuple):
    bodies: dict[City, Placed]
    """Without the quiet cities that need no name. Those are on the chart, and may be covered."""
    names: list[Placed]
    notes: list[Placed]


@cache
def _beside(core: Box, name: Box, gaps: tuple[int, ...]) -> list[Point]:
    """Steps from a city to its name: below it first, unless it is small, and squarely before askew."""
    found = []
    reach = name.right - 30
    for gap in gaps:
        below, above = -((name.top - core.bottom - gap) // CELL), (core.top - gap - name.bottom) // CELL
        right, left = -((name.left - core.right - gap) // CELL), (core.left - gap - name.right) // CELL
        sides = [(0, below), (right, 0), (left, 0), (0, above)]
        found += sides if reach > 30 else sides[1:] + sides[:1]
        for slide in range(2, (reach + gap) // CELL + 3, 2 + gap // 60):
            found += [(x, y) for y in (below, above) for x in (slide, -slide)]
            if slide * CELL <= 30 + gap:
                found += [(x, y) for x in (right, left) for y in (slide, -slide)]
    return [(x * CELL, y * CELL) for x, y in found]


def scatter(towns: list[Town], homes: Mapping[City, Point], area: Box, last_named: Rank) -> Scattered:
    """A name that finds no place beside its city chooses first in the next attempt."""
    room, bodies = Room(area), {}
    plots = {town.city: cells(Box.around(homes[town.city], (40, 40))) for town in towns}
    unbuilt = sum(plots[town.city] for town in towns if town.rank < Rank.MARKED)
    quiet = sum(plots[town.city] for town in towns if town.rank >= Rank.MARKED)
    for town in towns:
        if town.rank < Rank.MARKED:
            home, unbuilt = homes[town.city], unbuilt & ~plots[town.city]
            body = art.body(town, 1 if home[0] < area.right - 150 else -1)
            at = room.take(body, home, outward(60), unbuilt | quiet)
            if (
                at := at
                or room.take(body, home, outward(60), unbuilt)
                or room.take(body, home, outward(1400, 20))
            ):
                bodies[town.city] = Placed(town, body, at)
    named = [body for body in bodies.values() if body.town.rank <= Rank.HELD]
    built, best = room.taken, None
    for _ in range(_ATTEMPTS):
        room.taken = built
        names, misfits = _names(room, named, quiet)
        strain = sum(misfits.values())
        if best and strain >= best[0]:
            break
        best = strain, names, room.taken
        if not strain:
            break
        named.sort(key=lambda body: -misfits.get(body.town.city, 0))
    assert best
    _, names, room.taken = best
    for town in towns:
        if Rank.MARKED <= town.rank <= max(last_named, Rank.MARKED):
            body, steps = art.body(town, 1), outward(0 if town.rank == Rank.QUIET else 200)
            if at := room.take(body, homes[town.city], steps):
                bodies[town.city] = Placed(town, body, at)
    room.taken |= quiet
    notes = []
    for placed in bodies.values():
        for note in art.notes(placed.town):
            if at := _put_beside(room, placed, note, _TOUCHING + _CLOSE + _FAR):
                notes.append(Placed(placed.town, note, at))
    for placed in bodies.values():
        if Rank.HELD < placed.town.rank <= last_named:
            name = art.name(placed.town)
            if at := _put_beside(room, placed, name, _TOUCHING):
                names.append(Placed(placed.town, name, at))
    return Scattered(bodies, names, notes)


def _put_beside(
    room: Room, city: Placed, what: Figure, gaps: tuple[int, ...], avoid: int = 0
) -> Point | None:
    return room.take(what, city.at, _beside(city.figure.parts[0][1], what.box, gaps), avoid)


def _names(room: Room, cities: list[Placed], quiet: int) -> tuple[list[Placed], dict[City, int]]:
    """Also gives how badly each name that is far from its city has fared."""
    names, misfits = [], {}
    for city in cities:
        town = city.town
        name = art.name(town)
        at = _put_beside(room, city, name, _TOUCHING, quiet) or _put_beside(
            room, city, name, _TOUCHING + _CLOSE
        )
        if not at:
            at = _put_beside(room, city, name, _FAR) or room.take(name, city.at, outward(1400, 40))
            misfits[town.city] = round(dist(at, city.at)) ** 2 if at else _UNNAMED
        if at:
            names.append(Placed(town, name, at))
    return names, misfits


def draw(picture: Image.Image, homes: Mapping[City, Point], scattered: Scattered) -> None:
    bodies, names, notes = scattered
    pen, ink = ImageDraw.Draw(picture), COLORS.index(INK)
    for city, body in bodies.items():
        if dist(homes[city], body.at) > 20:
            pen.line((homes[city], body.at), ink, 5)
    for note in notes:
        pen.line((bodies[note.town.city].at, note.at), ink, 5)
    for town, name, (x, y) in names:
        tip = bodies[town.city].at
        # A pointer, as on a speech bubble, from the nearest part of the plate.
        x = min(max(tip[0], x + name.box.left + 40), x + name.box.right - 34)
        length = dist(tip, (x, y))
        spread = (24 if length < 130 else 13) / length
        east, south = (x - tip[0]) * spread, (y - tip[1]) * spread
        pen.polygon([tip, (x - south, y + east), (x + south, y - east)], ink)
    for _, figure, at in (*bodies.values(), *names, *notes):
        figure.stamp(picture, at)
