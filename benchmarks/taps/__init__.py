"""The fewest taps in which a person can play the computer's turns, and the words of the table message."""

import asyncio
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from itertools import product
from math import ceil
from multiprocessing import Pool
from pathlib import Path
from pkgutil import resolve_name
from statistics import fmean, median
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from benchmarks.taps.games import Measured

HANDS = ("open", "private")


def add_options(parser: ArgumentParser) -> None:
    parser.add_argument("--games", type=int, default=6, help="deals, each with open and with private hands")
    parser.add_argument("--seed", type=int, default=0, help="of the first deal")
    parser.add_argument("--worst", type=int, default=0, metavar="N", help="show the N longest turns of each")
    parser.add_argument("--code", type=Path, metavar="PATH", help="measure the bot in another checkout")
    parser.add_argument("--processes", type=int, help="by default, one for each core")


def _game(code: Path | None, seed: int, hands: str, web: bool) -> "list[Measured]":
    if code:
        sys.path.insert(0, str(code.resolve()))
    from benchmarks.taps.games import measure  # Only now is it settled which `bot` that imports.

    search = resolve_name("benchmarks.taps.web:WebSearch" if web else "benchmarks.taps.search:Search")
    return asyncio.run(measure(seed, hands, search))


def _figures(taps: Sequence[int], words: Sequence[int]) -> dict[str, float]:
    return {
        "turns": len(taps),
        "taps_median": median(taps),
        "taps_90th": sorted(taps)[ceil(0.9 * len(taps)) - 1],
        "taps_most": max(taps),
        "taps_mean": round(fmean(taps), 2),
        **({"words_median": median(words), "words_most": max(words)} if words else {}),
    }


def run(options: Namespace) -> dict[str, object]:
    if options.code and not (options.code / "bot" / "app.py").is_file():
        sys.exit(f"{options.code} is not a checkout of the bot.")
    if options.games < 1:
        sys.exit("--games must be at least 1.")
    figures: dict[str, object] = {}
    seeds = range(options.seed, options.seed + options.games)
    with Pool(options.processes) as pool:
        for web, hands in product([False] if options.code else [False, True], HANDS):
            games = pool.starmap(_game, [(options.code, seed, hands, web) for seed in seeds], 1)
            turns = sorted((turn for game in games for turn in game), key=lambda turn: -turn[0])
            for _, _, story in turns[: options.worst]:
                print(story, file=sys.stderr)
            words = [] if web else [n for turn in turns for n in turn[1]]
            figures[f"web, {hands}" if web else hands] = _figures([turn[0] for turn in turns], words)
    return figures
