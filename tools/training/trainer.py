"""Trains the computer player's network from nothing, by self-play. Run again, it goes on where it stopped.

In each round the player that ships, with a narrow search, plays a batch of games. Then the network's members
learn from the games of the latest rounds.
"""

import pickle
from argparse import ArgumentParser
from collections import Counter
from functools import partial
from multiprocessing import Pool
from pathlib import Path
from typing import Any

import numpy as np

from engine.advisor.player.core.network import FIRST, SHIPPED, network
from engine.advisor.player.core.terms import MOST_UNITS
from engine.advisor.player.skill import Skill
from tools.training.learning import Learner, Pace, learn, stored
from tools.training.lessons import Lesson
from tools.training.selfplay import dealt

EASY = [(2, 4), (3, 4), (4, 4)]
"""A table is a number of players and of Epidemics."""
MIX = {(4, 6): 6, (3, 6): 4, (2, 6): 3, (4, 5): 3, (3, 5): 2, (2, 5): 2, (4, 4): 2, (3, 4): 1, (2, 4): 1}
HARD = list(Counter(MIX).elements())
"""Hard games teach most."""
EASY_ROUNDS = 20
CREDIT = 0.2
"""A network learns nothing from games that it always loses. So in the easy rounds, less in each, every cure
counts as this share of a win."""
FIRST_DECAY, LAST_DECAY = 7e-4, 2e-4
"""Strong at first, since a player's games never correct its prejudice against moves that it does not make."""
PASSES = 8
"""How often a game is learned from, on average."""
PARTS = 4
"""The files of a round's games."""


def train(directory: Path, rounds: int, games: int, members: int, seed: int, jobs: int) -> Path:
    """The file of the weights. `games` is for each part of a round."""
    store, progress = directory / "games", directory / "progress.pickle"
    store.mkdir(parents=True, exist_ok=True)
    fresh = 0, [Learner([seed, member]) for member in range(members)]
    done, team = pickle.loads(progress.read_bytes()) if progress.exists() else fresh
    with Pool(jobs) as pool:
        for number in range(done, rounds):
            stop, share = (number + 1) * PARTS, number / rounds
            won = pool.map(partial(_play, stored(team), store, seed, games), range(stop - PARTS, stop))
            first = number // 2 * PARTS  # Earlier games show a way to play that has been outgrown.
            parts = np.random.default_rng([seed, number]).choice(range(first, stop), PASSES * PARTS)
            pace = Pace(1.2e-3 * (1 - share), FIRST_DECAY * (LAST_DECAY / FIRST_DECAY) ** share, 1024, 300)
            learn(team, np.concatenate([np.load(store / f"{part}.npy") for part in parts]), pace)
            (directory / "partial").write_bytes(pickle.dumps((number + 1, team)))
            (directory / "partial").replace(progress)
            for file in store.iterdir():
                if int(file.stem) < first or number + 1 == rounds:
                    file.unlink()
            print(f"Round {number + 1} of {rounds}: scored {np.mean(won):.1%}, luck aside", flush=True)
    np.savez_compressed(directory / SHIPPED.name, **stored(team))
    return directory / SHIPPED.name


def _play(layers: dict[str, Any], store: Path, seed: int, games: int, part: int) -> float:
    """The share of its games that were won, with their luck taken off."""
    skill = Skill(network(layers), width=6, finalists=1, samples=4, turns=0, guesses=2)
    early = max(1 - part // PARTS / EASY_ROUNDS, 0)
    tables, lessons = EASY if early else HARD, []
    for number in range(part * games, (part + 1) * games):
        players, epidemics = tables[number % len(tables)]
        start = dealt(number, epidemics, f"training {seed}", players=players)
        lessons.append(Lesson(start, skill).play(CREDIT * early))
    np.save(store / f"{part}.npy", rows := np.concatenate(lessons))
    return 1 - float(rows["known"].sum()) / games


def main() -> None:
    parser = ArgumentParser(prog="python -m tools.training.trainer", description=__doc__)
    parser.add_argument(
        "--work", type=Path, default=Path(".training"), help="keeps the games and the progress"
    )
    parser.add_argument("--ship", action="store_true", help="replace the shipped weights")
    parser.add_argument("--rounds", type=int, default=160)
    parser.add_argument("--games", type=int, default=96, help=f"in a round; a multiple of {PARTS}")
    parser.add_argument("--members", type=int, default=3, choices=range(1, MOST_UNITS // FIRST + 1))
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--jobs", type=int, default=2)
    options = parser.parse_args()
    if min(options.rounds, options.games, options.jobs) < 1 or options.seed < 0:
        parser.error("--rounds, --games and --jobs must be above 0, and --seed at least 0")
    name = f"seed-{options.seed}-rounds-{options.rounds}-games-{options.games}-members-{options.members}"
    games = -(-options.games // PARTS)
    made = train(options.work / name, options.rounds, games, options.members, options.seed, options.jobs)
    if options.ship:
        SHIPPED.write_bytes(made.read_bytes())
    print(f"The weights are in {SHIPPED if options.ship else made}.")


if __name__ == "__main__":
    main()
