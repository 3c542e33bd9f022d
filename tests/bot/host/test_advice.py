"""Suggestions, and advice by invitation."""

from bot.host import requests as r
from bot.host.talk import GOAL_LIMIT
from engine import moves
from tests.bot.host.table_driver import COMPUTER, STRANGER, A, B, C, drive, sitting
from tests.positions import c

INVITATION = {"advice": "by-invitation"}


def suggest(game, user, *steps):
    game.do(user, r.Suggest(steps))
    return r.Adopt(game.table.this_turn.suggestions[-1].number)


def test_a_suggestion_is_adopted_in_one_tap_by_the_active_player():
    game = sitting([], [], [])
    adopt = suggest(game, B, drive("Miami"), drive("Bogota"))
    assert (game.told[0][0], game.pinged) == ("table", set())
    game.refused(C, adopt, "Scientist's turn")
    game.do(A, adopt)
    assert game.state.pawns[0] == c("Bogota")
    game.refused(A, adopt, "no longer")


def test_a_suggestion_is_checked_when_it_is_made_and_again_when_adopted():
    game = sitting([], ["Forecast"])
    game.refused(B, r.Suggest((drive("Miami"), drive("Tokyo"))), "Step 2")
    game.refused(B, r.Suggest((moves.Forecast(1),)), "active player")
    game.refused(STRANGER, r.Suggest((drive("Miami"),)), "no seat")
    adopt = suggest(game, B, drive("Miami"))
    game.do(A, drive("Chicago"))
    game.refused(A, adopt, "position has changed")


def test_an_author_has_agreed_for_all_their_seats_and_for_nobody_else():
    game = sitting(
        [], [], [], [], users=(A, B, B, C), roles=["Dispatcher", "Medic", "Scientist", "Researcher"]
    )
    game.do(A, suggest(game, B, drive("Miami", 1), drive("Miami", 2), drive("Miami", 3)))
    assert game.waits == [(3, "consent")]


def test_a_suggestion_leaves_with_its_author():
    game = sitting([], ["Paris"])
    adopt = suggest(game, B, moves.Take(c("Paris"), 1))
    game.do(B, r.Leave(C))
    game.do(C, r.Join())
    game.refused(A, adopt, "no longer")


def test_a_suggestion_may_guess_at_private_cards():
    blues = ["Paris", "London", "Essen", "Milan"]
    game = sitting(blues, [], open_hands=False)
    game.refused(A, suggest(game, B, moves.DirectFlight(0, c("Lima"))), "Lima")
    game.do(A, suggest(game, B, moves.Cure(tuple(map(c, ["Madrid", "Chicago", "Montreal", "Paris"])))))
    assert (game.state.is_cured(0), game.state.hands[0]) == (True, 0)


def test_a_goal_comes_before_each_turns_first_action():
    game = sitting([], ["One Quiet Night"], options=INVITATION)
    game.refused(A, drive("Miami"), "state your goal")
    game.do(B, moves.OneQuietNight(1))
    game.refused(B, r.StateGoal("Mine"), "Scientist's turn")
    for text in (" \n", "x" * (GOAL_LIMIT + 1)):
        game.refused(A, r.StateGoal(text), f"1 to {GOAL_LIMIT} characters")
    game.do(A, r.StateGoal(" Go\nsouth "))
    assert game.table.this_turn.goal == "Go south"
    game.do(A, drive("Miami"))
    game.end_turn()
    game.refused(B, drive("Miami", 1), "state your goal")


def test_suggestions_are_held_unseen_until_advice_is_asked_for():
    game = sitting([], [], options=INVITATION)
    game.do(A, r.StateGoal("Go south"))
    adopt = suggest(game, B, drive("Miami"))
    assert (game.told, game.table.shown_suggestions) == ([], [])
    game.refused(A, adopt, "no longer")
    game.refused(B, r.InviteAdvice(), "Scientist's turn")
    game.do(A, r.InviteAdvice())
    game.do(A, adopt)
    game.end_turn()
    assert not game.table.this_turn.advice_invited


def test_a_computer_needs_no_goal_and_takes_no_advice():
    game = sitting([], [], users=(COMPUTER, B), options=INVITATION)
    game.refused(B, r.Suggest((drive("Miami"),)), "only while its plan waits")
    game.do(None, drive("Miami"), computer=0)
    assert game.state.actions_left == 3
