"""Absence, abandoning, being forgotten, and computer seats."""

import msgspec
import pytest

from bot.host import requests as r
from bot.host.clocks import RETHINK_AFTER, is_thinking
from bot.host.options import DAY
from bot.host.table import Player
from engine import moves
from tests.bot.host.sitting import COMPUTER, STRANGER, A, B, C, D, drive, lobby, sitting
from tests.positions import c


def test_a_left_seat_waits_for_whoever_joins():
    game = sitting(["Paris"], [], open_hands=False)
    game.refused(STRANGER, r.Join(), "no seat is free")
    game.do(A, r.Leave())
    game.refused(A, drive("Miami"), "no seat")
    assert game.table.view_for(A).hands == (0, 0)
    assert [notice.ping for _, notice in game.idle(DAY)] == [(B,)]
    game.do(STRANGER, r.Join())
    assert ("hand", STRANGER, ()) in game.told
    game.do(STRANGER, moves.DirectFlight(0, c("Paris")))


def test_a_double_click_on_join_takes_one_of_two_vacant_seats():
    game = sitting([], [], [], users=(A, B, B))
    game.do(B, r.Leave())
    game.do(C, r.Join(), decision=game.table.decision)
    game.refused(C, r.Join(), "already playing.*replace", decision=game.table.decision)
    game.do(C, r.Replace(2, C))
    assert game.table.seats_of(C) == [1, 2]


@pytest.mark.parametrize(("start", "asked"), [({}, []), ({"outbreaks": 7, "cubes": {"Lima": 3}}, [1])])
def test_a_vacant_seat_is_waited_for_only_if_its_event_could_save_the_game(start, asked):
    game = sitting([], ["One Quiet Night"], ["Government Grant"], open_hands=False, users=(A, B, B), **start)
    game.do(B, r.Leave())
    game.end_turn()
    assert (game.asked, game.remarks) == (asked, [("seat-left", 1), ("seat-left", 2)])


def test_a_seat_can_be_handed_over_without_its_standing_orders():
    game = sitting(["One Quiet Night"], [])
    game.do(A, r.Order(c("One Quiet Night"), True))
    game.refused(A, r.Leave(A), "That is you")
    game.do(A, r.Leave(STRANGER))
    assert (game.table.players[0], game.pinged) == (Player(STRANGER), {STRANGER})


def test_a_deputy_acts_until_the_owner_plays_again_and_the_log_says_who():
    game = sitting([], [])
    game.refused(A, r.Leave(STRANGER, until_back=True), "teammate")
    game.do(A, r.Leave(B, until_back=True))
    assert game.pinged == {B}
    game.do(B, drive("Miami"))
    game.do(A, drive("Atlanta"))
    assert [(entry.user, entry.deputy) for entry in game.log if entry.move] == [(B, True), (A, False)]
    game.refused(B, drive("Miami"), "Scientist's turn")


def test_an_owner_who_quits_leaves_the_seat_with_its_stand_in():
    for stand_in, left in ((B, Player(B)), (COMPUTER, Player(computer=True))):
        game = sitting([], [])
        game.do(A, r.Leave(stand_in, until_back=True))
        game.do(A, r.Leave())
        assert game.table.players[0] == left


def test_the_last_person_to_leave_closes_the_table():
    game = sitting([], [], users=(A, COMPUTER))
    game.refused(A, r.Leave(COMPUTER), "at least one person")
    game.do(A, r.Leave())
    assert game.table.status == "abandoned"


def test_a_seat_can_be_given_away_after_three_days_of_waiting_not_counting_pauses():
    game = sitting([], [], [])
    game.idle(2 * DAY)
    game.do(B, r.Pause())
    game.idle(5 * DAY)
    game.refused(B, r.Replace(0, D), "three days")
    game.do(B, r.Resume(3))
    game.idle(DAY - 1)
    game.refused(STRANGER, r.Replace(0, D), "three days", moderator=True)
    game.idle(1)
    game.refused(STRANGER, r.Replace(0, STRANGER), "no seat")
    game.refused(B, r.Replace(2, B), "three days")
    game.do(B, r.Replace(0, D))
    assert D in game.pinged
    game.refused(B, r.Replace(0, B), "three days")
    game.refused(A, drive("Miami"), "no seat")


def test_a_player_who_left_the_server_can_be_replaced_at_once():
    game = sitting([], [])
    game.do(STRANGER, r.Replace(1, A, left_server=True), moderator=True)
    assert game.table.seats_of(A) == [0, 1]


@pytest.mark.parametrize("named", [0, 2])
@pytest.mark.parametrize(("by", "heir"), [(C, Player(C)), (COMPUTER, Player(A, computer=True))])
def test_all_of_an_absent_persons_seats_are_given_away_together(named, by, heir):
    game = sitting([], [], [], users=(A, B, A))
    game.idle(3 * DAY)
    game.do(B, r.Replace(named, by))
    assert game.table.players == [heir, Player(B), heir]


def test_an_absent_player_cannot_be_replaced_by_themselves():
    game = sitting([], [])
    game.idle(3 * DAY)
    game.refused(A, r.Replace(0, A), "own player")


def test_replacing_an_absent_deputy_does_not_cost_the_owner_the_seat():
    game = sitting([], [], [])
    game.do(A, r.Leave(B, until_back=True))
    game.idle(3 * DAY)
    game.do(C, r.Replace(0, D))
    game.do(A, r.Join())
    assert game.table.players[0] == Player(A)


