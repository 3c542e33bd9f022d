"""How often a game stops for somebody other than the active player, in each prompt mode."""

from argparse import ArgumentParser, Namespace
from collections import Counter
from collections.abc import Callable
from random import Random
from typing import get_args

from benchmarks.postman import delivered, pinged
from bot.host import requests
from bot.host.change import Surroundings
from bot.host.decide import decide
from bot.host.duties import Wait
from bot.host.options import Options, Prompts
from bot.host.player import Player
from bot.host.requests import Asker, Request
from bot.host.table import Table
from engine import moves
from engine.advisor.player import advise
from engine.legal import legal_actions
from engine.pieces import DIFFICULTIES
from engine.world import ALL_CITIES, CITIES, COLORS, DISTANCE, members

Chooser = Callable[[Table, Wait], Request]


def add_options(parser: ArgumentParser) -> None:
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--hands", choices=("open", "private"), default="open")
    parser.add_argument("--computer", action="store_true", help="let the computer player make the choices")


def _treat_cubes(table: Table, wait: Wait) -> Request:
    """Treat here, or else drive toward the most cubes for the distance. Never part with an Event."""
    state = table.state
    if wait.duty == "window":
        return requests.Pass()
    if wait.duty == "discard":
        return requests.Play((moves.Discard(wait.seat, members(state.hands[wait.seat] & ALL_CITIES)[0]),))
    actions, here = legal_actions(state), state.pawns[wait.seat]
    if not actions:
        return requests.EndTurn(confirmed=True)
    if treats := [move for move in actions if isinstance(move, moves.Treat)]:
        return requests.Play((max(treats, key=lambda move: state.count(here, move.color)),))
    cubes = [max(state.count(city, color) for color in COLORS) for city in CITIES]
    goal = max(CITIES, key=lambda city: cubes[city] ** 2 / (DISTANCE[here][city] + 1))
    drives = [move for move in actions if isinstance(move, moves.Drive) and move.pawn == wait.seat]
    return requests.Play((min(drives, key=lambda move: DISTANCE[move.to][goal]),))


def _follow_the_computer(table: Table, wait: Wait) -> Request:
    if wait.duty == "consent":
        assert table.consent
        return requests.Answer(table.consent.number, yes=True)
    if chosen := advise(table.view(wait.seat))[0].moves:
        return requests.Play(chosen)
    return requests.Pass() if wait.duty == "window" else requests.EndTurn(confirmed=True)


def _play(seed: int, prompts: Prompts, options: Namespace) -> Counter[str]:
    """Any nine seeds in a row have every pairing of a difficulty with two, three or four people."""
    choose: Chooser = _follow_the_computer if options.computer else _treat_cubes
    players = [Player(user) for user in range(1, 3 + seed % 3)]
    table = Table(seed, 1, 1, Options(hands=options.hands, prompts=prompts), players, 0)
    setting = Surroundings(0, 0, Random(seed), {})
    difficulty = requests.Configure({"difficulty": list(DIFFICULTIES)[seed // 3 % 3]})
    change = decide(decide(table, Asker(1), difficulty, setting).table, Asker(1), requests.Begin(), setting)
    counts, stops = Counter[str](), set()
    while True:
        counts["pings"] += len(pinged(change))
        table = delivered(change)
        if table.status != "playing":
            break
        # Everyone who is asked about one position is asked at once, so they make one stop.
        for wait in table.waits:
            if wait.kind.blocks and wait.seat != table.state.active:
                stops.add((table.decision, table.consent and table.consent.number))
        wait = next((wait for wait in table.waits if wait.duty == "consent"), table.waits[0])
        change = decide(table, Asker(table.players[wait.seat].user), choose(table, wait), setting)
    counts.update(turns=table.turn, stops=len(stops), consents=sum(bool(asked) for _, asked in stops))
    return counts


def run(options: Namespace) -> dict[str, object]:
    totals = {
        mode.replace("-", "_"): sum(
            (_play(seed, mode, options) for seed in range(options.games)), Counter[str]()
        )
        for mode in get_args(Prompts)
    }

    def per_turn(name: str) -> dict[str, float]:
        return {mode: round(total[name] / total["turns"], 3) for mode, total in totals.items()}

    return {
        **per_turn("stops"),
        "pings_per_turn": per_turn("pings"),
        "consents_per_turn": per_turn("consents"),
        "turns": {mode: total["turns"] for mode, total in totals.items()},
        "games": options.games,
    }
