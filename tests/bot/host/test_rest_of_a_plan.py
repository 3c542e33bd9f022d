"""The steps of a plan that follow a teammate's eighth card."""

import pytest

from bot.host import requests as r
from engine import moves
from tests.bot.host.table_driver import A, B, C, drive, sitting
from tests.positions import c

SIX = ["Cairo", "Delhi", "Tokyo", "Osaka", "Seoul", "Essen"]
ROLES = ("Researcher", "Scientist", "Medic")
GIVE, DISCARD = moves.Give(c("Lima"), 1), moves.Discard(1, c("Cairo"))
REST = (drive("Miami"), drive("Bogotá"))


def waiting(seventh="Milan", rest=REST, third=(), then_end="window", **start):
    game = sitting(["Lima", "Paris"], [*SIX, seventh], third, roles=ROLES, **start)
    game.do(A, r.Play((GIVE, *rest), then_end=then_end, confirmed=True))
    for seat in list(game.table.consent.awaited):
        game.answer((A, B, C)[seat])
    assert (game.waits, game.state.pawns[0]) == ([(1, "discard")], c("Atlanta"))
    return game


@pytest.mark.parametrize("open_hands", [True, False])
@pytest.mark.parametrize("card", ["Cairo", "Lima"])
def test_they_are_played_in_their_authors_name_after_any_discard(open_hands, card):
    game = waiting(open_hands=open_hands)
    game.do(B, discard := moves.Discard(1, c(card)))
    made = [(entry.move, entry.user) for entry in game.log if entry.move]
    assert made[:5] == [(GIVE, A), (discard, B), (REST[0], A), (REST[1], A), (moves.Draw(), None)]
    assert (game.waits, game.pinged) == ([(1, "turn")], set())


def test_without_an_end_their_author_is_called_and_can_take_them_back():
    game = waiting(then_end=None)
    game.refused(A, r.EndTurn(True), "must first get down to seven")
    game.do(B, DISCARD)
    assert (game.waits, game.pinged, game.state.actions_left) == ([(0, "turn")], {A}, 1)
    game.do(A, r.Undo())
    assert (game.state.pawns[0], game.state.actions_left) == (c("Atlanta"), 3)


def test_they_wait_again_for_a_second_full_hand_and_ask_no_second_time():
    third = ["Lagos", "Sydney", "Manila", "Taipei", "Tehran", "Riyadh", "Moscow"]
    game = waiting(rest=(moves.Give(c("Paris"), 2), *REST), third=third)
    game.do(B, DISCARD)
    assert game.waits == [(2, "discard")]
    game.do(C, moves.Discard(2, c("Lagos")))
    assert (game.table.turn, game.state.pawns[0]) == (2, c("Bogotá"))


@pytest.mark.parametrize("holder", [1, 2])
def test_an_event_sets_them_and_the_end_of_the_turn_aside(holder):
    game = waiting("Government Grant") if holder == 1 else waiting(third=["Government Grant"])
    game.do((A, B, C)[holder], moves.GovernmentGrant(holder, c("Paris")))
    if holder == 2:
        game.do(B, DISCARD)
    assert (game.waits, game.pinged, game.state.actions_left) == ([(0, "turn")], {A}, 3)
    assert game.remarks == [("plan-dropped", 0)]


def test_an_undo_takes_them_back_with_the_card():
    game = waiting()
    game.do(A, r.Undo())
    assert (game.waits, game.state.actions_left, game.holds(0, "Lima")) == ([(0, "turn")], 4, True)


def test_they_do_not_pass_to_whoever_plays_the_seat_next():
    game = waiting()
    game.do(A, r.Leave())
    game.do(B, DISCARD)
    assert (game.table.turn, game.state.actions_left) == (1, 3)


@pytest.mark.parametrize(
    ("step", "why"), [(drive("Paris"), "Step 2: .*Paris"), (moves.Give(c("Paris"), 1), "one at a time")]
)
def test_one_that_cannot_be_played_is_refused_before_anyone_is_asked(step, why):
    sitting(["Lima", "Paris"], [*SIX, "Milan"], roles=ROLES).refused(A, [GIVE, step], why)
