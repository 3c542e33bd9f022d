"""How many days a game by post takes, played through the real host by modeled people."""

from argparse import ArgumentParser, Namespace
from collections import Counter
from math import sqrt
from multiprocessing import Pool
from statistics import fmean, stdev

from benchmarks.by_post.game import HABITS, play
from benchmarks.by_post.player import Mind
from bot.host.options import DAY


def add_options(parser: ArgumentParser) -> None:
    parser.add_argument("--games", type=int, default=60, help="deals, each played under all three habits")
    parser.add_argument("--processes", type=int, help="by default, one for each core")


def _deal(seed: int) -> dict[str, Counter[str]]:
    mind = Mind()
    return {name: play(seed, habit, mind) for name, habit in HABITS.items()}


def run(options: Namespace) -> dict[str, object]:
    with Pool(options.processes) as pool:
        deals = pool.map(_deal, range(options.games), chunksize=1)

    def figures(name: str) -> dict[str, float]:
        total = sum((deal[name] for deal in deals), Counter[str]())
        return {
            "days": round(total["seconds"] / DAY / len(deals), 2),
            "times_floor": round(total["seconds"] / total["floor"], 3),
            "pings_per_turn": round(total["pings"] / total["turns"], 2),
            "taps_per_turn": round(total["taps"] / total["turns"], 2),
            "won": total["won"],
            "events_played": total["events"],
        }

    gains = [100 * (deal["quick"]["won"] - deal["every_pass"]["won"]) for deal in deals]
    margin = 1.96 * stdev(gains) / sqrt(len(gains)) if len(gains) > 1 else 100
    return {
        **{name: figures(name) for name in HABITS},
        "quick_minus_every_pass": {"points": round(fmean(gains), 1), "margin_95": round(margin, 1)},
        "games": len(deals),
    }
