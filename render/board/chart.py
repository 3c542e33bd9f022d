"""The part of the picture that never changes: sea, land and routes."""

from collections.abc import Callable
from functools import cache, lru_cache
from math import cos, radians, sin

from PIL import Image, ImageDraw

from engine.state import Ending
from engine.world import COLOR_OF, ROUTES
from render.board.layout import ASSETS, HEIGHT, WIDTH, Box, Point, legs
from render.board.palette import (
    BORDER_ROUTE,
    DUSK,
    GROUNDS,
    ROUTE,
    SUNBEAM,
    SUNRISE,
    Rgb,
    Wash,
    indexed,
    washed,
)
from render.board.png import Canvas
from render.board.sketch import FINE, Sprite

_LAND_HEIGHT = 1220
"""Of `land.png`. The banner and the footer cover its lower edge."""
_ROUTE_WIDTH = 5
_EDGE_SHADES = [0] * 80 + [128] * 96 + [255] * 80


def ground(colors: tuple[Rgb, ...], name: str = "land.png") -> Image.Image:
    with (ASSETS / name).open("rb") as file, Image.open(file) as land:
        land.putpalette([channel for color in colors for channel in color])
        return land.convert("RGB")


def _sunrise() -> Image.Image:
    beams = Image.new("1", (WIDTH, _LAND_HEIGHT))
    x, y = sun = WIDTH // 2, _LAND_HEIGHT
    for start in range(3, 180, 12):
        edges = radians(start), radians(start + 6)
        tips = [(x + WIDTH * cos(angle), y - WIDTH * sin(angle)) for angle in edges]
        ImageDraw.Draw(beams).polygon([sun, *tips], 1)
    picture = ground(SUNRISE)
    picture.paste(ground(SUNBEAM), mask=beams)
    return picture


def _draw_route(picture: Image.Image, start: Point, end: Point, color: Rgb) -> None:
    (left, right), (top, bottom) = sorted((start[0], end[0])), sorted((start[1], end[1]))
    box = Box(left - _ROUTE_WIDTH, top - _ROUTE_WIDTH, right + _ROUTE_WIDTH, bottom + _ROUTE_WIDTH)
    mask = Image.new("L", (box.size[0] * FINE, box.size[1] * FINE))
    ends = [((x - box.left) * FINE, (y - box.top) * FINE) for x, y in (start, end)]
    ImageDraw.Draw(mask).line(ends, 255, _ROUTE_WIDTH * FINE)
    picture.paste(color, box, mask.reduce(FINE).point(_EDGE_SHADES))


def _with_routes(picture: Image.Image) -> Image.Image:
    for one, other in ROUTES:
        color = ROUTE[COLOR_OF[one]] if COLOR_OF[one] == COLOR_OF[other] else BORDER_ROUTE
        for start, end in legs(one, other):
            _draw_route(picture, start, end, color)
    return indexed(picture)


def _chart(land: Image.Image) -> Canvas:
    return Canvas.of(_with_routes(land).crop((0, 0, WIDTH, HEIGHT)))


@cache
def _day() -> Canvas:
    return _chart(ground(GROUNDS))


@cache
def _closing(won: bool) -> Callable[[], Canvas]:
    return _chart(_sunrise() if won else ground(DUSK)).packed()


def fresh_chart(ending: Ending | None) -> Canvas:
    """A chart to draw on. The sun rises on a game that is won, and sets on one that is lost."""
    return _day().copy() if ending is None else _closing(ending == "won")()


@cache
def _disc(radius: int) -> Image.Image:
    mask = Image.new("1", (2 * radius + 1, 2 * radius + 1))
    ImageDraw.Draw(mask).circle((radius, radius), radius, 1)
    return mask


@lru_cache(64)
def _tinted(center: Point, radius: int, wash: Wash) -> Sprite:
    mask = _disc(radius)
    pixels = _day().picture.crop(Box.around(center, mask.size)).tobytes().translate(washed(wash))
    return Sprite(Image.frombytes("P", mask.size, pixels), mask)


def stain(picture: Image.Image, center: Point, radius: int, wash: Wash) -> None:
    """Tint a disc of the chart. Stains run together instead of darkening each other."""
    _tinted(center, radius, wash).stamp(picture, center)
