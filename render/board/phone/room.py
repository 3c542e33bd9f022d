"""The picture's measures, and parts of it as sets of square cells.

A set is held as the bits of one number, row after row, so a place is tried with one `&`.
"""

from functools import cache, lru_cache
from itertools import product
from math import hypot

from render.board.layout import Box, Point

SIDE = 1400
"""Four times what a phone shows."""
AREA = Box(0, 110, SIDE, 1310)
"""Between the header and the footer."""
CELL = 10
_MARGIN = 170
"""Nothing reaches farther above a city, so a box that counts from a city has cells too."""
_REACH = 690
"""How far a crowd may push a city."""
_ROW = SIDE // CELL + 1
"""The last cell of a row is a wall between the right edge and the left."""


def cells(box: Box) -> int:
    left, top = box.left // CELL, (box.top + _MARGIN) // CELL
    right, bottom = -(-box.right // CELL), -(-(box.bottom + _MARGIN) // CELL)
    return _block(left, top, right, bottom)


@lru_cache(4096)
def _block(left: int, top: int, right: int, bottom: int) -> int:
    return sum((1 << right - left) - 1 << row * _ROW + left for row in range(top, bottom))


def offset(point: Point) -> int:
    """Shift left by this to put cells at the point, and right to see the picture's cells from there."""
    return point[1] // CELL * _ROW + point[0] // CELL


OUTSIDE = cells(Box(0, -_MARGIN, SIDE + CELL, AREA.bottom + CELL)) ^ cells(AREA)


@cache
def outward() -> list[tuple[int, int, int]]:
    """Steps in every direction, shortest first, each with its offset. The long ones are coarser."""
    near, far = range(-60, 61, CELL), range(-_REACH, _REACH + 1, 3 * CELL)
    steps = {*product(near, near), *product(far, far)}
    return [(*step, offset(step)) for step in sorted(steps, key=lambda step: (hypot(*step), step))]
