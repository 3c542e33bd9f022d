"""Fits the network to lessons.

At each position it learns to predict what it will predict a little later, and at the last what happened:
TD(λ). Most of what surprises it is the luck of the cards. A fork has the same luck as its game, so the
difference between their surprises is nearly all its own error in comparing two choices, and counts extra.
"""

from functools import cache

import numpy as np

from engine.advisor.player.network.layers import ONE, WEIGHT
from engine.advisor.player.network.weights import Weights
from tools.training.lessons import GOES_ON, TERMS, Array, Lesson

UNITS = 96
LAMBDA = 0.65
FORK_LAMBDA = 0.85
FORK_WEIGHT = 15.0
DECAY = 6e-5
RATE = 1.5e-3
GAMES_PER_STEP = 16


def untrained(rng: np.random.Generator) -> Weights:
    hidden = rng.normal(0, 0.02, (TERMS, UNITS))
    hidden[0] = 0.5
    return _stored(hidden, rng.normal(0, 0.02, (UNITS, 2)))


def learn(weights: Weights, lessons: list[Lesson], steps: int, rng: np.random.Generator) -> Weights:
    """By Adam, averaging the weights of the later steps."""
    outputs = np.array([weights.clock, weights.diseases], np.float32).T
    layers: list[Array] = [np.array(weights.hidden, np.float32) / WEIGHT, outputs / WEIGHT]
    # Centered terms learn faster. The first term is always 1, so its row can make up for the shift.
    mean = np.concatenate([each.game.rows for each in lessons[::19]]).mean(axis=0, dtype=np.float32) / ONE
    mean[0] = 0
    layers[0][0] += mean @ layers[0]
    speeds, spreads, averages = ([np.zeros_like(layer) for layer in layers] for _ in range(3))
    for step in range(1, steps + 1):
        batch = [lessons[index] for index in rng.integers(len(lessons), size=GAMES_PER_STEP)]
        rate = RATE * min(1, step / 50, 1.6 - 1.5 * step / steps)
        for index, slope in enumerate(_slopes(layers[0], layers[1], batch, mean)):
            speeds[index] += 0.1 * (slope - speeds[index])
            spreads[index] += 0.002 * (slope * slope - spreads[index])
            layers[index] -= rate * speeds[index] / (np.sqrt(spreads[index] / (1 - 0.998**step)) + 1e-4)
            averages[index] += (layers[index] - averages[index]) / max(step - steps // 2, 1)
    averages[0][0] -= mean @ averages[0]
    return _stored(*averages)


def _slopes(hidden: Array, outputs: Array, lessons: list[Lesson], mean: Array) -> list[Array]:
    rows = [path.rows for each in lessons for path in (each.game, *(fork for _, fork in each.forks))]
    terms = np.concatenate(rows, dtype=np.float32)
    terms *= 1 / ONE
    terms -= mean
    units = np.maximum(terms @ hidden, 0)
    odds = np.exp(np.pad(units @ outputs, ((0, 0), (1, 0))).clip(max=30))
    chances = iter(np.split(odds / odds.sum(axis=1, keepdims=True), np.cumsum([len(path) for path in rows])))
    errors = []
    for each in lessons:
        surprises = _surprises(next(chances), each.game.ending)
        errors.append(of_game := -_fading(len(surprises), LAMBDA) @ surprises)
        for row, fork in each.forks:
            forked = _surprises(next(chances), fork.ending)
            errors.append(of_fork := -_fading(len(forked), LAMBDA) @ forked)
            # A path that ends sooner has no more surprises.
            span = len(forked) - (fork.ending == GOES_ON)
            alike = surprises[row : row + span]
            fading = _fading(len(forked), FORK_LAMBDA)[0]
            apart = FORK_WEIGHT * (fading @ forked - fading[: len(alike)] @ alike)
            of_fork[0] -= apart
            of_game[row] += apart
    error = np.concatenate(errors, dtype=np.float32) / len(terms)
    decay = DECAY * hidden
    decay[0] = 0
    return [terms.T @ (error @ outputs.T * (units > 0)) + decay, units.T @ error + DECAY * outputs]


def _surprises(chances: Array, ending: int) -> Array:
    """How the chances of the two kinds of loss change after each position."""
    last = chances[-1] if ending == GOES_ON else np.eye(3)[ending]
    return (np.vstack([chances[1:], last]) - chances)[:, 1:]


@cache
def _fading(size: int, factor: float) -> Array:
    """How much each later surprise counts at each position."""
    return np.triu(factor ** np.abs(np.arange(size) - np.arange(size)[:, None]))


def _stored(hidden: Array, outputs: Array) -> Weights:
    clock, diseases = np.rint(outputs.T * WEIGHT).astype(int).tolist()
    return Weights(np.rint(hidden * WEIGHT).astype(int).tolist(), clock, diseases)
