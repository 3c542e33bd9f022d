"""Tunes the computer player's rules of thumb by self-play: `python -m tools.training.tuner FILE`.

Each trial nudges every weight at random, and plays one deal with the nudge and with its opposite.
The weights then take a small step toward whichever did better (simultaneous perturbation).
"""

import gc
from argparse import ArgumentParser
from itertools import count
from math import exp, log
from multiprocessing import Pool
from pathlib import Path
from random import Random
from statistics import fmean

import msgspec
from msgspec.structs import astuple, fields, replace

from engine.advisor.player.heuristic.weights import TUNED, Share, Weights, read_weights
from engine.advisor.player.skill import QUICK
from engine.state import State
from tools.training.selfplay import dealt, self_play

BATCH = 60
NUDGE = 0.3
KINSHIP = 0.7
"""How much a trial counts for tables with one player more or fewer."""
SHARES = [field.type == Share for field in fields(Weights)]


def unbounded(weights: Weights) -> list[float]:
    """The weights on a scale where any number is valid, and equal steps matter about equally."""
    pairs = zip(astuple(weights), SHARES, strict=True)
    return [log(weight / (1 - weight) if share else weight) for weight, share in pairs]


def bounded(point: list[float]) -> Weights:
    pairs = zip(point, SHARES, strict=True)
    return Weights(*(round(1 / (1 + exp(-x)) if share else exp(x), 4) for x, share in pairs))


def score(end: State) -> float:
    """A win counts most. How near the result was tells apart two games that end alike."""
    if end.ending == "won":
        return 0.8 + 0.01 * min(len(end.player_deck), 10) + 0.015 * (7 - end.outbreaks)
    return 0.06 * end.cured.bit_count()


def trial(points: dict[int, list[float]], seed: int) -> tuple[int, list[float], int]:
    """One deal's number of players, the slope it suggests for each weight, and its wins out of two."""
    rng = Random(seed)
    start, ends = dealt(seed, rng.choice((5, 6))), []
    players = len(start.roles)
    signs = [rng.choice((-1, 1)) for _ in SHARES]
    for side in (NUDGE, -NUDGE):
        weights = bounded([x + side * sign for x, sign in zip(points[players], signs, strict=True)])
        *_, (_, end) = self_play(start, replace(QUICK, heuristic=weights))
        ends.append(end)
    lead = (score(ends[0]) - score(ends[1])) / 2
    return players, [lead * sign for sign in signs], sum(end.ending == "won" for end in ends)


def main() -> None:
    parser = ArgumentParser(prog="python -m tools.training.tuner", description=__doc__)
    parser.add_argument(
        "file", type=Path, help="weights to go on from, if it exists; rewritten after each batch"
    )
    parser.add_argument("--batches", type=int, default=100, help=f"of {BATCH} deals each")
    parser.add_argument("--skip", type=int, default=0, help="batches of deals that earlier runs used")
    parser.add_argument("--step", type=float, default=0.02)
    parser.add_argument("--jobs", type=int, default=2)
    options = parser.parse_args()
    weights = read_weights(options.file.read_bytes()) if options.file.exists() else TUNED
    points = {players: unbounded(weights[players]) for players in weights}
    seeds = count(options.skip * BATCH)
    with Pool(options.jobs, initializer=gc.set_threshold, initargs=(100_000,)) as pool:
        for batch in range(options.batches):
            trials = pool.starmap(trial, [(points, next(seeds)) for _ in range(BATCH)], chunksize=1)
            for played, slope, _ in trials:
                for players, point in points.items():
                    step = options.step * KINSHIP ** abs(players - played)
                    points[players] = [x + step * rise for x, rise in zip(point, slope, strict=True)]
            weights = {players: bounded(point) for players, point in points.items()}
            options.file.write_bytes(msgspec.json.format(msgspec.json.encode(weights)) + b"\n")
            print(f"batch {options.skip + batch}: won {fmean(t[2] for t in trials) / 2:.1%}", flush=True)


if __name__ == "__main__":
    main()
