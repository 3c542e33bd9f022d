"""A turn: its moves, its end, its messages, and taking moves back."""

import pytest

from bot.host import requests as r
from bot.host.change import Stale
from bot.host.notices import CHANNEL
from bot.host.play import Unconfirmed
from engine import moves
from tests.bot.host.table_driver import STRANGER, A, B, C, drive, sitting
from tests.positions import c

WALK = [drive("Chicago"), drive("Atlanta")] * 2
SEVEN = ["Paris", "London", "Essen", "Milan", "Madrid", "Lima", "Tokyo"]


def test_only_the_active_player_acts_and_only_the_host_draws():
    game = sitting([], [])
    game.refused(B, drive("Chicago", 1), "Scientist's turn")
    game.refused(B, r.EndTurn(True), "Scientist's turn")
    game.refused(STRANGER, drive("Chicago"), "no seat")
    game.refused(A, moves.Draw(), "not a move that a player makes")
    game.refused(A, [], "not a move that a player makes")


def test_the_fourth_action_does_not_end_the_turn_and_can_be_undone():
    game = sitting([], [])
    for move in WALK:
        game.do(A, move)
    assert game.waits == [(0, "turn")]
    game.do(A, r.Undo())
    assert (game.state.actions_left, game.state.pawns[0]) == (1, c("Chicago"))


def test_unused_actions_need_a_confirmation_and_are_then_gone():
    game = sitting([], ["Airlift"])
    game.do(A, drive("Chicago"))
    assert isinstance(game.refused(A, r.EndTurn(), "3 left"), Unconfirmed)
    game.end_turn()
    game.refused(A, drive("Atlanta"), "ended your turn")
    game.refused(A, r.Undo(), "nothing to undo")


def test_ending_warns_of_an_unplayed_cure_and_of_an_empty_deck():
    game = sitting(SEVEN[:4], [], deck_size=1)
    game.do(A, WALK)
    game.refused(A, r.EndTurn(), "hold a cure.*\n.*loses the game")


def test_an_action_edits_the_table_and_a_new_turn_posts_it_with_a_ping():
    game = sitting([], [])
    game.do(A, drive("Chicago"), decision=game.table.decision)
    assert game.told == [("refresh", CHANNEL, ())]
    game.do(A, drive("Atlanta"))
    assert game.told == [("bump", CHANNEL, ())]
    game.do(STRANGER, r.Repost())
    assert game.told == [("table", CHANNEL, ())]
    game.end_turn()
    assert game.told == [("table", CHANNEL, (B,))]


def test_a_turn_ping_also_comes_by_dm_on_request():
    game = sitting([], [])
    game.prefer(B, dm_turns=True)
    game.end_turn()
    assert set(game.told) == {("table", CHANNEL, (B,)), ("prompt", B, (B,))}


def test_the_end_pings_the_others_and_leaves_nothing_to_wait_for():
    game = sitting(SEVEN[:4], [], cured=["red", "black", "yellow"])
    game.do(A, moves.Cure(tuple(map(c, SEVEN[:4]))))
    assert (game.table.status, game.waits) == ("finished", [])
    assert game.told == [("table", CHANNEL, (B,)), ("replay", CHANNEL, ())]
    game.refused(A, r.Undo(), "over")


def test_a_double_click_moves_once_and_undo_revives_no_old_button():
    game = sitting([], [], cubes={"Atlanta": 3})
    pressed = game.table.decision
    game.do(A, moves.Treat(0), decision=pressed)
    assert isinstance(game.refused(A, moves.Treat(0), "moved on", decision=pressed), Stale)
    game.do(A, r.Undo())
    game.refused(A, moves.Treat(0), "moved on", decision=pressed)


def test_a_plan_is_made_whole_or_not_at_all():
    game = sitting([], [])
    game.refused(A, [drive("Chicago"), drive("Tokyo")], "Tokyo")
    game.do(A, WALK[:3])
    assert game.state.actions_left == 1
    game.do(A, r.Undo())
    assert game.state.actions_left == 4


