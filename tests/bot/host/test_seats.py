"""Absence, abandoning, being forgotten, and computer seats."""

import msgspec
import pytest

from bot.host import requests as r
from bot.host.clocks import RETHINK_AFTER, is_thinking
from bot.host.lobby import rematch
from bot.host.options import DAY
from bot.host.player import Player
from engine import moves
from engine.advisor.why import Reason, Why
from tests.bot.host.table_driver import COMPUTER, STRANGER, A, B, C, D, drive, lobby, sitting
from tests.positions import c

WHY = Why((Reason("win"),))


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
    assert game.pinged == {STRANGER}
    game.do(STRANGER, r.AnswerSeatOffer(True))
    assert game.table.players[0] == Player(STRANGER)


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
    game.refused(A, r.Leave(ask_first=True), "last person.*cannot be undone")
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
    game.do(D, r.Join())
    game.refused(B, r.Replace(0, B), "three days")
    game.refused(A, drive("Miami"), "no seat")


def test_a_player_who_left_the_server_can_be_replaced_at_once():
    game = sitting([], [])
    game.do(STRANGER, r.Replace(1, A), moderator=True, in_server={B: False})
    assert game.table.seats_of(A) == [0, 1]


@pytest.mark.parametrize("named", [0, 2])
@pytest.mark.parametrize(("by", "heir"), [(C, Player(C)), (COMPUTER, Player(A, computer=True))])
def test_all_of_an_absent_persons_seats_are_given_away_together(named, by, heir):
    game = sitting([], [], [], users=(A, B, A))
    game.idle(3 * DAY)
    game.do(B, r.Replace(named, by))
    if by == C:
        game.do(C, r.AnswerSeatOffer(True))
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
    game.do(D, r.AnswerSeatOffer(True))
    assert game.table.players[0] == Player(A, deputy=D)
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
    assert (game.table.status, game.state.ending, game.pinged) == ("abandoned", None, {A, B})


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


def test_one_of_two_seats_is_handed_back():
    game = sitting([], [], [])
    game.do(A, r.Replace(1, A), in_server={B: False})
    game.refused(A, r.Leave(B, seat=2), "not your seat.*Scientist and the Researcher")
    game.do(A, r.Leave(B, seat=1))
    game.do(B, r.Join())
    assert game.table.players == [Player(A), Player(B), Player(C)]


def test_a_lent_seat_comes_back_with_a_move_for_it_and_not_with_one_for_another():
    game = sitting([], ["Government Grant"], [], users=(A, A, B))
    game.do(A, r.Leave(B, until_back=True, seat=1))
    game.do(A, drive("Miami"))
    game.end_turn()
    assert (game.table.players[1], game.pinged) == (Player(A, deputy=B), {B})
    game.refused(A, r.Pass(), "No Event window")
    game.refused(A, r.Replace(1, A), "still yours.*join")
    game.do(A, moves.GovernmentGrant(1, c("Lima")))
    assert game.table.players[1] == Player(A)


@pytest.mark.parametrize(
    ("leave", "own", "covered"),
    [
        (r.Leave(C, until_back=True), Player(A, deputy=C), Player(B, deputy=C)),
        (r.Leave(C), Player(C), Player(B, deputy=C)),
        (r.Leave(COMPUTER), Player(computer=True), Player(B, computer=True)),
    ],
)
def test_whoever_follows_a_stand_in_covers_both_seats(leave, own, covered):
    game = sitting([], [], [])
    game.do(B, r.Leave(A, until_back=True))
    game.do(A, leave)
    assert game.table.players == [own, covered, Player(C)]
    game.do(B, r.Join())
    assert game.table.players[1] == Player(B)


@pytest.mark.parametrize("parting", [r.Leave(), r.Forget()])
def test_an_owner_whose_stand_in_quits_is_called_and_can_be_covered_without_losing_the_seat(parting):
    game = sitting([], [], [])
    game.do(A, r.Leave(B, until_back=True))
    game.do(B, parting)
    assert (game.pinged, game.remarks[1]) == ({A}, ("uncovered", 0))
    game.do(C, r.Replace(0, C))
    game.do(A, drive("Miami"))
    assert game.table.players[0] == Player(A)


def test_somebody_who_is_away_is_asked_before_they_are_handed_a_seat():
    game = sitting([], [], [])
    game.do(B, r.Leave(A, until_back=True))
    game.do(A, r.Leave(B, until_back=True))
    assert (game.table.played_by(A), game.pinged) == ([0, 1], {B})
    game.do(B, r.AnswerSeatOffer(True))
    assert game.table.players[:2] == [Player(A, deputy=B), Player(B)]


