"""How often computers in every seat win, at each difficulty."""

import os
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections import Counter
from functools import cache, partial
from math import sqrt
from multiprocessing import Pool
from pathlib import Path
from statistics import fmean, pstdev
from time import process_time
from typing import Any, NamedTuple

from msgspec.structs import replace

from engine.advisor.player.skill import EXPERT, Skill
from engine.moves import Draw, Move
from engine.pieces import DIFFICULTIES
from engine.record import BadRecord, replay, write_record
from engine.state import State
from tools.training.selfplay import dealt, self_play

IDEAS = ("lookahead",)
TIMES = "cpu-seconds.txt"
"""Beside the records, so that a resumed run still reports the CPU time of every game."""


class Game(NamedTuple):
    difficulty: str
    number: int
    without: str | None


class Result(NamedTuple):
    ending: str
    players: int
    turns: int
    seconds: float | None


def add_options(parser: ArgumentParser) -> None:
    parser.add_argument("--games", type=positive, default=200, help="at each difficulty")
    parser.add_argument("--seed", type=int, default=0, help="chooses the deals")
    parser.add_argument("--records", type=Path, metavar="DIR", help="keep each game here, and resume from it")
    parser.add_argument("--private", action="store_true", help="play with private hands")
    parser.add_argument("--difficulty", choices=DIFFICULTIES, help="only this one")
    parser.add_argument(
        "--players", type=int, choices=(2, 3, 4), help="only this many, on deals of their own"
    )
    parser.add_argument("--without", choices=IDEAS, help="leave one idea out, and report what it gains")
    parser.add_argument("--jobs", type=positive, default=os.cpu_count(), help="processes")


def positive(text: str) -> int:
    if not text.isdecimal() or not int(text):
        raise ArgumentTypeError(f"{text!r} is not a whole number above 0")
    return int(text)


def run(options: Namespace) -> dict[str, Any]:
    difficulties = [options.difficulty] if options.difficulty else list(DIFFICULTIES)
    if options.records:
        try:
            options.records.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise SystemExit(f"Cannot keep records in {options.records}: {error.strerror}.") from None
    results = _results(options, difficulties, options.without)
    figures: dict[str, Any] = {
        difficulty: _figures(results[place :: len(difficulties)])
        for place, difficulty in enumerate(difficulties)
    }
    if options.without:
        pairs = zip(_results(options, difficulties, None), results, strict=True)
        figures["gain"] = gain([(whole.ending == "won") - (less.ending == "won") for whole, less in pairs])
    return figures | {"cpu_seconds_per_turn": _cpu_per_turn(results)}


def _results(options: Namespace, difficulties: list[str], without: str | None) -> list[Result]:
    games = [Game(each, number, without) for number in range(options.games) for each in difficulties]
    with Pool(options.jobs) as pool:
        return pool.map(partial(_result, options), games, chunksize=1)


def _result(options: Namespace, game: Game) -> Result:
    table = f"-{options.players}-players" if options.players else ""
    start = dealt(
        game.number,
        DIFFICULTIES[game.difficulty],
        f"wins {options.seed}{table}",
        open_hands=not options.private,
        players=options.players,
    )
    variant = table + "-private" * options.private + (f"-without-{game.without}" if game.without else "")
    path = (
        options.records and options.records / f"{game.difficulty}{variant}-{options.seed}-{game.number}.json"
    )
    if path and (result := _recorded(path, start)):
        return result
    began = process_time()
    steps = list(self_play(start, _skill(game.without)))
    seconds, moves = process_time() - began, [move for move, _ in steps]
    if path:
        with (path.parent / TIMES).open("a") as times:
            times.write(f"{path.name} {seconds:.3f}\n")
        path.write_bytes(write_record(start, moves))
    return _outcome(moves, steps[-1][1], round(seconds, 3))


def _recorded(path: Path, start: State) -> Result | None:
    """The result of an earlier run, unless its record is missing, cut short or of another deal."""
    try:
        game = replay(path.read_bytes())
    except (FileNotFoundError, BadRecord):
        return None
    if game.refusal or not game.final.ending or game.start.player_deck != start.player_deck:
        return None
    times = path.parent / TIMES
    lines = times.read_text().splitlines() if times.exists() else []
    seconds = [float(line.split()[1]) for line in lines if line.startswith(f"{path.name} ")]
    return _outcome([move for move, _, _ in game.steps], game.final, seconds[-1] if seconds else None)


def _outcome(moves: list[Move], end: State, seconds: float | None) -> Result:
    return Result(str(end.ending), len(end.roles), moves.count(Draw()) + (end.ending == "won"), seconds)


@cache
def _skill(without: str | None) -> Skill:
    if without == "lookahead":
        return replace(EXPERT, turns=0)
    return EXPERT


def _figures(results: list[Result]) -> dict[str, Any]:
    endings = Counter(result.ending for result in results)
    wins = endings.pop("won", 0)
    tables = Counter(result.players for result in results)
    won = Counter(result.players for result in results if result.ending == "won")
    return {
        "games": len(results),
        "wins": wins,
        "win_rate": round(wins / len(results), 4),
        "interval_95": wilson(wins, len(results)),
        "cpu_seconds_per_turn": _cpu_per_turn(results),
        "win_rate_by_players": {players: round(won[players] / games, 4) for players, games in tables.items()},
        "losses": dict(endings.most_common()),
    }


def gain(differences: list[int]) -> dict[str, float]:
    """From paired games: 1 where only the whole player won, and -1 where only the lesser one did."""
    return {
        "won_only_with": differences.count(1),
        "won_only_without": differences.count(-1),
        "points": round(100 * fmean(differences), 1),
        "margin_95": round(196 * pstdev(differences) / sqrt(len(differences)), 1),
    }


def wilson(wins: int, games: int) -> tuple[float, float]:
    """The 95% score interval of a win rate."""
    z = 1.96
    middle = (wins + z * z / 2) / (games + z * z)
    half = z * sqrt(wins * (games - wins) / games + z * z / 4) / (games + z * z)
    return round(max(middle - half, 0.0), 4), round(middle + half, 4)


def _cpu_per_turn(results: list[Result]) -> float | None:
    """All the thinking of all the seats, windows and discards included."""
    timed = [(result.seconds, result.turns) for result in results if result.seconds is not None]
    return (
        round(sum(seconds for seconds, _ in timed) / sum(turns for _, turns in timed), 4) if timed else None
    )
