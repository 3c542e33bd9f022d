"""A pass that lasts for the game, until a danger, an Epidemic or a new Event wakes it."""

from bot.host import requests as r
from tests.bot.host.table_driver import B, C, sitting

GRANT = "Government Grant"
QUIET = ["Paris", "London", "Essen", "Milan", "Madrid", "Lima"]


def test_it_outlasts_turns_and_leaves_no_line_in_the_log():
    game = sitting([], [], [GRANT], draws=QUIET)
    game.end_turn()
    game.do(C, r.Pass("matters"))
    for _ in range(3):
        game.end_turn()
    assert (game.table.turn, game.remarks) == (5, [])


def test_an_epidemic_wakes_it():
    game = sitting([], [], [GRANT], draws=["Epidemic"], infection_discard=["Paris"])
    game.do(C, r.Pass("matters"))
    game.end_turn()
    assert (game.state.phase, game.asked) == ("infect", [2])


def test_a_new_event_wakes_one_that_was_given_with_end_turn():
    game = sitting([GRANT], [], draws=["Airlift"])
    game.end_turn("matters")
    assert (game.state.phase, game.asked) == ("infect", [0])


def test_a_loss_that_the_event_could_avert_wakes_it_once():
    game = sitting([], ["Forecast"], outbreaks=7, cubes={"Lima": 3}, infections=["Tokyo", "Osaka"])
    game.do(B, r.Pass("matters"))
    game.end_turn()
    assert (game.state.phase, game.asked) == ("infect", [1])
    game.do(B, r.Pass("matters"))
    assert game.table.turn == 2
