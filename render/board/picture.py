"""Puts a picture together, layer by layer."""

from collections.abc import Iterable, Mapping

from engine.advisor.threats import Threats, threats
from engine.facts import Fact
from engine.language import _
from engine.view import View
from engine.world import CITIES, City
from render.board import marks, panels, sprites
from render.board.banner import draw_risk, draw_tally
from render.board.chart import fresh_chart
from render.board.key import draw_key
from render.board.layout import CENTER, NOTICE_AREA
from render.board.news import News, read_news
from render.board.palette import BORDER_ROUTE, WHITE
from render.board.pieces import Piece, arrange
from render.board.png import Canvas
from render.board.zoom import frame


def _map(
    view: View, news: News, coming: Threats, heat: Mapping[City, float] | None, pieces: list[Piece]
) -> Canvas:
    canvas = fresh_chart(view.ending)
    picture = canvas.picture
    if heat is None:
        marks.paint_disease(picture, view)
    else:
        marks.paint_heat(picture, heat)
    marks.paint_quarantine(picture, view)
    marks.paint_news(picture, view, news)
    if heat is None:
        marks.paint_threats(picture, view, coming)
    marks.paint_tethers(picture, pieces)
    for piece in pieces:
        piece.sprite.paste(picture, piece.box.left, piece.box.top)
    return canvas


def paint_board(view: View, facts: Iterable[Fact] = (), heat: Mapping[City, float] | None = None) -> Canvas:
    news, coming = read_news(facts), threats(view)
    canvas = _map(view, news, coming, heat, arrange(view, news, heat))
    picture = canvas.picture
    draw_key(picture, view, news, coming, heat is not None)
    if view.ending:
        panels.draw_verdict(picture, view, news.exhausted)
        draw_tally(picture, view)
    else:
        panels.draw_header(picture, view)
        draw_risk(picture, view, coming)
        if view.quiet_night:
            sprites.quiet_night().stamp(picture, NOTICE_AREA.center)
    panels.draw_footer(picture, view)
    return canvas


def paint_zoom(
    view: View, facts: Iterable[Fact], heat: Mapping[City, float] | None, zoom: City | str
) -> Canvas:
    news = read_news(facts)
    title, window, pieces = frame(zoom, arrange(view, news, heat))
    picture = _map(view, news, threats(view), heat, pieces).picture
    for city in set(CITIES) - {piece.city for piece in pieces}:
        sprites.dot(8, WHITE, BORDER_ROUTE).stamp(picture, CENTER[city])
    picture = picture.crop(window._replace(top=window.top - panels.TITLE_HEIGHT))
    panels.draw_title(picture, title if heat is None else _("{title}: draw chances", title=title))
    return Canvas.of(picture)
