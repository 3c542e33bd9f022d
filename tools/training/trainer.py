"""Trains the computer player's network from nothing, by self-play.

Its members learn one after another, each from games of its own. A round plays a batch of games, while the
member learns from games of the rounds before. Run again, it goes on where it stopped.
"""

import pickle
import shutil
from argparse import ArgumentParser
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import msgspec
import numpy as np

from engine.advisor.player.network.layers import Member
from tools.training import native
from tools.training.learning import Learner, stored

MEMBERS = 6
"""Each makes the player stronger, by less than the one before, and slower."""
SHARES = {(4, 6): 7, (3, 6): 4, (2, 6): 3, (4, 5): 3, (3, 5): 2, (2, 5): 1, (4, 4): 2, (3, 4): 1, (2, 4): 1}
"""By players and Epidemics. Hard games teach most."""
TABLES = tuple(Counter(SHARES).elements())
EASY_TABLES = ((2, 4), (3, 4), (4, 4)) * 8
EASY_ROUNDS = 6
"""A network learns nothing from games that it always loses."""
HUNCH_ROUNDS = 20
"""For the same reason, its first games follow a few hunches too, less in each round."""
PARTS = 16
"""The files of a round's games."""
WIDTH = 10
"""Of the search that plays them."""
MEMORY = 120
"""The most rounds whose games are kept."""
PASSES = 5
"""How often a game is learned from, on average."""
RATE = 1.2e-3
"""In the first round. It falls evenly."""
FIRST_DECAY, LAST_DECAY = 7e-4, 1e-4
"""The pull of the weights toward zero. Games never correct a prejudice against moves that are not made."""


def train(directory: Path, rounds: int, games: int, seed: int, jobs: int) -> Path:
    """The file of the weights. `rounds` is for each member, `games` for each table and part of a round."""
    members = []
    for number in range(MEMBERS):
        print(f"Member {number + 1} of {MEMBERS}", flush=True)
        members.append(_member(directory / str(number), rounds, games, seed * MEMBERS + number, jobs))
    path = directory / "weights.json"
    _write(path, msgspec.json.encode(members).replace(b"],", b"],\n") + b"\n")
    return path


def _member(directory: Path, rounds: int, games: int, seed: int, jobs: int) -> Member:
    store, progress = directory / "games", directory / "progress.pickle"
    store.mkdir(parents=True, exist_ok=True)
    done, learner = pickle.loads(progress.read_bytes()) if progress.exists() else (0, Learner(seed))
    native.library()
    with ThreadPoolExecutor(jobs) as pool:
        for number in range(done, rounds):
            layers, parts = learner.layers, range(number * PARTS, (number + 1) * PARTS)
            learning = pool.submit(_learn, learner, store, seed, number, number / rounds)
            playing = [pool.submit(_play, layers, store, seed, part, games) for part in parts]
            won = np.mean([each.result() for each in playing])
            learning.result()
            _write(progress, pickle.dumps((number + 1, learner)))
            for file in store.iterdir():
                if int(file.stem) < _remembered(number + 1).start:
                    file.unlink()
            print(f"Round {number + 1} of {rounds}: won {won:.1%}, luck aside", flush=True)
    shutil.rmtree(store)
    return stored(learner.layers)


def _play(layers: list[native.Array], store: Path, seed: int, part: int, games: int) -> float:
    """The share of its games that were won, with their luck taken off."""
    number = part // PARTS
    tables = (EASY_TABLES if number < EASY_ROUNDS else TABLES) * games
    rows = native.play(layers, WIDTH, max(1 - number / HUNCH_ROUNDS, 0), seed << 32 | part, tables)
    np.save(store / f"{part}.npy", rows)
    return 1 - float(rows["known"].sum()) / len(tables)


def _learn(learner: Learner, store: Path, seed: int, number: int, progress: float) -> None:
    if number:
        parts = np.random.default_rng([seed, number]).choice(_remembered(number), PASSES * PARTS)
        rows = np.concatenate([np.load(store / f"{part}.npy", "r") for part in parts])
        learner.learn(rows, RATE * (1 - progress), FIRST_DECAY * (LAST_DECAY / FIRST_DECAY) ** progress)


def _remembered(number: int) -> range:
    """The parts that a round learns from. Early games show a way to play that it has outgrown."""
    return range(max(number * 2 // 5, number - MEMORY) * PARTS, number * PARTS)


def _write(path: Path, data: bytes) -> None:
    """Whole or not at all."""
    partial_file = path.with_suffix(".partial")
    partial_file.write_bytes(data)
    partial_file.replace(path)


def main() -> None:
    parser = ArgumentParser(prog="python -m tools.training.trainer", description=__doc__)
    parser.add_argument(
        "--work", type=Path, default=Path(".training"), help="keeps the games and the progress"
    )
    parser.add_argument("--ship", type=Path, metavar="FILE", help="also copy the last weights over this file")
    parser.add_argument("--rounds", type=int, default=200, help="for each member")
    parser.add_argument(
        "--games", type=int, default=384, help=f"in a round; a multiple of {PARTS * len(TABLES)}"
    )
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--jobs", type=int, default=2)
    options = parser.parse_args()
    if min(options.rounds, options.games, options.jobs) < 1 or options.seed < 0:
        parser.error("--rounds, --games and --jobs must be above 0, and --seed at least 0")
    directory = options.work / f"seed-{options.seed}-rounds-{options.rounds}-games-{options.games}"
    games = -(-options.games // (PARTS * len(TABLES)))
    last = train(directory, options.rounds, games, options.seed, options.jobs)
    if options.ship:
        options.ship.write_bytes(last.read_bytes())
    print(f"The weights are in {options.ship or last}.")


if __name__ == "__main__":
    main()
