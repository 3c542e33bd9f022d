"""Puts a picture together, layer by layer."""

from collections.abc import Iterable, Mapping

from PIL import Image

from engine.facts import Fact
from engine.view import View
from engine.world import CITIES, City
from render.board import marks, panels, sprites
from render.board.chart import fresh_chart
from render.board.key import draw_key
from render.board.layout import CENTER, NOTICE_AREA
from render.board.news import News, read_news
from render.board.palette import BORDER_ROUTE, WHITE
from render.board.pieces import Piece, arrange
from render.board.zoom import frame


def _map(view: View, news: News, heat: Mapping[City, float] | None, pieces: list[Piece]) -> Image.Image:
    picture = fresh_chart(view.ending)
    if heat is None:
        marks.paint_disease(picture, view)
    else:
        marks.paint_heat(picture, heat)
    marks.paint_quarantine(picture, view)
    marks.paint_news(picture, view, news)
    marks.paint_tethers(picture, pieces)
    for piece in pieces:
        piece.sprite.stamp(picture, piece.box.center)
    return picture


def paint_board(
    view: View, facts: Iterable[Fact] = (), heat: Mapping[City, float] | None = None
) -> Image.Image:
    news = read_news(facts)
    picture = _map(view, news, heat, arrange(view, news, heat))
    draw_key(picture, view, news, heat is not None)
    if view.ending:
        panels.draw_verdict(picture, view, news.exhausted)
    else:
        panels.draw_header(picture, view)
        if view.quiet_night:
            sprites.quiet_night().stamp(picture, NOTICE_AREA.center)
    panels.draw_footer(picture, view)
    return picture


def paint_zoom(
    view: View, facts: Iterable[Fact], heat: Mapping[City, float] | None, zoom: City | str
) -> Image.Image:
    news = read_news(facts)
    title, window, pieces = frame(zoom, arrange(view, news, heat))
    picture = _map(view, news, heat, pieces)
    for city in set(CITIES) - {piece.city for piece in pieces}:
        sprites.dot(8, WHITE, BORDER_ROUTE).stamp(picture, CENTER[city])
    picture = picture.crop(window._replace(top=window.top - panels.TITLE_HEIGHT))
    panels.draw_title(picture, title if heat is None else f"{title}: draw chances")
    return picture
