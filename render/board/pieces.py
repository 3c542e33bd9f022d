"""Finds every badge, label, pawn and tag a place on the map where it hides nothing."""

from array import array
from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cache, lru_cache, partial
from itertools import chain, product, repeat
from math import atan2, cos, dist, radians, sin
from typing import Literal, NamedTuple, TypeAlias

from engine.language import kept_by_language
from engine.view import View
from engine.world import CITIES, CITY_COUNT, COLOR_OF, NEIGHBORS, City, members
from render.board import sprites
from render.board.layout import (
    CENTER,
    KEY_AREA,
    LABEL_SIDE,
    MAP_AREA,
    NOTICE_AREA,
    PACIFIC,
    WIDTH,
    Box,
    Point,
    legs,
)
from render.board.news import News
from render.board.sketch import Sprite

Kind: TypeAlias = Literal["badge", "label", "signpost", "stray", "pawn", "tag"]
"""A stray is the badge of a color other than the city's own."""

STRAY_RADIUS = 16
HIGH_CHANCE = 0.25
_CLOSE = 96
"""A pawn shrinks if it can't stand this close to its city."""
_NEARBY = 170
"""Only an absurd crowd pushes a piece farther than this."""

_Taken: TypeAlias = list[tuple[int, ...]]
"""Boxes as plain tuples, which Python unpacks several times faster than named ones."""


class Piece(NamedTuple):
    kind: Kind
    city: City
    sprite: Sprite
    box: Box


