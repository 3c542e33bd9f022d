"""Trains the computer player's network from nothing, by self-play.

Its members learn one after another, each from games of its own, and then all together. A round plays
a batch of games, while they learn from games of the rounds before. Run again, it goes on where it stopped.

Alone, a member plays with a narrow search that asks only itself. One turn in ten is played in another of its
thirty best ways, so that it also sees what it would not choose. Each draw and Infect step is compared with
sixteen imagined ones, which measures the cards' luck; that is taken off the result. The member learns from
the latest rounds by temporal differences, with its weights pulled toward zero.

Together, two members drawn by lot play each game with a wider search, and all learn toward the team's later
opinion. `schedule.py` has the sizes of both stages.
"""

import pickle
import shutil
from argparse import ArgumentParser
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import msgspec
import numpy as np

from tools.training import native
from tools.training.learning import Learner, learn, stored
from tools.training.schedule import TABLES, Round, alone, together

MEMBERS = 6
"""Each makes the player stronger, by less than the one before, and slower."""
PARTS = 16
"""The files of a round's games."""


def train(directory: Path, rounds: int, games: int, seed: int, jobs: int) -> Path:
    """The file of the weights. `rounds` is for each stage, `games` for each table and part of a round."""

    def stage(
        name: str, team: list[Learner], schedule: Callable[[int, int], Round], seed: int
    ) -> list[Learner]:
        plans = [schedule(number, rounds) for number in range(rounds)]
        return _stage(directory / name, team, plans, games, seed, jobs)

    team: list[Learner] = []
    for number in range(MEMBERS):
        print(f"Member {number + 1} of {MEMBERS}", flush=True)
        its_seed = seed * MEMBERS + number
        team += stage(str(number), [Learner(its_seed)], alone, its_seed)
    print("All together", flush=True)
    team = stage("together", team, together, 1 << 31 | seed)
    path = directory / "weights.json"
    members = [stored(learner.layers) for learner in team]
    _write(path, msgspec.json.encode(members).replace(b"],", b"],\n") + b"\n")
    return path


def _stage(
    directory: Path, team: list[Learner], plans: list[Round], games: int, seed: int, jobs: int
) -> list[Learner]:
    store, progress = directory / "games", directory / "progress.pickle"
    store.mkdir(parents=True, exist_ok=True)
    done, team = pickle.loads(progress.read_bytes()) if progress.exists() else (0, team)
    with ThreadPoolExecutor(jobs) as pool:
        for number, plan in enumerate(plans[done:], done):
            native.library(plan.playing)
            for file in store.iterdir():
                if int(file.stem) < plan.forgotten * PARTS:
                    file.unlink()
            members, parts = [each.layers for each in team], range(number * PARTS, (number + 1) * PARTS)
            learning = pool.submit(_learn, team, store, seed, number, plan)
            playing = [pool.submit(_play, members, store, seed, part, plan, games) for part in parts]
            won = np.mean([each.result() for each in playing])
            learning.result()
            _write(progress, pickle.dumps((number + 1, team)))
            print(f"Round {number + 1} of {len(plans)}: won {won:.1%}, luck aside", flush=True)
    shutil.rmtree(store)
    return team


def _play(members: list[native.Layers], store: Path, seed: int, part: int, plan: Round, games: int) -> float:
    """The share of its games that were won, with their luck taken off."""
    lots = np.random.default_rng([seed, part, 1]).choice(len(members), plan.playing, replace=False)
    tables = plan.tables * games
    rows = native.play([members[lot] for lot in lots], plan.width, plan.hunches, seed << 32 | part, tables)
    np.save(store / f"{part}.npy", rows)
    return 1 - float(rows["known"].sum()) / len(tables)


def _learn(team: list[Learner], store: Path, seed: int, number: int, plan: Round) -> None:
    if number:
        remembered = range(plan.forgotten * PARTS, number * PARTS)
        parts = np.random.default_rng([seed, number]).choice(remembered, plan.passes * PARTS)
        learn(team, np.concatenate([np.load(store / f"{part}.npy", "r") for part in parts]), plan.pace)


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
    parser.add_argument("--rounds", type=int, default=200, help="for each member, and for all together")
    parser.add_argument(
        "--games", type=int, default=384, help=f"in a member's round; a multiple of {PARTS * TABLES}"
    )
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--jobs", type=int, default=2)
    options = parser.parse_args()
    if min(options.rounds, options.games, options.jobs) < 1 or options.seed < 0:
        parser.error("--rounds, --games and --jobs must be above 0, and --seed at least 0")
    directory = options.work / f"seed-{options.seed}-rounds-{options.rounds}-games-{options.games}"
    games = -(-options.games // (PARTS * TABLES))
    last = train(directory, options.rounds, games, options.seed, options.jobs)
    if options.ship:
        options.ship.write_bytes(last.read_bytes())
    print(f"The weights are in {options.ship or last}.")


if __name__ == "__main__":
    main()