def test_a_discard_is_its_owners_choice_and_their_own_tap_pings_nobody():
    game = sitting(SEVEN, [])
    game.end_turn()
    assert (game.waits, game.pinged) == ([(0, "discard")], set())
    game.refused(B, moves.Discard(0, c("Paris")), "another player")
    game.do(A, [moves.Discard(0, c("Paris")), moves.Discard(0, c("Lima"))])
    assert game.waits == [(1, "turn")]


def test_a_teammate_over_the_limit_is_called_and_then_the_turn_goes_on():
    game = sitting(["Atlanta"], SEVEN)
    game.prefer(B, share_cards=True)
    game.do(A, moves.Give(c("Atlanta"), 1))
    assert (game.waits, game.pinged) == ([(1, "discard")], {B})
    game.do(B, moves.Discard(1, c("Lima")))
    assert (game.waits, game.pinged) == ([(0, "turn")], {A})


def test_undo_goes_back_repeatedly_and_the_log_keeps_what_was_undone():
    game = sitting([], [])
    start = game.state
    game.do(A, drive("Chicago"))
    game.do(A, drive("Montreal"))
    game.do(A, r.Undo())
    game.do(A, r.Undo())
    assert game.state == start
    assert [entry.undone for entry in game.log if entry.move] == [True, True]
    game.refused(A, r.Undo(), "nothing to undo")


def test_a_draw_is_final():
    game = sitting([], [])
    game.do(A, drive("Chicago"))
    game.end_turn()
    game.refused(B, r.Undo(), "nothing to undo")


def test_a_forecast_is_final_but_its_order_is_not():
    game = sitting(["Forecast"], [])
    game.do(A, drive("Chicago"))
    game.refused(A, [moves.Forecast(0), drive("Atlanta")], "last step")
    game.do(A, moves.Forecast(0))
    order = moves.Arrange(tuple(game.state.infection_deck[5::-1]))
    game.refused(B, order, "another player")
    game.do(A, order)
    game.do(A, r.Undo())
    assert game.waits == [(0, "forecast")]
    game.refused(A, r.Undo(), "nothing to undo")


@pytest.mark.parametrize(("open_hands", "left"), [(True, 4), (False, 3)])
def test_a_plan_is_undone_as_far_as_a_private_card_changing_hands(open_hands, left):
    game = sitting(["Atlanta"], [], open_hands=open_hands)
    game.do(A, [moves.Give(c("Atlanta"), 1), drive("Chicago"), drive("Montreal")])
    game.answer(B)
    game.do(A, r.Undo())
    assert game.state.actions_left == left
    game.refused(A, r.Undo(), "nothing to undo")


def test_a_private_card_that_was_played_stays_known_after_undo():
    game = sitting(["Paris", "Lima"], [], open_hands=False)
    game.do(A, moves.DirectFlight(0, c("Paris")))
    game.do(A, r.Undo())
    assert game.table.view().hands[0] == 1 << c("Paris")


def test_undoing_a_teammates_move_needs_their_yes():
    game = sitting([], ["Government Grant"], [])
    game.do(B, moves.GovernmentGrant(1, c("Lima")))
    game.do(A, r.Undo())
    assert (game.waits, game.pinged) == ([(1, "consent")], {B})
    game.refused(C, r.Answer(game.table.consent.number, True), "for the Researcher")
    game.answer(B)
    assert game.holds(1, "Government Grant")
    assert game.waits == [(0, "turn")]


def test_chicago_may_hand_the_start_to_lima_before_acting():
    game = sitting(["Chicago"], ["Lima"], ["Miami"])
    game.do(A, r.YieldStart())
    assert (game.waits, game.told) == ([(1, "turn")], [("table", CHANNEL, (B,))])
    assert game.table.start.active == 1
    late = sitting(["Chicago"], ["Lima"])
    late.do(A, drive("Miami"))
    late.refused(A, r.YieldStart(), "before the first move")


def test_a_private_lima_must_be_told_before_it_can_take_the_start():
    game = sitting(["Chicago"], ["Lima"], open_hands=False)
    game.do(A, r.Tell((c("Chicago"),)))
    game.refused(A, r.YieldStart(), "only between Chicago and Lima")
    game.do(B, r.Tell((c("Lima"),)))
    game.do(A, r.YieldStart())
    assert game.state.active == 1
