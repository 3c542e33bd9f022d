"""The board as a picture. It shows only what the whole table knows, and any thread may draw it."""

from collections.abc import Mapping, Sequence
from io import BytesIO
from zlib import Z_RLE

from PIL import Image

from engine.facts import Fact
from engine.view import View
from engine.world import CITIES, City
from render.board import marks, panels, sprites
from render.board.chart import chart
from render.board.layout import CENTER, REGIONS, Box
from render.board.news import read_news
from render.board.palette import indexed
from render.board.pieces import arrange

__all__ = ["REGIONS", "draw_board", "draw_replay", "warm_up"]


def paint(view: View, facts: Sequence[Fact] = (), heat: Mapping[City, float] | None = None) -> Image.Image:
    news = read_news(facts)
    picture = chart().copy()
    if heat is None:
        marks.paint_disease(picture, view)
    else:
        marks.paint_heat(picture, heat)
    marks.paint_quarantine(picture, view)
    marks.paint_news(picture, view, news)
    for piece in arrange(view, news, heat):
        piece.sprite.stamp(picture, piece.box.center)
    if view.ending:
        panels.draw_verdict(picture, view, None)
    else:
        panels.draw_header(picture, view)
    panels.draw_footer(picture, view)
    return picture


def draw_board(
    view: View,
    facts: Sequence[Fact] = (),
    *,
    zoom: City | str | None = None,
    heat: Mapping[City, float] | None = None,
) -> bytes:
    """The board as a PNG."""
    picture = paint(view, facts, heat)
    if zoom is not None:
        picture = picture.crop(
            Box.around(CENTER[REGIONS[zoom][0] if isinstance(zoom, str) else zoom], (800, 700))
        )
    file = BytesIO()
    picture.save(file, "PNG", compress_type=Z_RLE)
    return file.getvalue()


def draw_replay(frames: Sequence[tuple[View, Sequence[Fact]]]) -> bytes:
    """A game as an animated GIF, a frame for each turn."""
    first, *rest = (indexed(paint(view, facts).convert("RGB").reduce(2)) for view, facts in frames)
    file = BytesIO()
    first.save(file, "GIF", save_all=True, append_images=rest, duration=900, loop=0, optimize=False)
    return file.getvalue()


def warm_up() -> None:
    chart()
    for city in CITIES:
        sprites.label(city, False)
