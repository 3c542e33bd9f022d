"""A page's attachment, and in which thread it is made."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from functools import lru_cache, partial
from threading import Semaphore
from typing import NamedTuple

from msgspec.structs import replace

from engine.facts import Fact
from engine.language import speaking, spoken
from engine.view import View
from engine.world import City
from render.board import painted_board
from render.board.png import Canvas
from render.position import alt_text

_compressor = ThreadPoolExecutor(1, "compressor")
_room = Semaphore(2)
"""For boards on their way through the compressor. Each is megabytes large until then."""


class Board(NamedTuple):
    seen: View
    facts: Sequence[Fact] = ()
    heat: Mapping[City, float] | None = None


class File(NamedTuple):
    name: str
    make: Callable[[], Awaitable[bytes]]
    description: str | None = None
    board: Board | None = None
    """What it is a picture of, for a front end that draws its own."""


def made_in_a_thread(name: str, make: Callable[[], bytes], description: str | None = None) -> File:
    return File(name, partial(asyncio.to_thread, make), description)


def board_file(
    seen: View,
    facts: Sequence[Fact] = (),
    *,
    zoom: City | str | None = None,
    heat: Mapping[City, float] | None = None,
    name: str = "board.png",
) -> File:
    """It is painted on the event loop, and only compressed in a thread.

    Pillow lets go of the interpreter's lock for each of a board's two hundred sprites. From a thread, passing
    that lock to the loop and back costs more than the painting.
    """
    if zoom is None and heat is None:
        # With open hands, the active player's picture is the table's, which has often just been made.
        alike = seen.open_hands and seen.seat == seen.active
        start = partial(_recent, spoken(), replace(seen, seat=None, also=()) if alike else seen, tuple(facts))
    else:
        start = partial(_compressed, spoken(), seen, facts, zoom, heat)
    return File(name, lambda: _shared(start()), alt_text(seen), Board(seen, facts, heat))


def _shared(board: Future[bytes]) -> Awaitable[bytes]:
    """Other messages may get the same board, so none may cancel it, or be handed an old failure."""
    future = asyncio.wrap_future(board)
    future.add_done_callback(_forget_if_failed)
    return asyncio.shield(future)


def _forget_if_failed(board: asyncio.Future[bytes]) -> None:
    if board.exception():
        _recent.cache_clear()


def _compressed(
    language: str,
    seen: View,
    facts: Sequence[Fact],
    zoom: City | str | None = None,
    heat: Mapping[City, float] | None = None,
) -> Future[bytes]:
    with speaking(language):
        canvas = painted_board(seen, facts, zoom, heat)
    _room.acquire()  # At worst this holds the loop for as long as compressing here would.
    return _compressor.submit(_as_png, canvas)


def _as_png(canvas: Canvas) -> bytes:
    try:
        return canvas.as_png()
    finally:
        _room.release()


_recent = lru_cache(16)(_compressed)
"""An edit is often followed by a call or a pass, which shows the same board again."""
