"""How long the computer thinks where it searches hardest: in made-up turns near a loss or the last cure."""

from argparse import ArgumentParser, Namespace
from statistics import median, quantiles
from time import process_time
from typing import Any

from engine.advisor.player import advise, core
from engine.view import view
from tools.tight_turns import tight_turn


def add_options(parser: ArgumentParser) -> None:
    parser.add_argument("--turns", type=int, default=20_000, help="every other one has one cure left")
    parser.add_argument("--seed", type=int, default=100_000, help="of the first turn")


def run(options: Namespace) -> dict[str, Any]:
    core.load()
    times = {}
    for seed in range(options.seed, options.seed + max(options.turns, 2)):
        state = tight_turn(seed, 4, last_cure=bool(seed % 2))
        began = process_time()
        advise(view(state, 0), computers=frozenset(state.seats))
        times[seed] = 1000 * (process_time() - began)
    return {
        "median_milliseconds": round(median(times.values()), 1),
        "p99_milliseconds": round(quantiles(times.values(), n=100, method="inclusive")[-1], 1),
        "most_milliseconds": round(max(times.values())),
        "slowest_seed": max(times, key=times.__getitem__),
    }
