"""How many days a game by post takes, played through the real host by modeled people."""

from argparse import ArgumentParser, Namespace
from collections import Counter
from functools import partial
from math import sqrt
from multiprocessing import Pool
from statistics import fmean, stdev

from benchmarks.by_post.game import HABITS, play
from benchmarks.by_post.player import Mind
from bot.host.options import DAY

_COMPARED = (("quick", "every_pass"), ("prepared", "default"))


def add_options(parser: ArgumentParser) -> None:
    parser.add_argument("--games", type=int, default=60, help="deals, each played under every habit")
    parser.add_argument("--habits", nargs="+", choices=HABITS, default=list(HABITS), help="by default, all")
    parser.add_argument("--processes", type=int, help="by default, one for each core")


def _deal(habits: list[str], seed: int) -> dict[str, Counter[str]]:
    mind = Mind()
    return {name: play(seed, HABITS[name], mind) for name in habits}


def run(options: Namespace) -> dict[str, object]:
    with Pool(options.processes) as pool:
        deals = pool.map(partial(_deal, options.habits), range(options.games), chunksize=1)

    def figures(name: str) -> dict[str, float]:
        total = sum((deal[name] for deal in deals), Counter[str]())
        return {
            "days": round(total["seconds"] / DAY / len(deals), 2),
            "times_floor": round(total["seconds"] / total["floor"], 3),
            "pings_per_turn": round(total["pings"] / total["turns"], 2),
            "taps_per_turn": round(total["taps"] / total["turns"], 2),
            "won": total["won"],
            "events_played": total["events"],
            "share_prepared": round(total["prepared"] / total["turns"], 3),
            **{
                key: round(total[key] / total["turns"], 3)
                for key in sorted(total)
                if key.startswith("held_by")
            },
        }

    def gain(name: str, over: str) -> dict[str, float]:
        gains = [100 * (deal[name]["won"] - deal[over]["won"]) for deal in deals]
        margin = 1.96 * stdev(gains) / sqrt(len(gains)) if len(gains) > 1 else 100
        return {"points": round(fmean(gains), 1), "margin_95": round(margin, 1)}

    return {
        **{name: figures(name) for name in options.habits},
        **{"_minus_".join(pair): gain(*pair) for pair in _COMPARED if set(pair) <= set(options.habits)},
        "games": len(deals),
    }
