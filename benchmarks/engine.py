"""How fast the rules run, by CPU time, so that other work on the machine does not count."""

from argparse import Namespace
from collections.abc import Callable
from pathlib import Path
from random import Random
from time import process_time

import msgspec

from engine.deal import deal
from engine.legal import legal_moves
from engine.pieces import Role
from engine.record import Replay, replay
from engine.rules import apply

GAMES = Path(__file__).parents[1] / "tests" / "fixtures" / "games.jsonl"
SECONDS = 2.0


class _Case(msgspec.Struct):
    record: msgspec.Raw


def _play_recorded(games: list[Replay]) -> int:
    for game in games:
        state = game.start
        for move, _, _ in game.steps:
            state, _ = apply(state, move)
    return sum(len(game.steps) for game in games)


def _play_at_random(rng: Random) -> int:
    """One game from its deal, with every legal move listed at every step."""
    state = deal(rng.sample(list(Role), rng.randint(2, 4)), rng.randint(4, 6), rng)
    count = 0
    while state.ending is None:
        state, _ = apply(state, rng.choice(legal_moves(state)))
        count += 1
    return count


def _per_second(play: Callable[[], int]) -> int:
    count, began = 0, process_time()
    while (spent := process_time() - began) < SECONDS:
        count += play()
    return round(count / spent)


def run(_: Namespace) -> dict[str, int]:
    cases = msgspec.json.Decoder(_Case).decode_lines(GAMES.read_bytes())
    games, rng = [replay(bytes(case.record)) for case in cases], Random(0)
    return {
        "moves_per_second": _per_second(lambda: _play_recorded(games)),
        "random_moves_per_second": _per_second(lambda: _play_at_random(rng)),
    }
