"""Routes and trails between cities, wherever a layout has put them."""

from collections.abc import Mapping

from PIL import Image, ImageDraw

from engine.view import View
from engine.world import COLOR_OF, MAP, NEIGHBORS, City, members
from render.board import sprites
from render.board.layout import PACIFIC, Point
from render.board.marks import steps
from render.board.news import News
from render.board.palette import BORDER_ROUTE, COLORS, GOLD, INK, ROLE, ROUTE
from render.board.phone import art
from render.board.phone.room import SIDE


def legs(origin: City, to: City, at: Mapping[City, Point]) -> list[tuple[Point, Point]]:
    """Two stubs if the route leaves by the edges, and nothing if an end has no place."""
    if origin not in at or to not in at:
        return []
    start, end = at[origin], at[to]
    if (origin, to) not in PACIFIC or (start[0] < end[0]) == bool(PACIFIC[origin, to][0]):
        return [(start, end)]
    edge, rise = SIDE * bool(PACIFIC[origin, to][0]), (end[1] - start[1]) // 8
    return [(start, (edge, start[1] + rise)), ((SIDE - edge, end[1] - rise), end)]


def draw_routes(picture: Image.Image, at: Mapping[City, Point], width: int) -> None:
    pen = ImageDraw.Draw(picture)
    for one, other in MAP.edges:
        color = ROUTE[COLOR_OF[one]] if COLOR_OF[one] == COLOR_OF[other] else BORDER_ROUTE
        for leg in legs(one, other, at):
            pen.line(leg, COLORS.index(color), width)


def draw_traces(picture: Image.Image, view: View, news: News, at: Mapping[City, Point]) -> None:
    """The quarantine, the active pawn's routes in bold, and the trails."""
    for city in members(view.quarantined):
        if city in at:
            sprites.fence(44).stamp(picture, at[city])
            art.dot(city).stamp(picture, at[city])
    pen, here = ImageDraw.Draw(picture), view.pawns[view.active]
    for to in NEIGHBORS[here]:
        for leg in legs(here, to, at):
            pen.line(leg, COLORS.index(INK), 17)
            pen.line(leg, COLORS.index(GOLD), 7)
    for trip in news.trips:
        footprint = sprites.dot(8, ROLE[view.roles[trip.pawn]], INK)
        for leg in legs(trip.origin, trip.to, at):
            for point in steps(*leg, 34, 0 if trip.way == "drive" else 0.1):
                footprint.stamp(picture, point)
