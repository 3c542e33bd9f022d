"""The active pawn's surroundings, above a small world and a list of what matters elsewhere."""

from functools import cache, lru_cache

from PIL import Image, ImageDraw

from engine.view import View
from engine.world import CITIES, COLOR_OF, NEIGHBORS, City
from render.board import sprites
from render.board.chart import ground
from render.board.layout import CENTER, MAP_AREA, PACIFIC, WIDTH, Box, Point
from render.board.news import News
from render.board.palette import COLORS, GROUNDS, INK, MIST, ROLE, blank, indexed
from render.board.panels import fill
from render.board.phone import art
from render.board.phone.room import AREA, CELL, SIDE, Room
from render.board.phone.routes import draw_routes, draw_traces
from render.board.phone.scatter import draw, scatter
from render.board.phone.signs import sign
from render.board.phone.towns import Rank, Town
from render.board.png import Canvas

_CLOSE = AREA._replace(bottom=830)
_INSET = Box(0, _CLOSE.bottom + 10, 480, _CLOSE.bottom + 250)
_LIST = AREA._replace(top=_INSET.top)
_SHRINK = WIDTH // _INSET.size[0]
_ROWS = [(x, y) for y in range(_LIST.top + 60, _LIST.bottom, 120) for x in range(60, SIDE, 30)]
_SLOTS = [(x, y) for y in range(_LIST.top + 30, _LIST.bottom, 10) for x in range(30, SIDE, 30)]


@cache
def _land() -> Image.Image:
    return indexed(ground(GROUNDS, "land.png"))


def _in_inset(point: Point) -> Point:
    return point[0] // _SHRINK, _INSET.top + (point[1] - MAP_AREA.top) * _INSET.size[1] // MAP_AREA.size[1]


@lru_cache(16)
def _chart(here: City) -> tuple[Canvas, dict[City, Point]]:
    around = [here, *(to for to in NEIGHBORS[here] if (here, to) not in PACIFIC)]
    xs, ys = zip(*(CENTER[city] for city in around), strict=True)
    scale = min(1.7, (_CLOSE.size[1] - 220) / (max(ys) - min(ys)))
    width, height = (round(side / scale) for side in _CLOSE.size)
    left = min(max((min(xs) + max(xs) - width) // 2, -120), WIDTH + 120 - width)
    top = max((min(ys) + max(ys) - height) // 2 - 20, 0)
    window = Box(left, top, left + width, top + height)
    at = {
        city: (round((x - left) * scale / CELL) * CELL, _CLOSE.top + round((y - top) * scale / CELL) * CELL)
        for city, (x, y) in enumerate(CENTER)
    }
    for number, to in enumerate(to for to in NEIGHBORS[here] if (here, to) in PACIFIC):
        at[to] = SIDE - 70 if PACIFIC[here, to][0] else 70, at[here][1] // CELL * CELL - 130 + 260 * number
    picture = blank((SIDE, SIDE), GROUNDS[0])
    inside = window._replace(left=max(left, 0), right=min(window.right, WIDTH))
    land = _land().crop(inside).resize((round(inside.size[0] * scale), _CLOSE.size[1]))
    picture.paste(land, (round((inside.left - left) * scale), _CLOSE.top))
    draw_routes(picture, {city: at[city] for city in at if city in around or city not in NEIGHBORS[here]}, 7)
    shown = {city: at[city] for city in CITIES if _CLOSE.holds(Box.around(at[city], (80, 80)))}
    for city, spot in shown.items():
        art.dot(city).stamp(picture, spot)
    picture.paste(COLORS.index(INK), AREA._replace(top=_CLOSE.bottom))
    picture.paste(COLORS.index(MIST), _LIST)
    picture.paste(_land().crop(MAP_AREA).resize(_INSET.size), _INSET)
    frame = (
        _in_inset((inside.left, max(top, MAP_AREA.top))),
        _in_inset((inside.right, min(inside.bottom, 1130))),
    )
    ImageDraw.Draw(picture).rectangle(frame, outline=COLORS.index(INK), width=5)
    return Canvas.of(picture), shown


def paint(view: View, news: News, towns: list[Town]) -> Canvas:
    chart, homes = _chart(view.pawns[view.active])
    canvas = chart.copy()
    picture = canvas.picture
    scattered = scatter([town for town in towns if town.city in homes], homes, _CLOSE, Rank.QUIET)
    draw_traces(picture, view, news, homes)
    draw(picture, homes, scattered)
    for town in reversed(towns):
        spot = _in_inset(CENTER[town.city])
        if town.pawns:
            sprites.dot(13, ROLE[town.pawns[0]], INK).stamp(picture, spot)
        elif cubes := max(town.cubes):
            sprites.badge(COLOR_OF[town.city], 0, 2 + 3 * cubes).stamp(picture, spot)
    room, named = Room(_LIST), {name.town.city for name in scattered.names}
    listed = [town for town in towns if town.rank <= Rank.WORRY and town.city not in named]
    needed = sum(town.rank <= Rank.HELD for town in listed)
    slots = _ROWS + _SLOTS if needed < 9 else _SLOTS
    if needed < 10:
        room.block(_INSET)
    else:
        fill(picture, _LIST, MIST)  # A long list takes the small world's place.
    for town in listed:
        figure = sign(town, False)
        if place := room.take(figure, (0, 0), slots if town.rank <= Rank.HELD else _ROWS):
            figure.stamp(picture, place)
            room.block(Box.around(figure.box.moved(place).center, (figure.box.size[0] + 30, 60)))
    return canvas
