"""How fast the board is drawn, against the floor of copying its pixels and deflating them as it does.

Times are the thread's CPU time. Each position is drawn and floored in turn, so both meet the same load.
"""

import json
import subprocess
import sys
import zlib
from argparse import Namespace
from collections.abc import Callable, Iterator
from functools import partial
from io import BytesIO
from itertools import cycle
from pathlib import Path
from statistics import mean
from time import thread_time

from isal import isal_zlib
from PIL import Image

from engine.language import LANGUAGES, speaking
from engine.record import replay
from render.board import draw_board, draw_replay, warm_up
from render.board.frames import Frame, frames_of

ROOT = Path(__file__).parent.parent
MID_GAME = slice(6, 16, 3)
ROUNDS = 3
COLD_START = """
from random import Random
from time import process_time
from engine.deal import deal
from engine.pieces import Role
from engine.view import view
from render.board import draw_board, warm_up
warm_up()
draw_board(view(deal(tuple(Role)[3:], 6, Random(1)), None))
print(process_time())
"""


def games() -> Iterator[list[Frame]]:
    """The recorded games, each as its opening and the position after every turn."""
    for line in (ROOT / "tests" / "fixtures" / "games.jsonl").read_bytes().splitlines():
        game = replay(json.dumps(json.loads(line)["record"]).encode())
        yield frames_of(game.start, (move for move, _, _ in game.steps))


def _seconds(work: Callable[[], object]) -> float:
    start = thread_time()
    work()
    return thread_time() - start


def _draw(position: Frame, language: str) -> bytes:
    with speaking(language):
        return draw_board(*position)


def _floor(pixels: bytearray) -> bytes:
    return isal_zlib.compress(bytes(pixels))


def _with_zlib(pixels: bytearray) -> bytes:
    return zlib.compress(bytes(pixels), 1)


def _cold_start() -> float:
    """From starting Python to the first board."""
    return float(subprocess.check_output([sys.executable, "-c", COLD_START], cwd=ROOT))


def run(options: Namespace) -> dict[str, float]:
    played = list(games())
    positions = [frame for game in played for frame in game[MID_GAME] if not frame[0].ending]
    warm_up()
    firsts, bests, sizes = [], [], []
    for position, language in zip(positions, cycle(LANGUAGES)):
        draw = partial(_draw, position, language)
        firsts.append(_seconds(draw))
        png = draw()
        pixels = bytearray(Image.open(BytesIO(png)).tobytes())
        works = draw, partial(_floor, pixels), partial(_with_zlib, pixels)
        rounds = [[_seconds(work) for work in works] for _ in range(ROUNDS)]
        bests.append([min(times) for times in zip(*rounds, strict=True)])
        sizes.append(len(png))
    draws, floors, zlibs = zip(*bests, strict=True)
    animate = partial(draw_replay, max(played, key=len))
    return {
        "positions": len(positions),
        "milliseconds": round(1000 * mean(draws), 1),
        "floor_milliseconds": round(1000 * mean(floors), 1),
        "times_floor": round(sum(draws) / sum(floors), 2),
        "times_zlib": round(sum(draws) / sum(zlibs), 2),
        "first_sight_milliseconds": round(1000 * mean(firsts), 1),
        "kilobytes": round(max(sizes) / 1000),
        "cold_start_seconds": round(min(_cold_start() for _ in range(ROUNDS)), 2),
        "replay_frames": max(map(len, played)),
        "replay_seconds": round(min(_seconds(animate) for _ in range(ROUNDS)), 2),
        "replay_kilobytes": round(len(animate()) / 1000),
    }
