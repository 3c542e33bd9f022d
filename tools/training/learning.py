"""Fits the network to games.

At each position it learns to predict what it will predict a little later, and at the last what happened:
TD(λ), with the luck of the cards taken off.
"""

import numpy as np

from engine.advisor.player.network.layers import ONE, WEIGHT
from engine.advisor.player.network.weights import Weights
from tools.training.native import Array
from tools.training.native.constants import FIRST_UNITS, SECOND_UNITS, TERMS

LAMBDA = 0.75
DECAY = 2e-6
BATCH = 1024


class Learner:
    """By Adam. Its `layers` are the average over the steps of the last lesson."""

    def __init__(self, seed: int) -> None:
        self._rng = np.random.default_rng(seed)
        shapes = (TERMS, FIRST_UNITS), (FIRST_UNITS, SECOND_UNITS), (SECOND_UNITS, 2)
        self.layers: list[Array] = [
            self._rng.normal(0, spread, shape).astype(np.float32)
            for spread, shape in zip((0.02, 0.1, 0.02), shapes, strict=True)
        ]
        self.layers[0][0] = 0.5
        self._latest = [layer.copy() for layer in self.layers]
        self._speeds, self._spreads = ([np.zeros_like(layer) for layer in self.layers] for _ in range(2))
        self._steps = 0

    def learn(self, rows: Array, rate: float) -> None:
        """One pass over the rows of whole games."""
        targets = self._targets(rows)
        batches = np.array_split(self._rng.permutation(len(rows)), len(rows) // BATCH + 1)
        # Centered terms learn faster. The first term is always 1, so its row can make up for the shift.
        mean = _terms(rows[::31]).mean(axis=0)
        mean[0] = 0
        self._latest[0][0] += mean @ self._latest[0]
        self.layers = [np.zeros_like(layer) for layer in self.layers]
        for batch in batches:
            self._steps += 1
            terms = _terms(rows.take(batch))
            terms -= mean
            for index, slope in enumerate(_slopes(self._latest, terms, targets[batch])):
                speed, spread = self._speeds[index], self._spreads[index]
                speed += 0.1 * (slope - speed)
                spread += 0.002 * (slope * slope - spread)
                pace = rate * min(1, self._steps / 50)
                self._latest[index] -= pace * speed / (np.sqrt(spread / (1 - 0.998**self._steps)) + 1e-5)
                self.layers[index] += self._latest[index] / len(batches)
        for layers in (self._latest, self.layers):
            layers[0][0] -= mean @ layers[0]

    def _targets(self, rows: Array) -> Array:
        parts = np.array_split(rows, len(rows) // BATCH + 1)
        said = np.concatenate([_forward(self.layers, _terms(part))[-1] for part in parts])
        known, goes_on, targets = rows["known"].copy(), rows["last"][:, None] == 0, said
        for _ in range(30):  # Each round looks one row further.
            targets = known + goes_on * np.roll(said + LAMBDA * (targets - said), -1, axis=0)
        return targets


def _terms(rows: Array) -> Array:
    return np.multiply(rows["terms"], 1 / ONE, dtype=np.float32)


def _forward(layers: list[Array], terms: Array) -> tuple[Array, Array, Array]:
    """Both layers of units, and the chances of the two kinds of loss."""
    first = np.maximum(terms @ layers[0], 0)
    second = np.maximum(first @ layers[1], 0)
    odds = np.exp((second @ layers[2]).clip(-30, 30))
    return first, second, odds / (1 + odds.sum(axis=1, keepdims=True))


def _slopes(layers: list[Array], terms: Array, targets: Array) -> list[Array]:
    first, second, chances = _forward(layers, terms)
    error = (chances - targets) / len(terms)
    inner = error @ layers[2].T * (second > 0)
    slopes = terms.T @ (inner @ layers[1].T * (first > 0)), first.T @ inner, second.T @ error
    return [slope + DECAY * layer for slope, layer in zip(slopes, layers, strict=True)]


def stored(layers: list[Array]) -> Weights:
    return Weights(*(np.rint(layer * WEIGHT).astype(int).tolist() for layer in layers))