@pytest.mark.parametrize(("first", "whom"), [(r.Leave(), r.NOBODY), (r.Appear(), C)])
def test_a_late_replace_does_not_fall_on_whoever_took_the_seat_meanwhile(first, whom):
    game = sitting([], [], [])
    game.idle(3 * DAY)
    game.do(C, first)
    game.do(A, r.Replace(2, A, whom=whom), in_server={C: False})
    game.refused(B, r.Replace(2, B, whom=whom), "just changed hands", in_server={C: False})


def test_whoever_has_just_taken_a_seat_is_not_absent():
    game = sitting([], [], [])
    game.idle(3 * DAY)
    game.do(A, r.Replace(2, A), in_server={C: False})
    game.refused(B, r.Replace(2, B, whom=A), "three days")


def test_people_who_are_away_are_called_to_a_vote_and_count_for_three_days():
    game = sitting([], [], [], users=(C, A, B))
    game.do(A, r.Leave(C, until_back=True))
    game.do(B, r.Leave(COMPUTER, until_back=True))
    game.do(C, r.Abandon(ask_first=True))
    assert (game.table.status, game.pinged) == ("playing", {A, B})
    game.idle(3 * DAY - 1)
    game.refused(C, r.Abandon(ask_first=True), "already voted")
    game.idle(1)
    game.refused(C, r.Abandon(ask_first=True), "cannot be undone")
    game.do(C, r.Abandon())
    assert game.table.status == "abandoned"


def test_somebody_who_left_the_server_has_no_say_until_they_are_back():
    game = sitting([], [])
    game.do(None, r.Departures(), in_server={B: False})
    assert A in game.pinged
    game.refused(A, r.Abandon(ask_first=True), "Your vote ends this game")
    game.refused(A, r.Leave(ask_first=True), "last person")
    game.do(B, r.Appear())
    game.refused(A, r.Replace(1, A), "three days")
    game.do(A, r.Abandon(ask_first=True))
    assert (game.table.status, game.pinged) == ("playing", {B})


def test_a_shelved_game_is_left_and_abandoned_by_vote():
    game = sitting([], [], [])
    game.idle(30 * DAY)
    game.refused(A, r.Leave(STRANGER), "shelved.*resume")
    game.do(A, r.Leave())
    game.do(B, r.Abandon())
    assert (game.table.status, game.table.people, C in game.pinged) == ("shelved", [B, C], True)
    game.do(C, r.Abandon())
    assert game.table.status == "abandoned"


@pytest.mark.parametrize(
    ("others", "invited"),
    [((B,), {A: {0: None}, B: {1: None}}), ((B, C, C), {B: {1: None}, C: {2: None, 3: None}})],
)
def test_a_stand_in_who_asks_for_a_rematch_has_a_seat_in_it(others, invited):
    game = sitting(*[[]] * (1 + len(others)), users=(A, *others))
    game.do(A, r.Leave(COMPUTER, until_back=True))
    game.do(B, r.Replace(0, D))
    game.do(D, r.Join())
    game.do(STRANGER, r.Abandon(), moderator=True)
    _, team = rematch(game.table, D, False)
    assert ([player.user for player in team.players], team.invited) == ([D], invited)


def test_a_computer_plays_through_the_same_requests_and_waits_for_peoples_windows():
    game = sitting([], ["Government Grant"], users=(COMPUTER, B))
    assert is_thinking(game.table, game.table.waits[0])
    game.refused(B, drive("Miami"), "Scientist's turn")
    game.do(None, r.Play((drive("Miami"),), WHY), computer=0)
    assert game.log[-1].note.why == WHY
    game.refused(B, r.Undo(), "computer's")
    game.end_turn()
    assert (game.state.phase, game.asked, game.pinged) == ("actions", [1], {B})


def test_a_computer_gives_one_reason_for_a_forecast_and_its_order():
    game = sitting(["Forecast"], [], users=(COMPUTER, B))
    game.do(None, r.Play((moves.Forecast(0),), WHY), computer=0)
    order = moves.Arrange(tuple(game.table.view(0).known_top))
    game.do(None, r.Play((order,), WHY), computer=0)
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


def test_a_table_that_waits_for_a_computer_is_redrawn_so_that_it_can_say_why():
    for users, told in [((COMPUTER, B), ["refresh"]), ((B, COMPUTER), [])]:
        game = sitting([], [], users=users)
        game.do(None, r.Redraw())
        assert [notice.kind for notice in game.notices] == told
