"""The picture's measures, and which parts of it are taken.

A part is a set of square cells, held as the bits of one number, so a place is tried with one `&`.
"""

from collections.abc import Iterable
from functools import cache, lru_cache
from itertools import product
from math import hypot
from typing import NamedTuple

from PIL import Image

from render.board.layout import Box, Point
from render.board.sketch import Sprite

SIDE = 1400
"""Four times what a phone shows."""
AREA = Box(0, 110, SIDE, 1310)
"""Between the header and the footer."""
CELL = 10
_ROW = SIDE // CELL


class Figure(NamedTuple):
    """Sprites that move together, lowest first. Their boxes count from a point that is on a cell's corner."""

    parts: tuple[tuple[Sprite, Box], ...]
    box: Box
    cells: int
    """Counted from the upper left corner of `box`."""

    @classmethod
    def of(cls, *centered: tuple[Sprite, Point]) -> "Figure":
        parts = tuple((sprite, Box.around(center, sprite.size)) for sprite, center in centered)
        lefts, tops, rights, bottoms = zip(*(box for _, box in parts), strict=True)
        left, top = min(lefts) // CELL * CELL, min(tops) // CELL * CELL
        covered = 0
        for _, box in parts:
            covered |= cells(box.moved((-left, -top)))
        return cls(parts, Box(left, top, max(rights), max(bottoms)), covered)

    def stamp(self, picture: Image.Image, at: Point) -> None:
        for sprite, box in self.parts:
            sprite.paste(picture, at[0] + box.left, at[1] + box.top)


@lru_cache(1024)
def cells(box: Box) -> int:
    left, top = max(box.left, 0) // CELL, max(box.top, 0) // CELL
    right, bottom = min(-(-box.right // CELL), _ROW), -(-box.bottom // CELL)
    return sum((1 << right) - (1 << left) << row * _ROW for row in range(top, bottom))


class Room:
    def __init__(self, area: Box) -> None:
        self.area, self.taken = area, 0

    def block(self, box: Box) -> None:
        self.taken |= cells(box)

    def take(self, figure: Figure, near: Point, steps: Iterable[Point], avoid: int = 0) -> Point | None:
        """The first place, at one of these steps from `near`, that is free and clear of `avoid`."""
        (x, y), (left, top, right, bottom), area = near, figure.box, self.area
        west, east = area.left - left - x, area.right - right - x
        north, south = area.top - top - y, area.bottom - bottom - y
        blocked, shape = self.taken | avoid, figure.cells
        for across, down in steps:
            if west <= across <= east and north <= down <= south:
                wanted = shape << (y + down + top) // CELL * _ROW + (x + across + left) // CELL
                if not wanted & blocked:
                    self.taken |= wanted
                    return x + across, y + down
        return None


@cache
def outward(reach: int, stride: int = CELL) -> list[Point]:
    """Steps in every direction, shortest first."""
    span = range(-(reach // stride) * stride, reach + 1, stride)
    return sorted((step for step in product(span, span) if hypot(*step) <= reach), key=lambda s: hypot(*s))
