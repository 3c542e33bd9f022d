"""Plays the training games in C++, since the network needs far more of them than Python can play.

It has its own copy of the rules and of the terms. The tests hold both to the engine's.
"""

import ctypes
import subprocess
from collections.abc import Sequence
from ctypes import c_double, c_uint64
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, TypeAlias

import numpy as np

from tools.training.native.constants import TERMS, header

Array: TypeAlias = Any
Layers: TypeAlias = list[Array]
"""One member's weights."""
ROW = np.dtype([("terms", np.int16, TERMS), ("last", np.int16), ("known", np.float32, 2)], align=True)
"""See `lessons.h`."""
MOST_ROWS = 3 * 26
"""Of one game."""


@cache
def library(members: int) -> ctypes.CDLL:
    """For a network of so many members."""
    with TemporaryDirectory() as build:
        Path(build, "constants.h").write_text(header(members))
        source, built = Path(__file__).with_name("library.cpp"), Path(build, "library.so")
        flags = ["-std=c++20", "-O3", "-march=native", "-fno-math-errno", "-shared", "-fPIC"]
        subprocess.run(["c++", *flags, "-I", build, source, "-o", built], check=True)
        loaded = ctypes.CDLL(str(built))
    loaded.appraise.restype = c_double
    return loaded


def flat(members: list[Layers]) -> Array:
    first, second, outputs = zip(*members, strict=True)
    return np.concatenate([np.hstack(first), *second, *outputs], axis=None, dtype=np.float32)


def play(
    members: list[Layers], width: int, hunches: float, seed: int, tables: Sequence[tuple[int, int]]
) -> Array:
    """The rows of one game for each table of players and Epidemics. `width` is that of the search."""
    weights, seats, rows = flat(members), np.array(tables, np.int32), np.zeros(MOST_ROWS * len(tables), ROW)
    count = library(len(members)).play(
        weights.ctypes, width, c_double(hunches), c_uint64(seed), len(tables), seats.ctypes, rows.ctypes
    )
    return rows[:count]
