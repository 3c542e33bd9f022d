"""The whole world, stretched to a square, with the names that matter."""

from functools import cache

import msgspec

from engine.view import View
from engine.world import CITY_NAMES
from render.board.chart import ground, stain
from render.board.layout import ASSETS, Point
from render.board.news import News
from render.board.palette import GROUNDS, HEATS, STAINS, indexed
from render.board.phone import art
from render.board.phone.room import AREA
from render.board.phone.routes import draw_routes, draw_traces
from render.board.phone.scatter import draw, scatter
from render.board.phone.towns import Rank, Town
from render.board.pieces import HIGH_CHANCE
from render.board.png import Canvas

_PLACES = msgspec.json.decode((ASSETS / "phone.json").read_bytes(), type=dict[str, Point])
HOMES = {city: _PLACES[name] for city, name in enumerate(CITY_NAMES)}


@cache
def _chart() -> Canvas:
    picture = indexed(ground(GROUNDS, "phone-land.png"))
    draw_routes(picture, HOMES, 5)
    for city, home in HOMES.items():
        art.dot(city).stamp(picture, home)
    return Canvas.of(picture)


def paint(view: View, news: News, towns: list[Town]) -> Canvas:
    canvas = _chart().copy()
    for town in towns:
        if town.chance >= HIGH_CHANCE:
            stain(canvas.picture, HOMES[town.city], 80, HEATS[1], _chart())
        elif 3 in town.cubes:
            stain(canvas.picture, HOMES[town.city], 76, STAINS[town.cubes.index(3)], _chart())
    draw_traces(canvas.picture, view, news, HOMES)
    draw(canvas.picture, HOMES, scatter(towns, HOMES, AREA, Rank.STATION))
    return canvas
