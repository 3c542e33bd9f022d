"""Whether the review can be trusted: the blunders that it names, its false alarms and its chances."""

import os
from argparse import ArgumentParser, Namespace
from collections import defaultdict
from multiprocessing import Pool
from random import Random
from time import process_time
from typing import Any, NamedTuple

from benchmarks.blunders import BLUNDERS
from benchmarks.wins import positive
from engine.advisor.review import Review, chance_after, review_turn
from engine.advisor.review.judge import is_decided
from engine.advisor.review.turns import PlayedTurn, turns_of
from engine.moves import Move
from engine.pieces import DIFFICULTIES
from engine.rules import apply
from engine.state import State
from tools.training.selfplay import dealt, self_play

PLANTED = 60
"""Games that are played again with a blunder. The chances need more games than the blunders do."""
BINS = 10

Forecast = tuple[float, bool]
"""A chance to win, and whether the game was won."""


class Trial(NamedTuple):
    kind: str
    found: bool
    untouched: int
    false_alarms: int
    seconds: float


def add_options(parser: ArgumentParser) -> None:
    parser.add_argument("--games", type=positive, default=198, help=f"the first {PLANTED} also get a blunder")
    parser.add_argument("--seed", type=int, default=0, help="chooses the deals; none was used for training")
    parser.add_argument("--jobs", type=positive, default=os.cpu_count(), help="processes")


def run(options: Namespace) -> dict[str, Any]:
    with Pool(options.jobs) as pool:
        games = pool.starmap(_game, [(number, options.seed) for number in range(options.games)], chunksize=1)
    forecasts = [forecast for each, _ in games for forecast in each]
    trials = [trial for _, trial in games if trial]
    by_kind = {kind: [t.found for t in trials if t.kind == kind] for kind in sorted({t.kind for t in trials})}
    untouched = sum(trial.untouched for trial in trials)
    return {
        "games": options.games,
        "blunders": len(trials),
        "blunders_found": _share(sum(trial.found for trial in trials), len(trials)),
        "found_by_kind": {kind: f"{sum(found)} of {len(found)}" for kind, found in by_kind.items()},
        "untouched_turns": untouched,
        "false_alarms": _share(sum(trial.false_alarms for trial in trials), untouched),
        "calibration_error": round(calibration_error(forecasts), 4),
        "bins": [
            {
                "turns": len(chances),
                "chance": _share(sum(chances), len(chances)),
                "won": _share(sum(won), len(won)),
            }
            for chances, won in (zip(*each, strict=True) for each in _binned(forecasts))
        ],
        "cpu_seconds_per_review": _share(sum(trial.seconds for trial in trials), len(trials)),
        "most_cpu_seconds": max((round(trial.seconds, 2) for trial in trials), default=None),
    }


def _share(part: float, whole: int) -> float | None:
    return round(part / whole, 4) if whole else None


def _binned(forecasts: list[Forecast]) -> list[list[Forecast]]:
    bins = defaultdict(list)
    for chance, won in forecasts:
        bins[min(int(chance * BINS), BINS - 1)].append((chance, won))
    return [bins[place] for place in sorted(bins)]


def calibration_error(forecasts: list[Forecast]) -> float:
    """How far each bin's mean chance is from its share of wins, averaged over all the forecasts."""
    return sum(abs(sum(chance - won for chance, won in each)) for each in _binned(forecasts)) / len(forecasts)


def _game(number: int, seed: int) -> tuple[list[Forecast], Trial | None]:
    start = dealt(number, list(DIFFICULTIES.values())[number // 3 % 3], f"review {seed}")
    turns = _played_out(start, [])
    planted = _planted(turns, Random(f"{seed} {number}")) if number < PLANTED else None
    if planted is None:
        return _forecasts(turns), None
    kind, place, opening = planted
    spoiled = _played_out(start, [move for turn in turns[:place] for move in turn.moves] + opening)
    began = process_time()
    review = Review(tuple(map(review_turn, spoiled)))
    seconds, bad = process_time() - began, review.turns[place]
    alarms = sum(turn.mistake is not None for turn in review.turns if turn is not bad)
    trial = Trial(kind, bad in review.turning_points, len(spoiled) - 1, alarms, seconds)
    return _forecasts(turns) + _forecasts(spoiled[place:]), trial


def _played_out(start: State, opening: list[Move]) -> list[PlayedTurn]:
    state = start
    for move in opening:
        state = apply(state, move)[0]
    return turns_of(start, opening + [move for move, _ in self_play(state)])


def _planted(turns: list[PlayedTurn], rng: Random) -> tuple[str, int, list[Move]] | None:
    """A kind of blunder that the game has room for, the place of its turn, and its moves."""
    chances = [
        [(blunder.__name__, place, moves) for place, turn in enumerate(turns) if (moves := blunder(turn))]
        for blunder in BLUNDERS
    ]
    return rng.choice(rng.choice(kinds)) if (kinds := list(filter(None, chances))) else None


def _forecasts(turns: list[PlayedTurn]) -> list[Forecast]:
    """Without the turns that ended the game for certain, which would flatter the figure."""
    won = turns[-1].states[-1].ending == "won"
    return [(chance_after(turn), won) for turn in turns if not is_decided(turn.states[turn.acted])]
