"""What is painted on the chart, under the pieces: stains, quarantine, threats and the last turn's traces."""

from collections.abc import Iterable, Mapping
from math import atan2, degrees, dist

from PIL import Image, ImageDraw

from engine.advisor.threats import Threats
from engine.facts import Moved
from engine.view import View
from engine.world import CITY_COUNT, COLOR_OF, City, members
from render.board import sprites
from render.board.chart import stain
from render.board.layout import CENTER, MAP_AREA, Point, legs
from render.board.news import News
from render.board.palette import COLORS, HEATS, INK, ROLE, STAINS
from render.board.pieces import HIGH_CHANCE, Piece

_STAIN_RADIUS = (0, 0, 52, 74)
"""By the number of cubes."""
_BRACKET_REACH = (21, 32, 35, 38)
_HAZARD_RADIUS = 62


def paint_disease(picture: Image.Image, view: View) -> None:
    for cubes, index in sorted((cubes, index) for index, cubes in enumerate(view.cubes) if cubes > 1):
        color, city = divmod(index, CITY_COUNT)
        stain(picture, CENTER[city], _STAIN_RADIUS[cubes], STAINS[color])


def paint_heat(picture: Image.Image, heat: Mapping[City, float]) -> None:
    for city in sorted(heat, key=heat.__getitem__):
        if (chance := heat[city]) > 0:
            wash = HEATS[(chance >= HIGH_CHANCE) + (chance >= 0.6)]
            stain(picture, CENTER[city], round(34 + 50 * chance**0.5), wash)


def paint_threats(picture: Image.Image, view: View, coming: Threats) -> None:
    for city in members(coming.drawable):
        if city in coming.outbreaks:
            sprites.hazard(_HAZARD_RADIUS).stamp(picture, CENTER[city])
        else:
            sprites.brackets(_BRACKET_REACH[view.count(city, COLOR_OF[city])]).stamp(picture, CENTER[city])


def paint_tethers(picture: Image.Image, pieces: Iterable[Piece]) -> None:
    """Tie whatever stands beside a city to that city, since a crowd can push it toward another."""
    pen, ink = ImageDraw.Draw(picture), COLORS.index(INK)
    for piece in pieces:
        if piece.kind in ("stray", "pawn", "tag"):
            tip, (x, y) = CENTER[piece.city], piece.box.center
            half_width = 6
            if piece.kind == "pawn":
                # From its body, which is wider than its head.
                y, half_width = y + piece.box.size[1] // 6, piece.box.size[0] // 6
            east, south = (
                (end - start) * half_width / dist(tip, (x, y)) for start, end in zip(tip, (x, y), strict=True)
            )
            pen.polygon([tip, (x - south, y + east), (x + south, y - east)], ink)


def paint_quarantine(picture: Image.Image, view: View) -> None:
    for city in members(view.quarantined):
        is_infected = any(view.cubes[city::CITY_COUNT])
        sprites.fence(45 if is_infected else 29).stamp(picture, CENTER[city])


def _steps(start: Point, end: Point, spacing: int, bow: float = 0) -> list[Point]:
    """Points between two others, on a curve that rises by `bow` of its length."""
    count = max(round(dist(start, end) / spacing), 2)
    east, south = end[0] - start[0], end[1] - start[1]
    bow = bow if east > 0 else -bow
    points = []
    for step in range(1, count):
        share = step / count
        lift = 4 * bow * share * (1 - share)
        points.append(
            (round(start[0] + east * share + south * lift), round(start[1] + south * share - east * lift))
        )
    return points


def _trail(trip: Moved) -> list[Point]:
    if trip.way == "drive":
        return [point for leg in legs(trip.origin, trip.to) for point in _steps(*leg, 20)]
    start, end = CENTER[trip.origin], CENTER[trip.to]
    headroom = min(start[1], end[1]) - MAP_AREA.top - 10
    return _steps(start, end, 28, min(0.14, headroom / dist(start, end)))


def paint_news(picture: Image.Image, view: View, news: News) -> None:
    for trip in news.trips:
        footprint = sprites.dot(7, ROLE[view.roles[trip.pawn]], INK)
        for point in _trail(trip):
            footprint.stamp(picture, point)
    for city in news.epidemics:
        sprites.ripples(98).stamp(picture, CENTER[city])
    for city in news.outbreaks:
        sprites.burst(66).stamp(picture, CENTER[city])
    for source, city in news.spread:
        for start, end in legs(source, city):
            heading = degrees(atan2(end[1] - start[1], end[0] - start[0]))
            chevron = sprites.chevron(round(heading / 5) * 5 % 360)
            for point in _steps(start, end, 24):
                if dist(point, CENTER[source]) > 50:
                    chevron.stamp(picture, point)
