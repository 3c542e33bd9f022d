"""Fits members of the network to games.

At each position they learn to predict what they will predict a little later, and at the last what happened:
TD(λ), with the luck of the cards taken off.
"""

from typing import Any, NamedTuple, TypeAlias

import numpy as np

from engine.advisor.player.core.network import FIRST, ONE, SECOND, WEIGHT
from engine.advisor.player.core.terms import COUNT

Array: TypeAlias = Any
Layers: TypeAlias = list[Array]
LAMBDA = 0.75


class Pace(NamedTuple):
    rate: float
    decay: float
    """The pull of the weights toward zero."""
    batch: int
    averaged: int
    """About how many steps the layers are averaged over. A search would seek out the noise of single ones."""


class Optimizer:
    """Adam, along the principal axes of a layer's slopes (SOAP).

    Many terms rise and fall together, and plain Adam is slow to tell those apart.
    """

    def __init__(self, layer: Array) -> None:
        self.layer = layer.copy()
        self._products = [np.zeros((size, size), np.float32) for size in layer.shape]
        self._speed, self._spread = np.zeros_like(layer), np.zeros_like(layer)
        self.steps = 0

    def step(self, slope: Array, rate: float) -> None:
        if self.steps % 4 == 0:
            for product, latest in zip(self._products, (slope @ slope.T, slope.T @ slope), strict=True):
                product += 0.02 * (latest - product)
        if self.steps in (0, 20, 60) or self.steps % 200 == 0:
            self._axes = [np.linalg.eigh(product)[1] for product in self._products]
            self._speed[:] = 0
        self.steps += 1
        inputs, outputs = self._axes
        slope = inputs.T @ slope @ outputs
        self._speed += 0.1 * (slope - self._speed)
        self._spread += 0.01 * (slope * slope - self._spread)
        step = self._speed / (np.sqrt(self._spread / (1 - 0.99**self.steps)) + 1e-5)
        self.layer -= rate * min(1, self.steps / 100) * (inputs @ step @ outputs.T)


class Learner:
    def __init__(self, seed: list[int]) -> None:
        self._rng = np.random.default_rng(seed)
        shapes = (COUNT, FIRST), (FIRST, SECOND), (SECOND, 2)
        self.layers: Layers = [
            self._rng.normal(0, spread, shape).astype(np.float32)
            for spread, shape in zip((0.02, 0.1, 0.02), shapes, strict=True)
        ]
        self.layers[0][0] = 0.5
        self._optimizers = [Optimizer(layer) for layer in self.layers]

    @property
    def latest(self) -> Layers:
        """Before averaging."""
        return [optimizer.layer for optimizer in self._optimizers]

    def batches(self, rows: int, size: int) -> list[Array]:
        return np.array_split(self._rng.permutation(rows), rows // size + 1)

    def step(self, slopes: Layers, pace: Pace) -> None:
        averages = []
        for optimizer, slope, average in zip(self._optimizers, slopes, self.layers, strict=True):
            optimizer.step(slope + pace.decay * optimizer.layer, pace.rate)
            steps = min(1 + optimizer.steps / 10, pace.averaged)
            averages.append(average + (optimizer.layer - average) / steps)
        self.layers = averages


def learn(team: list[Learner], rows: Array, pace: Pace) -> None:
    """One pass over the rows of whole games. A member mends its own error and the team's, half and half."""
    targets = _targets([learner.layers for learner in team], rows, pace.batch)
    for batch in team[0].batches(len(rows), pace.batch):
        terms = _terms(rows.take(batch))
        units = [_forward(learner.latest, terms) for learner in team]
        together = _chances([odds for _, _, odds in units])
        for learner, (first, second, odds) in zip(team, units, strict=True):
            error = ((together + _chances([odds])) / 2 - targets[batch]) / len(terms)
            layers = learner.latest
            inner = error @ layers[2].T * (second > 0)
            learner.step(
                [terms.T @ (inner @ layers[1].T * (first > 0)), first.T @ inner, second.T @ error], pace
            )


def _targets(members: list[Layers], rows: Array, batch: int) -> Array:
    parts = map(_terms, np.array_split(rows, len(rows) // batch + 1))
    said = np.concatenate([_chances([_forward(layers, terms)[-1] for layers in members]) for terms in parts])
    known, goes_on, targets = rows["known"].copy(), rows["last"][:, None] == 0, said
    for _ in range(30):  # Each round looks one row further.
        targets = known + goes_on * np.roll(said + LAMBDA * (targets - said), -1, axis=0)
    return targets


def _terms(rows: Array) -> Array:
    return np.multiply(rows["terms"], 1 / ONE, dtype=np.float32)


def _forward(layers: Layers, terms: Array) -> tuple[Array, Array, Array]:
    """Both layers of units, and the log odds of the two kinds of loss."""
    first = np.maximum(terms @ layers[0], 0)
    second = np.maximum(first @ layers[1], 0)
    return first, second, second @ layers[2]


def _chances(opinions: list[Array]) -> Array:
    """From the average of some members' log odds."""
    odds = np.exp(np.mean(opinions, axis=0).clip(-30, 30))
    return odds / (1 + odds.sum(axis=1, keepdims=True))


def stored(team: list[Learner]) -> dict[str, Any]:
    layers = zip(
        ("first", "second", "outputs"), zip(*[each.layers for each in team], strict=True), strict=True
    )
    return {name: np.rint(np.array(layer) * WEIGHT).astype(np.int16) for name, layer in layers}
