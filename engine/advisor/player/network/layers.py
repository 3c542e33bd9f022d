"""Small neural networks that turn the terms of a position into the odds of winning from it.

What a term adds to every hidden unit is packed into one long integer, 32 bits to a unit. Adding two
such vectors is then a single addition, which is what makes them affordable in plain Python.
"""

from collections.abc import Sequence
from math import exp, log1p
from struct import Struct
from typing import Final, TypeAlias

import msgspec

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


class Member(msgspec.Struct, frozen=True):
    """Two hidden layers give the log odds, against a win, of losing to the clock and to the diseases."""

    first: list[list[int]]
    """A row for each term. The layers after it have a row for each unit of the one before."""
    second: list[list[int]]
    outputs: list[list[int]]


class Network:
    """The average of members of one size, which learned apart.

    A search seeks out the positions that a member overrates, and the others seldom overrate the same ones.
    """

    def __init__(self, members: list[Member]) -> None:
        self.rows: list[Vector] = [
            packed([weight for row in rows for weight in row])
            for rows in zip(*[member.first for member in members], strict=True)
        ]
        """One for each term, with all members' units side by side."""
        self._layers: list[tuple[list[Vector], list[tuple[int, int]]]] = [
            ([packed(row) for row in member.second], [(row[0], row[1]) for row in member.outputs])
            for member in members
        ]
        self._first_units = Unpacker(len(members) * len(members[0].second))
        self._second_units = Unpacker(len(members[0].outputs))

    def log_odds(self, terms: Vector) -> float:
        """Of winning."""
        clock = diseases = 0
        units = iter(self._first_units.units(terms))
        for rows, outputs in self._layers:
            second = 0
            # The rows come first, so that zip takes no unit of the next member.
            for row, unit in zip(rows, units):  # noqa: B905
                if unit > 0:
                    second += unit // WEIGHT * row
            for (to_clock, to_diseases), unit in zip(outputs, self._second_units.units(second)):  # noqa: B905
                if unit > 0:
                    clock += unit * to_clock
                    diseases += unit * to_diseases
        scale = ONE * WEIGHT * WEIGHT * len(self._layers)
        return -max(clock, diseases) / scale - log1p(exp(-abs(clock - diseases) / scale))
