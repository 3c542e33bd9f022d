"""The picture that is made for a phone, which shows it 350 pixels wide."""

from collections.abc import Iterable, Mapping
from itertools import chain

from engine.facts import Fact
from engine.view import View
from engine.world import City
from render.board.phone.bars import draw_bars
from render.board.phone.chart import chart, draw_drives, draw_tethers
from render.board.phone.scatter import scatter
from render.board.phone.towns import towns
from render.board.png import Canvas


def paint_phone(view: View, facts: Iterable[Fact] = (), heat: Mapping[City, float] | None = None) -> Canvas:
    canvas, here = chart().copy(), view.pawns[view.active]
    places, stamps = scatter(towns(view, facts, heat), here)
    draw_tethers(canvas.picture, places)
    draw_drives(canvas.picture, here, places)
    for figure, at in chain.from_iterable(stamps.values()):
        figure.stamp(canvas.picture, at)
    draw_bars(canvas.picture, view)
    return canvas
