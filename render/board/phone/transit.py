"""A transit map on a grid. A city that matters becomes a sign, which pushes the others aside."""

from functools import cache

from engine.view import View
from engine.world import CITY_NAMES
from render.board.news import News
from render.board.palette import LAND, blank
from render.board.phone import art
from render.board.phone.room import AREA, CELL, SIDE, Room, outward
from render.board.phone.routes import draw_routes, draw_traces
from render.board.phone.signs import sign
from render.board.phone.towns import Rank, Town
from render.board.png import Canvas

_GRID = """
.,Chicago,Montréal,London,Essen,St. Petersburg,.,Beijing,Seoul
San Francisco,.,New York,Paris,Milan,Moscow,.,Shanghai,Tokyo
.,Atlanta,Washington,Madrid,Istanbul,.,Tehran,.,Osaka
Los Angeles,.,Miami,Algiers,.,Baghdad,Delhi,Hong Kong,Taipei
Mexico City,.,.,.,Cairo,Karachi,.,Kolkata,Manila
.,Bogotá,.,Lagos,Riyadh,Mumbai,.,Bangkok,.
Lima,.,São Paulo,.,Khartoum,.,Chennai,.,Ho Chi Minh City
Santiago,Buenos Aires,.,Kinshasa,Johannesburg,.,.,Jakarta,Sydney
"""
HOMES = {
    CITY_NAMES.index(name): (100 + 150 * column, AREA.top + 90 + 150 * row)
    for row, line in enumerate(_GRID.strip().splitlines())
    for column, name in enumerate(line.split(","))
    if name != "."
}


@cache
def _paper() -> Canvas:
    return Canvas.of(blank((SIDE, SIDE), LAND))


def paint(view: View, news: News, towns: list[Town]) -> Canvas:
    room, figures, at, middles = Room(AREA), {}, {}, {}
    for town in towns:
        is_named = town.rank <= Rank.WORRY
        figure = sign(town, True) if is_named else art.body(town, 1)
        (x, y), middle = HOMES[town.city], figure.box.center[0] // CELL * CELL * is_named
        if spot := room.take(figure, (x - middle, y), outward(1400, 20)):
            figures[town.city], at[town.city] = figure, spot
            middles[town.city] = spot[0] + middle, spot[1]
    notes = [
        (note, room.take(note, at[town.city], outward(120)))
        for town in towns
        if town.rank > Rank.WORRY and town.city in at
        for note in art.notes(town)
    ]
    canvas = _paper().copy()
    draw_routes(canvas.picture, middles, 7)
    draw_traces(canvas.picture, view, news, middles)
    for city, figure in figures.items():
        figure.stamp(canvas.picture, at[city])
    for note, spot in notes:
        if spot:
            note.stamp(canvas.picture, spot)
    return canvas
