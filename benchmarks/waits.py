"""How often a game stops for somebody other than the active player, in each prompt mode."""

from argparse import ArgumentParser, Namespace
from collections import Counter
from random import Random
from typing import get_args

from benchmarks.instant_delivery import delivered, pinged
from benchmarks.players.scripted import computer, cube_chaser
from bot.host import requests
from bot.host.change import Surroundings
from bot.host.decide import decide
from bot.host.options import Options, Prompts
from bot.host.player import Player
from bot.host.requests import Asker
from bot.host.table import Table
from engine.pieces import DIFFICULTIES


def add_options(parser: ArgumentParser) -> None:
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--hands", choices=("open", "private"), default="open")
    parser.add_argument("--computer", action="store_true", help="let the computer player make the choices")


def _play(seed: int, prompts: Prompts, options: Namespace) -> Counter[str]:
    """Any nine seeds in a row have every pairing of a difficulty with two, three or four people."""
    choose = computer if options.computer else cube_chaser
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
        asker = Asker(table.players[wait.seat].user, spends_anyway=True)
        change = decide(table, asker, choose(table, wait), setting)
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
