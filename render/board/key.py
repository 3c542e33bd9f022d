"""The map's key. It explains only the marks that are on the board now."""

from functools import cache

from PIL import Image

from engine.view import View
from render.board import sprites
from render.board.layout import KEY_AREA, Box
from render.board.news import News
from render.board.palette import ROLE, SLATE, WHITE
from render.board.panels import write
from render.board.sketch import Sketch, Sprite

_ROW = 42
_MARGIN = 10


@cache
def _card(rows: int) -> Sprite:
    width, height = KEY_AREA.size[0], rows * _ROW + 2 * _MARGIN
    sketch = Sketch(width, height, WHITE)
    sketch.plate(width, height, 14, WHITE)
    return sketch.sprite()


def _rows(view: View, news: News, has_heat: bool) -> list[tuple[Sprite, str]]:
    rows = []
    if has_heat:
        rows.append((sprites.chance("%", True), "Draw chance"))
    elif news.new_cubes:
        rows.append((sprites.new_cubes(1), "New cubes"))
    if news.epidemics:
        rows.append((sprites.ripples(17), "Epidemic"))
    if news.outbreaks:
        rows.append((sprites.burst(17), "Outbreak"))
    if news.trips:
        rows.append((sprites.trail(ROLE[view.roles[news.trips[-1].pawn]]), "Pawn trail"))
    if view.quarantined:
        rows.append((sprites.fence(15), "Quarantine"))
    return [*rows, (sprites.station(""), "Station")]


def draw_key(picture: Image.Image, view: View, news: News, has_heat: bool) -> None:
    rows = _rows(view, news, has_heat)
    card = _card(len(rows))
    box = Box(KEY_AREA.left, KEY_AREA.bottom - card.size[1], KEY_AREA.right, KEY_AREA.bottom)
    card.stamp(picture, box.center)
    for row, (mark, meaning) in enumerate(rows):
        y = box.top + _MARGIN + _ROW * row + _ROW // 2
        mark.stamp(picture, (box.left + 32, y))
        write(picture, box.left + 58, y, meaning, 26, SLATE, WHITE)