def test_somebody_waiting_for_a_yes_is_not_the_absent_one():
    game = sitting([], ["Airlift"], [], options={"window": 0})
    game.end_turn()
    game.do(B, moves.Airlift(1, 0, c("Lima")))
    assert {notice.ping for _, notice in game.idle(3 * DAY) if notice.ping} == {(A,)}
    game.refused(C, r.Replace(1, C), "three days")
    game.do(C, r.Replace(0, C))
    game.answer(C)
    assert game.state.pawns[0] == c("Lima")


def test_abandoning_takes_most_of_the_people_and_playing_on_takes_a_vote_back():
    game = sitting([], [], [], [], users=(A, A, B, C))
    game.refused(STRANGER, r.Abandon(), "no seat")
    game.do(A, r.Abandon())
    game.refused(A, r.Abandon(), "already voted")
    game.do(A, drive("Miami"))
    game.do(B, r.Abandon())
    assert game.table.status == "playing"
    game.do(C, r.Abandon())
    assert (game.table.status, game.state.ending, game.pinged) == ("abandoned", None, {A, B, C})


def test_somebody_awaited_for_three_days_has_no_say_in_abandoning():
    game = sitting([], [])
    game.do(B, r.Abandon())
    game.idle(3 * DAY)
    game.do(B, r.Abandon())
    assert game.table.status == "abandoned"


def test_a_moderator_abandons_alone_and_for_good():
    game = sitting([], [])
    game.do(A, r.Pause())
    game.do(STRANGER, r.Abandon(), moderator=True)
    game.refused(A, r.Resume(3), "over")


@pytest.mark.parametrize("status", ["lobby", "playing", "shelved", "abandoned"])
def test_forgetting_leaves_no_trace_in_a_table(status):
    game = lobby(A, B, C) if status == "lobby" else sitting(["Atlanta"], [], [], open_hands=False)
    if status != "lobby":
        game.do(C, r.Leave(A, until_back=True))
        game.do(A, r.StateGoal("my own words"))
        game.do(A, moves.Give(c("Atlanta"), 1))
    game.do(A, r.Abandon())
    if status == "shelved":
        game.idle(30 * DAY)
    elif status == "abandoned":
        game.do(B, r.Abandon())
    game.do(A, r.Forget())
    assert (game.table.status, game.table.people) == (status, [B, C])
    stored = msgspec.json.encode(game.table).decode()
    assert "my own words" not in stored
    assert not any(f"{mark}{A}{end}" in stored for mark in ":[," for end in ",]}")


def test_a_computer_plays_through_the_same_requests_and_waits_for_peoples_windows():
    game = sitting([], ["Government Grant"], users=(COMPUTER, B))
    assert is_thinking(game.table, game.table.waits[0])
    game.refused(B, drive("Miami"), "Scientist's turn")
    game.do(None, r.Play((drive("Miami"),), "to get closer"), computer=0)
    assert game.log[-1].note.text == "to get closer"
    game.refused(B, r.Undo(), "computer's")
    game.end_turn()
    assert (game.state.phase, game.asked, game.pinged) == ("actions", [1], {B})


def test_a_computer_gives_one_reason_for_a_forecast_and_its_order():
    game = sitting(["Forecast"], [], users=(COMPUTER, B))
    game.do(None, r.Play((moves.Forecast(0),), "to do the least harm"), computer=0)
    order = moves.Arrange(tuple(game.table.view(0).known_top))
    game.do(None, r.Play((order,), "to do the least harm"), computer=0)
    assert game.remarks == [("why", 0)]


def test_a_computer_asks_a_person_first_and_remembers_a_no():
    game = sitting(["Atlanta"], [], users=(COMPUTER, B))
    game.do(None, moves.Give(c("Atlanta"), 1), computer=0)
    assert (game.waits, game.pinged) == ([(1, "consent")], {B})
    game.answer(B, False)
    assert (game.table.this_turn.refused, game.waits) == ([1], [(0, "turn")])
    game.end_turn()
    assert game.table.this_turn.refused == []


def test_a_computer_holds_still_during_a_request_and_a_pause():
    game = sitting([], ["Airlift"], [], users=(COMPUTER, B, C))
    game.do(B, moves.Airlift(1, 2, c("Lima")))
    assert not is_thinking(game.table, game.table.waits[0])
    game.answer(C)
    assert is_thinking(game.table, game.table.waits[0])
    game.do(B, r.Pause())
    assert not is_thinking(game.table, game.table.waits[0])


def test_a_computers_lost_thought_is_repeated_and_its_window_never_expires():
    game = sitting([], ["Airlift"], users=(A, COMPUTER), options={"pace": "live"})
    game.end_turn()
    assert (game.pinged, game.idle(10 * RETHINK_AFTER)) == (set(), [])
    assert (game.asked, game.table.waits[0].due) == ([1], 11 * RETHINK_AFTER)


def test_a_computer_tells_its_private_cards_and_gives_a_seat_back():
    game = sitting(["Paris"], ["Lima"], open_hands=False)
    game.idle(3 * DAY)
    game.do(B, r.Replace(0, COMPUTER))
    assert (game.table.view().hands, game.table.had_computer) == ((1 << c("Paris"), 0), True)
    game.do(A, r.Join())
    game.refused(None, drive("Miami"), "taken this seat back", computer=0)
    assert game.table.had_computer


def test_hints_are_for_a_person_alone_unless_the_table_says_otherwise():
    assert sitting([], [], users=(A, COMPUTER)).table.hints_allowed
    game = sitting([], [])
    assert not game.table.hints_allowed
    game.do(B, r.Configure({"hints": True}))
    assert game.table.hints_allowed
