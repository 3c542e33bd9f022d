"""The board as a picture. It shows only what its View knows, and any thread may draw it."""

from collections.abc import Mapping, Sequence
from io import BytesIO
from random import Random

from msgspec.structs import replace

from engine.deal import deal
from engine.facts import Fact
from engine.pieces import Role
from engine.view import View
from engine.view import view as view_of
from engine.world import CITIES, City
from render.board.layout import REGIONS, WHOLE_BOARD
from render.board.palette import indexed
from render.board.phone import paint_phone
from render.board.picture import paint_board, paint_zoom
from render.board.png import Canvas

__all__ = ["REGIONS", "WHOLE_BOARD", "draw_board", "draw_replay", "painted_board", "warm_up"]

_TURN_MILLISECONDS = 1100
_LAST_MILLISECONDS = 5000


def draw_board(
    view: View,
    facts: Sequence[Fact] = (),
    *,
    zoom: City | str | None = None,
    heat: Mapping[City, float] | None = None,
) -> bytes:
    """The board as a PNG that is made for a phone, or the closing picture if the game is over.

    `facts` are the changes that should stand out. `zoom` is a city or a key of `REGIONS`, such as
    `WHOLE_BOARD`. `heat` gives cities' chances of being drawn, from 0 to 1. The picture shows the cards and
    the private Forecast that the View knows, so one for the channel needs an onlooker's.
    """
    return painted_board(view, facts, zoom, heat).as_png()


def painted_board(
    view: View, facts: Sequence[Fact], zoom: City | str | None, heat: Mapping[City, float] | None
) -> Canvas:
    """What `draw_board` compresses."""
    if view.ending:
        heat = None
    if zoom == WHOLE_BOARD or (zoom is None and view.ending):
        return paint_board(view, facts, heat)
    return paint_phone(view, facts, heat) if zoom is None else paint_zoom(view, facts, heat, zoom)


def draw_replay(frames: Sequence[tuple[View, Sequence[Fact]]]) -> bytes:
    """A game as a GIF at half size, a frame for each turn, that lingers on the last."""
    if not frames:
        raise ValueError("A replay needs at least one frame.")
    pictures = (indexed(paint_board(view, facts).picture.convert("RGB").reduce(2)) for view, facts in frames)
    durations = [_TURN_MILLISECONDS] * (len(frames) - 1) + [_LAST_MILLISECONDS]
    file = BytesIO()
    next(pictures).save(
        file, "GIF", save_all=True, append_images=pictures, duration=durations, loop=0, optimize=False
    )
    return file.getvalue()


def warm_up() -> None:
    """Make the charts and the commonest sprites, by drawing an opening position with every city tagged."""
    opening = view_of(deal(tuple(Role)[:4], 5, Random(0)), None)
    paint_phone(opening)
    paint_board(opening, heat=dict.fromkeys(CITIES, 0.5))
    for ending in (None, "won", "outbreaks"):
        paint_board(replace(opening, ending=ending))
