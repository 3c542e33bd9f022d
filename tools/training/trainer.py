"""Trains the computer player's network by self-play: `python -m tools.training.trainer FILE`. Needs NumPy.

Each round plays a batch of games. The network then learns, from the latest rounds, to predict at each
turn what it will predict a little later, and at the last what happened: TD(λ).
"""

import gc
from argparse import ArgumentParser
from functools import partial
from multiprocessing import Pool
from pathlib import Path
from typing import Any, TypeAlias

import msgspec
import numpy as np  # type: ignore[import-not-found, unused-ignore]
from msgspec.structs import replace

from engine.advisor.player.draw_chances import DrawChances
from engine.advisor.player.network.appraisal import Appraisal
from engine.advisor.player.network.layers import ONE, WEIGHT, Unpacker, packed
from engine.advisor.player.network.terms import Terms, term_count
from engine.advisor.player.network.weights import Experience, Weights, read_weights
from engine.advisor.player.skill import QUICK
from engine.moves import Draw, Infect
from engine.view import view
from tools.training.selfplay import dealt, self_play

Array: TypeAlias = Any
Lesson: TypeAlias = tuple[Array, int]
"""The terms of a game's positions, and its ending: 0 won, 1 lost to the clock, 2 lost to the diseases."""

EPIDEMICS = (4, 5, 5, 6, 6, 6, 6)
"""Hard games teach most."""
REMEMBERED = 20_000
UNITS = 96
LAMBDA = 0.65
DECAY = 6e-5
RATE = 1e-3
GAMES_PER_STEP = 16
TERMS = term_count()
# With a unit to each term, a position's vector is simply the list of its terms.
PLAIN = Terms(packed([0] * index + [1]) for index in range(TERMS))


def play(weights: Weights, numbers: range) -> list[Lesson]:
    skill, unpacker, lessons = replace(QUICK, experience=Experience(weights)), Unpacker(TERMS), []
    for number in numbers:
        state, rows = dealt(number, EPIDEMICS[number % len(EPIDEMICS)]), []
        for move, after in self_play(state, skill):
            # These are the two moments at which the player weighs positions.
            if (move == Draw() and len(state.player_deck) > 1) or (move == Infect() and not state.infected):
                seen = view(state, 0)
                rows.append(unpacker.units(Appraisal(seen, DrawChances(seen), 0, PLAIN).vector(state)))
            state = after
        lessons.append((np.array(rows, np.int16), {"won": 0, "cards": 1}.get(str(state.ending), 2)))
    return lessons


def slopes(hidden: Array, outputs: Array, lessons: list[Lesson], mean: Array) -> list[Array]:
    terms = np.concatenate([rows for rows, _ in lessons], dtype=np.float32) / ONE - mean
    units = np.maximum(terms @ hidden, 0)
    odds = np.exp(np.pad(units @ outputs, ((0, 0), (1, 0))).clip(max=30))
    chances = odds / odds.sum(axis=1, keepdims=True)
    errors, start = [], 0
    for rows, ending in lessons:
        predicted = chances[start : start + len(rows)]
        surprises = np.vstack([predicted[1:], np.eye(3)[ending]]) - predicted
        ahead = np.arange(len(rows)) - np.arange(len(rows))[:, None]
        errors.append(-np.triu(LAMBDA ** np.abs(ahead)) @ surprises[:, 1:])
        start += len(rows)
    error = np.concatenate(errors, dtype=np.float32) / len(terms)
    decay = DECAY * hidden
    decay[0] = 0
    return [terms.T @ (error @ outputs.T * (units > 0)) + decay, units.T @ error + DECAY * outputs]


def learn(weights: Weights, lessons: list[Lesson], passes: int, rng: Any) -> Weights:
    """By Adam, averaging the weights of the later steps."""
    outputs = np.array([weights.clock, weights.diseases], np.float32).T
    layers: list[Array] = [np.array(weights.hidden, np.float32) / WEIGHT, outputs / WEIGHT]
    # Centered terms learn faster. The first term is always 1, so its row can make up for the shift.
    mean = np.concatenate([rows for rows, _ in lessons[::20]]).mean(axis=0, dtype=np.float32) / ONE
    mean[0] = 0
    layers[0][0] += mean @ layers[0]
    speeds, spreads, averages = ([np.zeros_like(layer) for layer in layers] for _ in range(3))
    steps = max(passes * len(lessons) // GAMES_PER_STEP, 2)
    for step in range(1, steps + 1):
        batch = [lessons[index] for index in rng.integers(len(lessons), size=GAMES_PER_STEP)]
        rate = RATE * min(1, step / 50, 1.6 - 1.5 * step / steps)
        for index, slope in enumerate(slopes(layers[0], layers[1], batch, mean)):
            speeds[index] += 0.1 * (slope - speeds[index])
            spreads[index] += 0.002 * (slope * slope - spreads[index])
            layers[index] -= rate * speeds[index] / (np.sqrt(spreads[index] / (1 - 0.998**step)) + 1e-4)
            averages[index] += (layers[index] - averages[index]) / max(step - steps // 2, 1)
    averages[0][0] -= mean @ averages[0]
    return stored(*averages)


def stored(hidden: Array, outputs: Array) -> Weights:
    clock, diseases = np.rint(outputs.T * WEIGHT).astype(int).tolist()
    return Weights(np.rint(hidden * WEIGHT).astype(int).tolist(), clock, diseases)


def untrained(rng: Any) -> Weights:
    hidden = rng.normal(0, 0.02, (TERMS, UNITS))
    hidden[0] = 0.5
    return stored(hidden, rng.normal(0, 0.02, (UNITS, 2)))


def main() -> None:
    parser = ArgumentParser(prog="python -m tools.training.trainer", description=__doc__)
    parser.add_argument("file", type=Path, help="weights to go on from, if it exists; rewritten each round")
    parser.add_argument("--rounds", type=int, default=10)
    parser.add_argument("--games", type=int, default=5000, help="in a round")
    parser.add_argument("--first", type=int, default=0, help="the first deal's number")
    parser.add_argument("--passes", type=int, default=6, help="over the remembered games, in a round")
    parser.add_argument("--jobs", type=int, default=2)
    options = parser.parse_args()
    rng, lessons = np.random.default_rng(options.first), list[Lesson]()
    weights = read_weights(options.file.read_bytes()) if options.file.exists() else untrained(rng)
    with Pool(options.jobs, initializer=gc.set_threshold, initargs=(100_000,)) as pool:
        for first in range(options.first, options.first + options.rounds * options.games, options.games):
            shares = [range(first + job, first + options.games, options.jobs) for job in range(options.jobs)]
            fresh = [lesson for share in pool.map(partial(play, weights), shares) for lesson in share]
            lessons = (lessons + fresh)[-REMEMBERED:]
            weights = learn(weights, lessons, options.passes, rng)
            options.file.write_bytes(msgspec.json.encode(weights).replace(b"],", b"],\n") + b"\n")
            won = sum(ending == 0 for _, ending in fresh) / len(fresh)
            print(f"deals from {first}: won {won:.1%}", flush=True)


if __name__ == "__main__":
    main()
