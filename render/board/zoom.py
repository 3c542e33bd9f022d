"""Chooses the part of the board that a zoom shows."""

from typing import NamedTuple

from engine.language import _, city_name
from engine.world import CITIES, NEIGHBORS, City
from render.board.layout import MAP_AREA, PACIFIC, REGIONS, Box, region_name
from render.board.pieces import Piece

_SMALLEST = 620, 480
_MARGIN = 30


class Zoom(NamedTuple):
    title: str
    window: Box
    pieces: list[Piece]
    """Of the cities that fit whole. Half a city could pass for a healthier one."""


def _subject(zoom: City | str) -> tuple[str, tuple[City, ...]]:
    if isinstance(zoom, str):
        if zoom not in REGIONS:
            raise ValueError(f"There is no region {zoom!r}. The regions are {', '.join(REGIONS)}.")
        return region_name(zoom), REGIONS[zoom]
    if zoom not in CITIES:
        raise ValueError(f"There is no city {zoom}.")
    title = _("Around {city}", city=city_name(zoom))
    return title, (zoom, *(to for to in NEIGHBORS[zoom] if (zoom, to) not in PACIFIC))


def _span(low: int, high: int, smallest: int, first: int, last: int) -> tuple[int, int]:
    length = max(high - low + 2 * _MARGIN, smallest)
    start = min(max((low + high - length) // 2, first), last - length)
    return start, start + length


def frame(zoom: City | str, pieces: list[Piece]) -> Zoom:
    title, cities = _subject(zoom)
    lefts, tops, rights, bottoms = zip(*(piece.box for piece in pieces if piece.city in cities), strict=True)
    left, right = _span(min(lefts), max(rights), _SMALLEST[0], MAP_AREA.left, MAP_AREA.right)
    top, bottom = _span(min(tops), max(bottoms), _SMALLEST[1], MAP_AREA.top, MAP_AREA.bottom)
    window = Box(left, top, right, bottom)
    cut = {piece.city for piece in pieces if piece.kind != "signpost" and not window.holds(piece.box)}
    return Zoom(
        title, window, [piece for piece in pieces if piece.city not in cut and window.holds(piece.box)]
    )
