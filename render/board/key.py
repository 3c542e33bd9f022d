"""The map's key. It explains only the marks that are on the board now."""

from itertools import product

from PIL import Image

from engine.advisor.threats import Threats
from engine.language import pgettext
from engine.view import View
from render.board import sprites
from render.board.layout import KEY_AREA, Box
from render.board.news import News
from render.board.palette import ROLE, SLATE, WHITE
from render.board.panels import fill, write
from render.board.sketch import Sprite

_ROW = 36
_MARGIN = 10
_ROUND = 14


def _draw_card(picture: Image.Image, box: Box) -> None:
    """Two rectangles and four round corners, which is much faster than pasting through one large mask."""
    left, top, right, bottom = box
    for corner in product((left + _ROUND, right - _ROUND - 1), (top + _ROUND, bottom - _ROUND - 1)):
        sprites.dot(_ROUND, WHITE, WHITE, WHITE).stamp(picture, corner)
    fill(picture, Box(left + _ROUND, top, right - _ROUND, bottom), WHITE)
    fill(picture, Box(left, top + _ROUND, right, bottom - _ROUND), WHITE)


def _rows(view: View, news: News, coming: Threats, has_heat: bool) -> list[tuple[Sprite, str]]:
    rows = []
    if has_heat:
        rows.append((sprites.chance("%", True), pgettext("board's key: up to 14 letters", "Draw chance")))
    else:
        if coming.outbreaks:
            rows.append((sprites.hazard(16, WHITE), pgettext("board's key: up to 14 letters", "At risk")))
        if coming.drawable:
            rows.append(
                (sprites.brackets(12, WHITE), pgettext("board's key: up to 14 letters", "Can be drawn"))
            )
        if news.new_cubes:
            rows.append((sprites.new_cubes(1), pgettext("board's key: up to 14 letters", "New cubes")))
    if news.epidemics:
        rows.append((sprites.ripples(17), pgettext("board's key: up to 14 letters", "Epidemic")))
    if news.outbreaks:
        rows.append((sprites.burst(17), pgettext("board's key: up to 14 letters", "Outbreak")))
    if news.trips:
        rows.append(
            (
                sprites.trail(ROLE[view.roles[news.trips[-1].pawn]]),
                pgettext("board's key: up to 14 letters", "Pawn trail"),
            )
        )
    if view.quarantined:
        rows.append((sprites.fence(15), pgettext("board's key: up to 14 letters", "Quarantine")))
    return [*rows, (sprites.empty_signboard(), pgettext("board's key: up to 14 letters", "Station"))]


def draw_key(picture: Image.Image, view: View, news: News, coming: Threats, has_heat: bool) -> None:
    rows = _rows(view, news, coming, has_heat)
    box = KEY_AREA._replace(top=KEY_AREA.bottom - len(rows) * _ROW - 2 * _MARGIN)
    _draw_card(picture, box)
    for row, (mark, meaning) in enumerate(rows):
        y = box.top + _MARGIN + _ROW * row + _ROW // 2
        mark.stamp(picture, (box.left + 32, y))
        write(picture, box.left + 58, y, meaning, 26, SLATE, WHITE, box.right)
