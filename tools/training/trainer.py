"""Trains the computer player's network from nothing, by self-play.

Each round plays a batch of games with the weights of the round before, and then learns from the later
two thirds of the rounds so far. The first is played by the rules of thumb alone. Run again, it goes on where
it stopped.
"""

import gc
import pickle
from argparse import ArgumentParser
from functools import partial
from math import sqrt
from multiprocessing import Pool
from pathlib import Path
from time import process_time

import msgspec
import numpy as np
from msgspec.structs import replace

from engine.advisor.player.network.weights import Experience, Weights, blank, read_weights
from engine.advisor.player.skill import QUICK
from tools.training.learning import GAMES_PER_STEP, learn, untrained
from tools.training.lessons import WON, Lesson, lesson

CHUNK = 50
"""The games in one file, and so the most that a stopped job loses."""
PASSES = 24
"""Over the remembered games in the first round. Later rounds have more games, and need fewer."""


def train(directory: Path, rounds: int, games: int, seed: int, jobs: int) -> Path:
    """The file of the last round's weights."""
    directory.mkdir(parents=True, exist_ok=True)
    weights, lessons = blank(), list[Lesson]()
    for number in range(rounds):
        deals = range(number * games, (number + 1) * games)
        chunks = [deals[first : first + CHUNK] for first in range(0, games, CHUNK)]
        with Pool(jobs, initializer=gc.set_threshold, initargs=(100_000,)) as pool:
            files = pool.map(partial(_play, directory, weights, seed), chunks, chunksize=1)
        played = [pickle.loads(file.read_bytes()) for file in files]
        lessons += [each for chunk, _ in played for each in chunk]
        path = directory / f"round-{number}.json"
        if not path.exists():
            rng = np.random.default_rng([seed, number])
            remembered = lessons[(number + 1) // 3 * games :]
            steps = max(int(PASSES * sqrt(games * len(remembered)) / GAMES_PER_STEP), 2)
            learned = learn(weights if number else untrained(rng), remembered, steps, rng)
            _write(path, msgspec.json.encode(learned).replace(b"],", b"],\n") + b"\n")
        weights = read_weights(path.read_bytes())
        won = sum(each.game.ending == WON for each in lessons[-games:]) / games
        minutes = sum(seconds for _, seconds in played) / 60
        print(f"Round {number}: won {won:.1%}, in {minutes:.1f} CPU minutes of play", flush=True)
    return path


def _play(directory: Path, weights: Weights, seed: int, deals: range) -> Path:
    path = directory / f"games-{deals.start}.pickle"
    if not path.exists():
        began, skill = process_time(), replace(QUICK, experience=Experience(weights))
        lessons = [lesson(seed, number, skill) for number in deals]
        _write(path, pickle.dumps((lessons, process_time() - began)))
    return path


def _write(path: Path, data: bytes) -> None:
    """Whole or not at all."""
    partial_file = path.with_suffix(".partial")
    partial_file.write_bytes(data)
    partial_file.replace(path)


def main() -> None:
    parser = ArgumentParser(prog="python -m tools.training.trainer", description=__doc__)
    parser.add_argument("--work", type=Path, default=Path(".training"), help="keeps the games and the rounds")
    parser.add_argument("--ship", type=Path, metavar="FILE", help="also copy the last weights over this file")
    parser.add_argument("--rounds", type=int, default=10)
    parser.add_argument("--games", type=int, default=2000, help="in a round")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--jobs", type=int, default=2)
    options = parser.parse_args()
    if min(options.rounds, options.games, options.jobs) < 1 or options.seed < 0:
        parser.error("--rounds, --games and --jobs must be above 0, and --seed at least 0")
    directory = options.work / f"seed-{options.seed}-games-{options.games}"
    last = train(directory, options.rounds, options.games, options.seed, options.jobs)
    if options.ship:
        options.ship.write_bytes(last.read_bytes())
    print(f"The weights are in {options.ship or last}.")


if __name__ == "__main__":
    main()
