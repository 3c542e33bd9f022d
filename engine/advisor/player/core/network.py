"""Small neural networks that turn the terms of a position into the odds of winning from it.

The player takes the average of several members: a search seeks out the positions that one overrates, and the
others seldom overrate the same ones. The sums are whole numbers, so the order of positions changes no result.
"""

from collections.abc import Mapping
from functools import cache
from math import exp, log1p
from pathlib import Path
from typing import Annotated, Any, Final

import numpy as np

from engine.advisor.player.core.compiling import entry
from engine.advisor.player.core.records import blank
from engine.advisor.player.core.terms import COUNT, MOST_UNITS, Appraisal

SHIPPED: Final = Path(__file__).with_name("weights.npz")
FIRST, SECOND = 64, 32
"""A member's units in each hidden layer."""
ONE: Final = 256
"""A term of 1, as a whole number."""
WEIGHT: Final = 4096
"""A weight of 1, as it is stored."""


class Network:
    first: Annotated[list[np.int16], COUNT * MOST_UNITS]
    """A row for each term, with all members' units side by side."""
    second: Annotated[list[np.int16], MOST_UNITS * SECOND]
    """A row for each unit of the second layer."""
    clock: Annotated[list[int], MOST_UNITS // FIRST * SECOND]
    diseases: Annotated[list[int], MOST_UNITS // FIRST * SECOND]
    members: int


def network(layers: Mapping[str, Any]) -> Any:
    """From the stored layers, each of which goes by member, input and output."""
    made = blank(Network)[0]
    made["members"] = len(layers["first"])
    made["first"].reshape(COUNT, -1)[:, : made["members"] * FIRST] = np.hstack(layers["first"])
    made["second"][: layers["second"].size] = layers["second"].swapaxes(1, 2).ravel()
    for name, weights in zip(("clock", "diseases"), layers["outputs"].reshape(-1, 2).T, strict=True):
        made[name][: len(weights)] = weights
    return made


@cache
def read_network(path: Path) -> Any:
    with np.load(path) as layers:
        return network(dict(layers))


@entry
def log_odds(sheet: Appraisal, net: Network) -> float:
    """Of winning, for the terms on the sheet. Only those that have changed are added to the first layer."""
    # Unsigned places and narrow sums let the compiler turn each inner loop into a few vector instructions.
    for term in range(COUNT):
        amount = np.int32(np.rint(sheet.terms[term] * np.float32(ONE)))
        sheet.changes[term], sheet.counted[term] = amount - sheet.counted[term], amount
    count, width = 0, np.uint64(net.members * FIRST)
    for term in range(COUNT):
        sheet.places[np.uint64(count)] = np.int32(term)
        count += sheet.changes[term] != 0
    for place in range(count):
        row, change = np.uint64(sheet.places[place] * MOST_UNITS), sheet.changes[sheet.places[place]]
        for unit in range(width):
            sheet.units[unit] += net.first[row + unit] * change
    for unit in range(width):
        sheet.active[unit] = np.int16(min(max(int(sheet.units[unit] // WEIGHT), 0), 32767))
    clock = diseases = 0
    for second in range(np.uint64(net.members * SECOND)):
        inputs, row = second // np.uint64(SECOND) * np.uint64(FIRST), second * np.uint64(FIRST)
        total = np.int32(0)
        for unit in range(np.uint64(FIRST)):
            total = np.int32(total + sheet.active[inputs + unit] * net.second[row + unit])
        clock += max(int(total), 0) * net.clock[second]
        diseases += max(int(total), 0) * net.diseases[second]
    scale = ONE * WEIGHT * WEIGHT * net.members
    sheet.clock, sheet.diseases = clock / scale, diseases / scale
    return -max(sheet.clock, sheet.diseases) - log1p(exp(-abs(sheet.clock - sheet.diseases)))
