"""The part of the picture that never changes: sea, land and routes."""

from functools import cache
from itertools import pairwise

from PIL import Image, ImageDraw

from engine.world import COLOR_OF, MAP
from render.board.layout import ASSETS, Box, Point, legs
from render.board.palette import (
    BORDER_ROUTE,
    COAST,
    DEEP,
    LAND,
    ROUTE,
    SHALLOWS,
    SHELF,
    Rgb,
    Wash,
    indexed,
    mix,
    washed,
)
from render.board.sketch import FINE

_LEVELS = ((0, DEEP), (48, SHELF), (96, SHALLOWS), (176, COAST), (255, LAND))
"""What the grays of `land.png` stand for."""
_ROUTE_WIDTH = 5


def _ground(level: int) -> Rgb:
    (low, below), (high, above) = next(pair for pair in pairwise(_LEVELS) if level <= pair[1][0])
    return mix(below, above, (level - low) / (high - low))


def _draw_route(picture: Image.Image, start: Point, end: Point, color: Rgb) -> None:
    (left, right), (top, bottom) = sorted((start[0], end[0])), sorted((start[1], end[1]))
    box = Box(left - _ROUTE_WIDTH, top - _ROUTE_WIDTH, right + _ROUTE_WIDTH, bottom + _ROUTE_WIDTH)
    mask = Image.new("L", (box.size[0] * FINE, box.size[1] * FINE))
    ends = [((x - box.left) * FINE, (y - box.top) * FINE) for x, y in (start, end)]
    ImageDraw.Draw(mask).line(ends, 255, _ROUTE_WIDTH * FINE)
    picture.paste(color, box, mask.reduce(FINE))


@cache
def chart() -> Image.Image:
    """Shared by all pictures: copy it before drawing."""
    with (ASSETS / "land.png").open("rb") as file, Image.open(file) as land:
        land.putpalette([channel for level in range(256) for channel in _ground(level)])
        picture = land.convert("RGB")
    for one, other in MAP.edges:
        color = ROUTE[COLOR_OF[one]] if COLOR_OF[one] == COLOR_OF[other] else BORDER_ROUTE
        for start, end in legs(one, other):
            _draw_route(picture, start, end, color)
    return indexed(picture)


@cache
def _disc(radius: int) -> Image.Image:
    mask = Image.new("1", (2 * radius + 1, 2 * radius + 1))
    ImageDraw.Draw(mask).circle((radius, radius), radius, 1)
    return mask


def stain(picture: Image.Image, center: Point, radius: int, wash: Wash) -> None:
    """Tint a disc of the chart. Stains run together instead of darkening each other."""
    mask = _disc(radius)
    box = Box.around(center, mask.size)
    pixels = chart().crop(box).tobytes().translate(washed(wash))
    picture.paste(Image.frombytes("P", mask.size, pixels), box, mask)
