"""The computer player beside that of another checkout: CPU time on the same positions, memory, and wins."""

import json
import os
import resource
import subprocess
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterable
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter, process_time
from typing import Any

HERE = Path(__file__).parents[1]
FIRST_MOVE = """
from engine.advisor.player import advise
from engine.view import view
from tools.training.selfplay import dealt
state = dealt(0, 5, "speed")
advise(view(state, state.active))
"""


def add_options(parser: ArgumentParser) -> None:
    parser.add_argument("--code", type=Path, metavar="PATH", required=True, help="the other checkout")
    parser.add_argument("--games", type=int, default=9, help="whose positions are timed")
    parser.add_argument("--deals", type=int, default=0, help="at each difficulty, that both play for wins")
    parser.add_argument("--seed", type=int, default=28, help="chooses the deals")
    parser.add_argument("--records", type=Path, metavar="DIR", help="keep those games here, and resume")


def run(options: Namespace) -> dict[str, Any]:
    if not (options.code / "engine" / "advisor" / "player").is_dir():
        sys.exit(f"{options.code} is not a checkout of the bot.")
    if min(options.games, options.deals) < 0:
        sys.exit("--games and --deals must be at least 0.")
    figures = _speed(options) if options.games else {}
    if options.deals:
        with TemporaryDirectory() as spare:
            figures["wins"] = _wins(options, (options.records or Path(spare)).resolve())
    return figures


def _speed(options: Namespace) -> dict[str, Any]:
    records = _apart(_played, options.games, options.seed)
    other, this = (_apart(_timed, code.resolve(), records) for code in (options.code, HERE))
    figures: dict[str, Any] = {
        name: {"other": other[name], "this": this[name], "times": round(other[name] / this[name], 1)}
        for name in this
    }
    with TemporaryDirectory() as empty:
        for name in ("first_start_seconds", "later_start_seconds"):
            began, settings = perf_counter(), os.environ | {"XDG_CACHE_HOME": empty}
            subprocess.run([sys.executable, "-c", FIRST_MOVE], cwd=HERE, env=settings, check=True)
            figures[name] = round(perf_counter() - began, 1)
    return figures


def _apart(function: Callable[..., Any], *arguments: object) -> Any:
    """In a new process, which has imported no engine yet."""
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(function, *arguments).result()


def _played(games: int, seed: int) -> list[bytes]:
    from engine.record import write_record
    from tools.training.selfplay import dealt, self_play

    starts = [dealt(number, 4 + number // 3 % 3, f"speed {seed}") for number in range(games)]
    return [write_record(start, [move for move, _ in self_play(start)]) for start in starts]


def _timed(code: Path, records: list[bytes]) -> dict[str, float]:
    """A turn is all that the seats are asked in it: its plan, its discards and its windows."""
    sys.path.insert(0, str(code))
    from engine.advisor.player import advise
    from engine.advisor.player.all_seats import deciders
    from engine.advisor.review import review_turn
    from engine.advisor.review.turns import turns_of
    from engine.record import replay
    from engine.view import view

    games = [turns_of(game.start, [step[0] for step in game.steps]) for game in map(replay, records)]
    turns = [turn for game in games for turn in game]
    openings = [view(turn.states[0], turn.states[0].active) for turn in turns]
    pauses = [state for turn in turns for state in turn.states[1:-1] if state.phase != "actions"]
    questions = [*openings, *(view(state, seat) for state in pauses for seat in deciders(state))]
    advise(openings[0])  # It loads the player.

    def seconds(work: Iterable[object]) -> float:
        began = process_time()
        for _ in work:
            pass
        return process_time() - began

    seats = seconds(advise(seen, computers=frozenset(seen.seats)) for seen in questions)
    return {
        "turn_milliseconds": round(1000 * seats / len(turns), 1),
        "hint_milliseconds": round(1000 * seconds(advise(seen, 3) for seen in openings) / len(turns), 1),
        "review_milliseconds": round(1000 * seconds(map(review_turn, turns)) / len(games)),
        "peak_megabytes": resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024,
    }


def _wins(options: Namespace, folder: Path) -> dict[str, Any]:
    from benchmarks.wins import gain
    from engine.pieces import DIFFICULTIES
    from engine.record import replay

    figures, won = {}, {}
    games = [
        f"{each}-{options.seed}-{number}.json" for each in DIFFICULTIES for number in range(options.deals)
    ]
    for name, code in (("other", options.code), ("this", HERE)):
        words = "--games", options.deals, "--seed", options.seed, "--records", folder / name
        command = [sys.executable, "-m", "benchmarks", "wins", "--json", *map(str, words)]
        figures[name] = json.loads(subprocess.check_output(command, cwd=code))
        won[name] = [replay((folder / name / game).read_bytes()).final.ending == "won" for game in games]
    return figures | {
        "gain": gain([this - other for this, other in zip(won["this"], won["other"], strict=True)])
    }
