"""The crash benchmark's judge knows every board that an honest game shows."""

from random import Random

from benchmarks.game_checks import possible_boards
from benchmarks.instant_delivery import delivered
from bot.host import requests
from bot.host.change import Surroundings
from bot.host.decide import decide
from bot.host.options import Options
from bot.host.player import Player
from bot.host.table import Table
from bot.runtime.computer_requests import plainest
from engine.record import replay, write_record
from render.position import alt_text


def idle_game(seed):
    """The record and the boards of a person and a computer who only end turns, pass and discard."""
    table = Table(seed, 1, 1, Options(hands="private"), [Player(1), Player(computer=True)], 0)
    around, asker, request = Surroundings(0, 0, Random(seed), {}), requests.Asker(1), requests.Begin()
    made, boards = [], set()
    while True:
        table = delivered(change := decide(table, asker, request, around))
        made += [entry.move for entry in change.entries if entry.move]
        boards.add(alt_text(table.view()))
        if table.status == "finished":
            return replay(write_record(table.start, made)), boards
        wait = table.waits[0]
        asker = requests.Asker(computer=1) if wait.seat else requests.Asker(1)
        request = plainest(table, wait)


def test_with_private_hands_a_computers_resilient_population_names_the_stop_before_intensify():
    named = 0
    for record, boards in map(idle_game, range(20)):
        assert boards <= set(possible_boards(record, private=True, people=1))
        named += not boards <= set(possible_boards(record, private=True, people=2))
    assert named, "no game showed a board that depends on the computer's cards"