@kept_by_language(1024)
def _city(city: City, cubes: int, style: sprites.Style) -> tuple[Piece, Piece]:
    """A city's own badge, and its name snug beside it."""
    badge = sprites.badge(COLOR_OF[city], cubes, sprites.BADGE_RADIUS[cubes])
    label = sprites.label(city, style)
    (x, y), (width, height) = CENTER[city], label.size
    across, down = (badge.size[0] + width) // 2 + 1, (badge.size[1] + height) // 2 + 1
    spots = {
        "above": (x, y - down),
        "below": (x, y + down),
        "left": (x - across, y),
        "right": (x + across, y),
    }
    x, y = spots[LABEL_SIDE[city]]
    x = min(max(x, width // 2 + 2), WIDTH - width // 2 - 2)
    return (
        Piece("badge", city, badge, Box.around(CENTER[city], badge.size)),
        Piece("label", city, label, Box.around((x, y), label.size)),
    )


@kept_by_language(8)
def _signposts() -> list[Piece]:
    pieces = []
    for (city, to), (x, y) in PACIFIC.items():
        sprite = sprites.signpost(to)
        inset = sprite.size[0] // 2 + 2
        pieces.append(
            Piece("signpost", city, sprite, Box.around((x - inset if x else inset, y), sprite.size))
        )
    return pieces


def _spots(city: City, first: int = 0) -> Iterable[Point]:
    """Places around a city, best first: close, high, off its routes, and not to be taken for another's."""
    xs, ys = _ranked(city)
    return zip(xs[first:], ys[first:], strict=True)


@cache
def _ranked(city: City) -> list[Sequence[int]]:
    """As arrays, since all cities' points would take 5 MB."""
    x, y = CENTER[city]
    rivals = sorted(CENTER, key=partial(dist, (x, y)))[1:7]
    routes = [atan2(end[1] - y, end[0] - x) for (_, end), *_ in (legs(city, to) for to in NEIGHBORS[city])]
    costs = {}
    for angle in map(radians, range(0, 360, 15)):
        on_route = any(cos(angle - route) > 0.93 for route in routes)
        bias = 5 * sin(angle) - 2 * cos(angle) + 14 * on_route
        for radius in range(36, _NEARBY, 6):
            spot = round(x + radius * cos(angle)), round(y + radius * sin(angle))
            rival = min(map(dist, repeat(spot), rivals))
            costs[spot] = radius + bias + min(max(1.4 * radius - rival, 0), 30)
    return [array("h", axis) for axis in zip(*sorted(costs, key=costs.__getitem__), strict=True)]


def _first_free(spots: Iterable[Point], size: tuple[int, int], taken: _Taken) -> Box | None:
    width, height = size
    # Written out, and trying the last obstacle first, because most of the placing time is spent here.
    for x, y in spots:
        left, top = x - width // 2, y - height // 2
        right, bottom = left + width, top + height
        for index, (west, north, east, south) in enumerate(taken):
            if west < right and left < east and north < bottom and top < south:
                taken.insert(0, taken.pop(index))
                break
        else:
            if MAP_AREA.holds(box := Box(left, top, right, bottom)):
                return box
    return None


@lru_cache(8192)
def _spots_blocked(city: City, size: tuple[int, int], badge: Box, label: Box) -> int:
    """How many of the best spots a city's own badge and name rule out. They are most of those that fail."""
    spots, own = _spots(city), [tuple(badge), tuple(label)]
    return next(number for number, spot in enumerate(spots) if _first_free([spot], size, own))


def _place(badge: Piece, label: Piece, choices: Sequence[Sprite], taken: _Taken) -> tuple[Sprite, Box]:
    """The first of the sprites that fits close to the city, or else the last one wherever there is room."""
    city = badge.city
    for sprite in choices:
        spots = _spots(city, _spots_blocked(city, sprite.size, badge.box, label.box))
        box = _first_free(spots, sprite.size, taken)
        if box and (sprite is choices[-1] or dist(box.center, CENTER[city]) <= _CLOSE):
            return sprite, box
    everywhere = product(range(0, WIDTH, 12), range(MAP_AREA.top, MAP_AREA.bottom, 12))
    box = _first_free(sorted(everywhere, key=partial(dist, CENTER[city])), sprite.size, taken)
    assert box, "The map has room for every piece in the box."
    return sprite, box


def percent(chance: float) -> str:
    """The fraction is recovered first, since a float can lie just under a half that the text rounds up."""
    return sprites.short_percent(Fraction(chance).limit_denominator())


def _visitors(
    view: View, news: News, heat: Mapping[City, float] | None
) -> Iterator[tuple[Kind, City, list[Sprite]]]:
    """What stands beside the cities, in order of its claim to a close place."""
    for index, cubes in enumerate(view.cubes):
        if cubes:
            color, city = divmod(index, CITY_COUNT)
            if color != COLOR_OF[city]:
                yield "stray", city, [sprites.badge(color, cubes, STRAY_RADIUS)]
    if heat is None:
        for city, cubes in news.new_cubes.items():
            yield "tag", city, [sprites.new_cubes(cubes)]
    else:
        for city, chance in heat.items():
            if chance > 0:
                yield "tag", city, [sprites.chance(percent(chance), chance >= HIGH_CHANCE)]
    for seat in sorted(view.seats, key=lambda seat: seat != view.active):
        city, is_active = view.pawns[seat], seat == view.active and not view.ending
        scale = 1.0 if view.pawns.count(city) > 2 else 1.4 if is_active else 1.25
        yield "pawn", city, [sprites.pawn(view.roles[seat], is_active, size) for size in (scale, 0.84)]


def arrange(view: View, news: News, heat: Mapping[City, float] | None) -> list[Piece]:
    styles: dict[City, sprites.Style] = dict.fromkeys(news.outbreaks, "outbreak")
    styles |= dict.fromkeys(news.epidemics, "epidemic")
    styles |= dict.fromkeys(members(view.stations), "station")
    cities = [_city(city, view.count(city, COLOR_OF[city]), styles.get(city, "plain")) for city in CITIES]
    pieces = [*_signposts(), *chain.from_iterable(cities)]
    taken = [tuple(box) for box in (KEY_AREA, NOTICE_AREA, *(piece.box for piece in pieces))]
    for kind, city, choices in _visitors(view, news, heat):
        sprite, box = _place(*cities[city], choices, taken)
        taken.insert(0, tuple(box))
        pieces.append(Piece(kind, city, sprite, box))
    return pieces
