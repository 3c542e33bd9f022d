"""A small neural network that turns the terms of a position into the odds of winning from it.

What a term adds to every hidden unit is packed into one long integer, 32 bits to a unit. Adding two
such vectors is then a single addition, which is what makes a network affordable in plain Python.
"""

from collections.abc import Iterator, Sequence
from math import exp, log1p
from struct import Struct
from typing import Final, TypeAlias

Vector: TypeAlias = int
ONE: Final = 256
"""An amount of 1, in the whole numbers by which vectors are multiplied."""
WEIGHT: Final = 4096
"""A weight of 1, in the whole numbers that are stored."""


def packed(units: Sequence[int]) -> Vector:
    return sum([unit << 32 * index for index, unit in enumerate(units)])


def times(vector: Vector, amount: float) -> Vector:
    return vector * int(amount * ONE + 0.5)


class Unpacker:
    def __init__(self, size: int) -> None:
        self._layout = Struct(f"<{size}i")
        self._bytes = 4 * size
        self._signs: Vector = packed([1 << 31] * size)

    def units(self, vector: Vector) -> tuple[int, ...]:
        # Lifting each unit above zero undoes what the negative ones borrowed from their neighbors.
        lifted = (vector + self._signs) ^ self._signs
        return self._layout.unpack(lifted.to_bytes(self._bytes, "little"))


class Network:
    """Two hidden layers give the log odds, against a win, of losing to the clock and to the diseases."""

    def __init__(self, first: list[list[int]], second: list[list[int]], outputs: list[list[int]]) -> None:
        self._first = first
        self._second: list[Vector] = [packed(row) for row in second]
        self._outputs: list[tuple[int, int]] = [(clock, diseases) for clock, diseases in outputs]
        self._unpackers = Unpacker(len(second)), Unpacker(len(outputs))

    def rows(self) -> Iterator[Vector]:
        """One for each term."""
        return map(packed, self._first)

    def log_odds(self, terms: Vector) -> float:
        """Of winning."""
        second = clock = diseases = 0
        for unit, row in zip(self._unpackers[0].units(terms), self._second):  # noqa: B905
            if unit > 0:
                second += unit // WEIGHT * row
        for unit, (to_clock, to_diseases) in zip(self._unpackers[1].units(second), self._outputs):  # noqa: B905
            if unit > 0:
                clock += unit * to_clock
                diseases += unit * to_diseases
        scale = ONE * WEIGHT * WEIGHT
        return -max(clock, diseases) / scale - log1p(exp(-abs(clock - diseases) / scale))
