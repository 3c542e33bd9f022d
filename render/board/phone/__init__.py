"""The picture that is made for a phone, which shows it 350 pixels wide."""

from collections.abc import Iterable, Mapping

from engine.facts import Fact
from engine.view import View
from engine.world import City
from render.board.news import read_news
from render.board.phone import closeup, transit, world
from render.board.phone.bars import draw_bars
from render.board.phone.towns import towns
from render.board.png import Canvas

LAYOUTS = {"world": world.paint, "closeup": closeup.paint, "transit": transit.paint}


def paint_phone(
    view: View, facts: Iterable[Fact] = (), heat: Mapping[City, float] | None = None, layout: str = "world"
) -> Canvas:
    news = read_news(facts)
    canvas = LAYOUTS[layout](view, news, towns(view, news, heat))
    draw_bars(canvas.picture, view)
    return canvas
