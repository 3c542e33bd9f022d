"""The world, stretched to a square, and its routes."""

from collections.abc import Mapping
from functools import cache

import msgspec
from PIL import Image, ImageDraw

from engine.world import CITY_NAMES, COLOR_OF, NEIGHBORS, ROUTES, City
from render.board.chart import ground
from render.board.layout import ASSETS, PACIFIC, Box, Point
from render.board.palette import BORDER_ROUTE, COLORS, INK, LAND, ROUTE, SHALLOWS, indexed, mix
from render.board.phone import art
from render.board.phone.room import SIDE
from render.board.png import Canvas
from render.board.sketch import Sprite

_PLACES = msgspec.json.decode((ASSETS / "phone.json").read_bytes(), type=dict[str, Point])
HOMES = {city: _PLACES[name] for city, name in enumerate(CITY_NAMES)}
_ROUTE_WIDTH = 5


def legs(origin: City, to: City, places: Mapping[City, Point]) -> list[tuple[Point, Point]]:
    """The straight stretches of a route: two if it crosses the Pacific."""
    start, end = places[origin], places[to]
    if (origin, to) not in PACIFIC:
        return [(start, end)]
    edge, rise = SIDE * bool(PACIFIC[origin, to][0]), (end[1] - start[1]) // 8
    return [(start, (edge, start[1] + rise)), ((SIDE - edge, end[1] - rise), end)]


@cache
def _pale(one: City, other: City) -> int:
    color = ROUTE[COLOR_OF[one]] if COLOR_OF[one] == COLOR_OF[other] else BORDER_ROUTE
    return COLORS.index(mix(color, LAND, 0.5))


def _bare() -> Image.Image:
    picture = indexed(ground((SHALLOWS,) * 4 + (LAND,), "phone-land.png"))
    pen = ImageDraw.Draw(picture)
    for one, other in ROUTES:
        for leg in legs(one, other, HOMES):
            pen.line(leg, _pale(one, other), _ROUTE_WIDTH)
    return picture


@cache
def _settled() -> tuple[Canvas, dict[City, Sprite]]:
    """The chart, and what lies under each city."""
    picture = _bare()
    under = {city: Sprite(picture.crop(Box.around(home, art.dot(city).size))) for city, home in HOMES.items()}
    for city, home in HOMES.items():
        art.dot(city).stamp(picture, home)
    return Canvas.of(picture), under


def chart() -> Canvas:
    """With every city quiet and at home."""
    return _settled()[0]


def draw_tethers(picture: Image.Image, places: Mapping[City, Point]) -> None:
    """Take each city that has made way off the chart, and join it to the place where its routes meet."""
    pen, under = ImageDraw.Draw(picture), _settled()[1]
    for city, at in places.items():
        if at != HOMES[city]:
            under[city].stamp(picture, HOMES[city])
            pen.line((HOMES[city], at), _pale(city, city), _ROUTE_WIDTH)


def draw_drives(picture: Image.Image, here: City, places: Mapping[City, Point]) -> None:
    pen, ink = ImageDraw.Draw(picture), COLORS.index(INK)
    for to in NEIGHBORS[here]:
        for leg in legs(here, to, places):
            pen.line(leg, ink, 9)
