"""Nobody new is seated without their own yes."""

import pytest

from bot.host import requests as r
from bot.host.clocks import is_thinking
from bot.host.options import DAY, HOUR
from bot.host.player import Player
from engine import moves
from tests.bot.host.table_driver import COMPUTER, NIGHT, STRANGER, A, B, C, D, drive, sitting
from tests.positions import c

YES, NO, TAKE_BACK = r.AnswerSeatOffer(True), r.AnswerSeatOffer(False), r.TakeBackSeatOffer()


@pytest.fixture
def game():
    game = sitting(["Paris"], [], [], open_hands=False)
    game.do(A, r.Leave(D))
    return game


@pytest.mark.parametrize("yes", [YES, r.Join(), drive("Miami")])
def test_the_seat_and_its_hand_go_with_the_yes(game, yes):
    assert (game.told, game.table.view_for(D).hands) == ([("table", 0, (D,))], (0, 0, 0))
    game.refused(STRANGER, YES, "No seat is on offer to you")
    game.do(D, yes)
    assert game.table.players[0] == Player(D)
    assert ("hand", D, ()) in game.told


def test_silence_and_a_refused_move_are_no_yes_and_show_no_card(game):
    game.idle(5 * DAY)
    game.refused(D, moves.DirectFlight(0, c("Lima")), "stay private until you take it")
    game.refused(D, r.Pause(), "no seat")
    game.do(A, drive("Miami"))
    assert (game.table.people, game.table.offered_to(D)) == ([A, B, C], [0])


@pytest.mark.parametrize(
    ("user", "ending"), [(D, NO), (D, r.Leave()), (D, r.Forget()), (A, TAKE_BACK), (A, r.Join())]
)
def test_an_offer_is_declined_or_taken_back(game, user, ending):
    game.do(user, ending)
    assert (game.table.players[0], game.told) == (Player(A), [("refresh", 0, ())])
    game.refused(D, YES, "No seat is on offer")


def test_only_its_player_changes_the_offer_of_a_seat_until_they_are_overdue(game):
    game.refused(B, TAKE_BACK, "Only the Scientist's player")
    game.refused(A, r.Leave(D), "already on offer")
    game.do(A, r.Leave(STRANGER))
    assert game.pinged == {STRANGER}
    game.idle(3 * DAY)
    game.refused(B, r.Replace(0, D), "already on offer")
    game.do(B, TAKE_BACK)
    game.refused(B, TAKE_BACK, "any more")


@pytest.mark.parametrize("sign_of_life", [drive("Miami"), r.StateGoal("Win"), r.Appear()])
def test_an_absent_player_who_comes_back_before_the_yes_keeps_the_seat(sign_of_life):
    game = sitting([], [])
    game.idle(3 * DAY)
    game.do(B, r.Replace(0, D))
    game.do(A, sign_of_life)
    game.refused(D, YES, "No seat is on offer")


def test_an_offer_ends_when_its_person_leaves_the_server_or_the_game_is_shelved(game):
    game.do(None, r.Departures(), in_server={D: False})
    game.refused(A, r.Leave(D), "not in this server", in_server={D: False})
    game.do(A, r.Leave(STRANGER))
    game.idle(30 * DAY)
    assert (game.table.status, game.table.known) == ("shelved", [A, B, C])


def test_an_offer_calls_after_quiet_hours_and_also_in_a_pause():
    game = sitting([], [])
    game.prefer(D, quiet=NIGHT)
    game.do(A, r.Pause())
    game.idle(11 * HOUR)
    game.do(A, r.Leave(D))
    assert game.pinged == set()
    assert [(time, notice.ping) for time, notice in game.idle(DAY) if notice.ping] == [(20 * HOUR, (D,))]


def test_a_computer_plays_on_and_does_not_answer_for_whoever_is_offered_its_seat():
    game = sitting([], [], users=(COMPUTER, B))
    game.do(B, r.Replace(0, D))
    thoughts = {wait.duty: is_thinking(game.table, wait) for wait in game.table.waits}
    assert thoughts == {"turn": True, "seat-offer": False}
