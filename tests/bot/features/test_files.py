import asyncio
from concurrent.futures import wait
from random import Random
from unittest.mock import Mock

import pytest

from bot.ui import pictures as files
from bot.ui.pictures import _compressor, board_file
from engine.deal import deal
from engine.pieces import Role
from engine.view import view
from render import board
from render.board import draw_board
from render.board.png import Canvas


def opening(seed):
    return view(deal(tuple(Role)[:3], 5, Random(f"files {seed}")), None)


async def test_a_burst_of_boards_gives_each_its_own_picture_and_holds_few_in_memory(monkeypatch):
    views = [opening(seed) for seed in range(12)]
    expected = [draw_board(seen) for seen in views]
    paint, as_png, painted, done, held = board.painted_board, Canvas.as_png, [], [], []

    def painting(*arguments):
        painted.append(None)
        held.append(len(painted) - len(done))
        return paint(*arguments)

    def compressing(canvas):
        for _ in range(5):
            picture = as_png(canvas)
        done.append(None)
        return picture

    monkeypatch.setattr(files, "painted_board", painting)
    monkeypatch.setattr(Canvas, "as_png", compressing)
    assert await asyncio.gather(*(board_file(seen).make() for seen in views)) == expected
    assert max(held) <= 3


async def test_a_board_that_one_message_gave_up_on_still_comes_for_the_next():
    ahead, given_up = (board_file(opening(name)).make() for name in ("ahead", "wanted"))
    given_up.cancel()
    assert await board_file(opening("wanted")).make() == draw_board(opening("wanted"))
    await ahead


@pytest.mark.parametrize("at_once", [False, True])
async def test_a_board_that_could_not_be_compressed_is_made_again(monkeypatch, at_once):
    seen, submit = opening(f"no memory {at_once}"), _compressor.submit

    def submitting(*work):
        future = submit(*work)
        if at_once:
            wait([future])
        return future

    monkeypatch.setattr(_compressor, "submit", submitting)
    with monkeypatch.context() as patched, pytest.raises(MemoryError):
        patched.setattr(Canvas, "as_png", Mock(side_effect=MemoryError))
        await board_file(seen).make()
    assert await board_file(seen).make() == draw_board(seen)
