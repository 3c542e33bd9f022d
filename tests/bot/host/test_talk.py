"""Claims, remembered noes, the computers' line, and plans that wait for a tap."""

import pytest

from bot.host import requests as r
from bot.host.computer_talk import heard, owes_need
from bot.host.log import Entry
from bot.host.options import DAY
from bot.store.stored import decoded, encoded
from bot.ui.log import brief
from engine import moves
from engine.advisor.talk import Claim, Errand, Intention, Need
from engine.advisor.why import Reason, Why
from engine.world import BLUE, YELLOW
from tests.bot.host.table_driver import COMPUTER, STRANGER, A, B, C, drive, sitting
from tests.positions import c

WHY = Why((Reason("win"),))
SHOWN = {"computers": "show-plan"}
BLUES = ["Chicago", "Essen", "London", "Madrid"]
TAKE = moves.Take(c("Atlanta"), 1)
AIM = (Intention("approach", c("Lima"), 0),)


def say(game, user, *claim):
    game.do(user, r.MakeClaim(Claim(*claim)))


def computer(game, request, seat=0):
    return game.do(None, request, computer=seat)


@pytest.mark.parametrize(
    ("claim", "meeting_it"),
    [
        (Claim("collect", 0, BLUE), [moves.Cure(tuple(map(c, BLUES)))]),
        (Claim("meet", 0, c("Miami"), 1), [drive("Miami")]),
        (Claim("keep", 1, c("Essen"), 0), [moves.DirectFlight(0, c("Essen"))]),
        (Claim("leave", 0, c("Atlanta")), [moves.Treat(BLUE)]),
    ],
)
def test_a_claim_lapses_when_it_is_met_or_impossible_and_an_undo_brings_it_back(claim, meeting_it):
    game = sitting(BLUES, [], cities=("Atlanta", "Miami"), cubes={"Atlanta": 3})
    game.do((A, B)[claim.seat], r.MakeClaim(claim))
    game.do(A, [drive("Chicago"), drive("Atlanta")])
    assert game.table.claims == [claim]
    game.do(A, meeting_it)
    assert game.table.claims == []
    game.do(A, r.Undo())
    assert game.table.claims == [claim]


@pytest.mark.parametrize(("city", "stands"), [("Miami", False), ("Atlanta", True), ("Sydney", True)])
def test_a_trade_ends_a_call_to_meet_only_in_its_city(city, stands):
    game = sitting([], ["Miami"], cities=("Chicago", "Miami"))
    say(game, B, "meet", 1, c(city), 0)
    game.do(A, [drive("Atlanta"), drive("Miami"), moves.Take(c("Miami"), 1), drive("Atlanta")])
    game.do(B, r.Answer(game.table.consent.number, True))
    assert (game.holds(0, "Miami"), bool(game.table.claims)) == (True, stands)


def test_a_color_lapses_when_too_few_of_its_cards_are_left():
    gone = ["Lima", "Lagos", "Miami", "Bogotá", "Santiago", "Khartoum", "Kinshasa"]
    game = sitting(["São Paulo"], [], player_discard=gone)
    say(game, B, "collect", 1, YELLOW)
    game.do(A, moves.DirectFlight(0, c("São Paulo")))
    assert game.table.claims == []
    game.refused(B, r.MakeClaim(Claim("collect", 1, YELLOW)), "Too few yellow cards")


def test_a_claim_replaces_the_last_of_its_kind_can_be_taken_back_and_leaves_with_its_author():
    game = sitting([], [], [])
    say(game, B, "collect", 1, BLUE)
    say(game, B, "collect", 1, YELLOW)
    say(game, B, "meet", 1, c("Lima"), 0)
    assert (game.told, len(game.table.claims)) == ([("refresh", 0, ())], 2)
    game.do(B, r.DropClaim(1, "meet"))
    game.refused(B, r.DropClaim(1, "meet"), "already lapsed")
    assert game.table.claims == [Claim("collect", 1, YELLOW)]
    game.do(B, r.Leave(COMPUTER))
    assert game.table.claims == []


@pytest.mark.parametrize(
    ("user", "claim", "why"),
    [
        (STRANGER, Claim("collect", 0, BLUE), "no seat"),
        (B, Claim("collect", 0, BLUE), "a seat that you play"),
        (A, Claim("collect", 0, 4), "no such color"),
        (A, Claim("collect", 0, BLUE, 1), "whole table"),
        (A, Claim("meet", 0, c("Lima"), 0), "to a teammate"),
        (A, Claim("meet", 0, c("Atlanta"), 1), "met already"),
        (A, Claim("meet", 0, c("Lima"), 1), "Researcher has no turn left"),
        (A, Claim("leave", 0, c("Lima")), "Lima has no cubes"),
    ],
)
def test_a_claim_that_means_nothing_is_refused(user, claim, why):
    sitting([], [], deck_size=1).refused(user, r.MakeClaim(claim), why)


def test_asking_to_keep_a_card_is_no_way_to_probe_a_private_hand():
    game = sitting([], ["Paris"], open_hands=False)
    held, absent = (r.MakeClaim(Claim("keep", 0, c(card), 1)) for card in ("Paris", "Lima"))
    assert str(game.refused(A, held, "can see")) == str(game.refused(A, absent, "can see"))
    game.do(B, r.Tell((c("Paris"),)))
    game.do(A, held)


def test_a_no_outlasts_the_turn_until_the_cards_change():
    draws = ["Lima", "Lagos", "Tokyo", "Osaka", "Paris", "Cairo"]
    game = sitting([], ["Atlanta"], users=(COMPUTER, A), draws=draws)
    computer(game, r.Play((TAKE,), WHY, intentions=AIM))
    game.answer(A, yes=False)
    assert game.table.players[0].intentions == ()
    game.end_turn()
    game.end_turn()
    assert [(no.seat, no.card) for no in heard(game.table).noes] == [(1, c("Atlanta"))]
    game.end_turn()
    assert heard(game.table).noes == ()


def test_an_offer_overrules_a_no_and_a_yes_makes_the_reason_an_intention():
    game = sitting([], ["Atlanta"], users=(COMPUTER, A))
    computer(game, r.Play((TAKE,)))
    game.answer(A, yes=False)
    game.do(A, r.Offer(c("Atlanta"), 0))
    assert heard(game.table).noes == ()
    game.do(A, r.Offer(c("Atlanta"), None))
    computer(game, r.Play((TAKE,), WHY, intentions=AIM))
    game.answer(A)
    assert heard(game.table, [0]).intentions == AIM


def test_a_turn_without_a_move_has_its_reason():
    game = sitting([], [], users=(COMPUTER, A))
    computer(game, r.EndTurn(True, why=WHY))
    assert (game.remarks, game.table.turn) == ([("why", 0)], 2)


def test_a_reason_that_a_turn_repeats_is_told_once_after_all_that_it_explains():
    game = sitting([], [], users=(COMPUTER, A))
    for city in ("Miami", "Bogotá"):
        computer(game, r.Play((drive(city),), WHY))
    assert brief(game.log, game.table.view())[-2:] == [
        "The Scientist drove to Miami → Bogotá.",
        "🤖 *Why: to win.*",
    ]


def test_the_need_is_worked_out_once_a_turn_and_again_after_a_claim_and_calls_nobody():
    game, need = sitting([], [], users=(A, COMPUTER)), Need((Errand("guard", c("Miami")),))
    assert owes_need(game.table)
    computer(game, r.SayNeed(None), 1)
    game.do(A, drive("Chicago"))
    assert not owes_need(game.table)
    say(game, A, "collect", 0, BLUE)
    assert owes_need(game.table)
    computer(game, r.SayNeed(need), 1)
    assert (game.table.shown_need, game.told) == (need, [("refresh", 0, ())])
    game.end_turn()
    assert (game.table.shown_need, owes_need(game.table)) == (None, False)


@pytest.mark.parametrize("city", ["Miami", "Chicago"])
def test_a_meeting_that_the_line_asks_for_is_a_promise_once_the_person_is_there(city):
    game = sitting([], ["Miami"], users=(A, COMPUTER))
    computer(game, r.SayNeed(Need((Errand("meet", c("Miami"), 1, (c("Miami"),)),))), 1)
    game.do(A, drive(city))
    game.end_turn()
    assert game.table.players[1].intentions == (Intention("hand over", c("Miami"), 0),) * (city == "Miami")


def test_with_advice_by_invitation_the_need_waits_to_be_asked_for():
    game = sitting([], [], users=(A, COMPUTER), options={"advice": "by-invitation"})
    computer(game, r.SayNeed(Need((Errand("guard", c("Miami")),))), 1)
    assert game.table.shown_need is None
    game.do(A, r.InviteAdvice())
    assert game.table.shown_need


def showing(*steps, hands=([], ["Atlanta"], []), users=(COMPUTER, A, B), **start):
    game = sitting(*hands, users=users, options=SHOWN, **start)
    computer(game, r.Play(steps, WHY, intentions=AIM) if steps else r.EndTurn(True, why=WHY))
    return game, game.table.this_window.plan.number


def test_a_plan_calls_the_next_person_waits_through_silence_and_anyone_lets_it_go_ahead():
    game, number = showing(drive("Miami"))
    assert (game.waits, game.pinged) == ([(1, "go-ahead")], {A})
    game.idle(2 * DAY)
    game.refused(STRANGER, r.AnswerPlan(number, True), "no seat")
    game.refused(A, r.AnswerPlan(number, False), "asks nothing of your")
    assert game.state.pawns[0] == c("Atlanta")
    game.do(B, r.AnswerPlan(number, True))
    assert (game.state.pawns[0], game.table.players[0].intentions) == (c("Miami"), AIM)
    assert [entry.user for entry in game.log if entry.move] == [None]
    game.refused(A, r.AnswerPlan(number, True), "already been played")
    game.end_turn()
    assert game.waits == [(1, "turn")]


def test_a_plan_to_stay_is_shown_too():
    game, number = showing()
    game.do(A, r.AnswerPlan(number, True))
    assert (game.table.turn, game.remarks) == (2, [("why", 0)])


def test_the_go_ahead_is_ones_own_yes_and_nobody_elses():
    take, hands = moves.Take(c("Atlanta"), 2), ([], [], ["Atlanta"])
    game, number = showing(take, hands=hands)
    assert game.waits == [(2, "go-ahead")]
    game.do(B, r.AnswerPlan(number, True))
    assert game.holds(0, "Atlanta")
    game, number = showing(take, hands=hands)
    game.do(A, r.AnswerPlan(number, True))
    assert (game.waits, game.table.consent.user) == ([(2, "consent")], None)


def test_a_no_to_a_plan_is_remembered():
    game, number = showing(TAKE)
    game.do(A, r.AnswerPlan(number, False))
    assert (game.waits, len(heard(game.table).noes)) == ([(0, "turn")], 1)


def test_a_declined_suggestion_leaves_the_plan_standing_and_calls_nobody_again():
    game, number = showing(drive("Miami"))
    game.do(B, r.Suggest((drive("Chicago"),)))
    game.refused(A, r.Suggest((drive("Washington"),)), "still weighing")
    assert (game.waits, game.pinged) == ([(0, "turn"), (1, "go-ahead")], set())
    computer(game, r.Weighed(game.table.serial, False, Why(no="own-plan")))
    assert (game.waits, game.pinged, game.remarks) == ([(1, "go-ahead")], set(), [("declined", 0)])
    game.do(A, r.AnswerPlan(number, True))


def test_a_taken_suggestion_is_played_with_its_authors_yes_and_shows_only_the_card_that_it_names():
    game, _ = showing(drive("Miami"), hands=([], ["Atlanta", "Paris"], []), open_hands=False)
    game.refused(B, r.Suggest((TAKE,)), "no card that it has not been shown")
    game.do(A, r.Suggest((TAKE,)))
    assert game.table.view().hands[1] == 1 << c("Atlanta")
    computer(game, r.Weighed(game.table.serial, True, WHY))
    assert game.holds(0, "Atlanta")
    assert game.log[-1].note.why == Why(WHY.reasons, suggested_by=1)


def test_a_claim_has_the_computer_think_again_and_the_same_plan_keeps_its_buttons():
    game, number = showing(drive("Miami"))
    say(game, B, "collect", 2, BLUE)
    assert game.waits == [(0, "turn"), (1, "go-ahead")]
    computer(game, r.Play((drive("Miami"),)))
    assert (game.table.this_window.plan.number, game.waits) == (number, [(1, "go-ahead")])
    say(game, B, "collect", 2, YELLOW)
    computer(game, r.Play((drive("Chicago"),)))
    game.refused(A, r.AnswerPlan(number, True), "played or changed")


@pytest.mark.parametrize(
    "request_",
    [r.Configure({"computers": "at-once"}), r.Replace(0, A), r.Play((moves.OneQuietNight(1),))],
)
def test_a_plan_lapses_with_the_option_the_seat_or_the_position(request_):
    game, _ = showing(drive("Miami"), hands=([], ["One Quiet Night"], []), users=(COMPUTER, A, C))
    game.do(A, request_)
    assert (game.table.this_window.plan, game.waits) == (None, [(0, "turn")])


def test_a_reason_is_stored_as_data_and_one_from_an_older_release_still_reads():
    game = sitting([], [], users=(COMPUTER, B))
    computer(game, r.Play((drive("Miami"),), Why((Reason("treat", card=c("Miami")),))))
    stored = encoded(game.log[-1])
    assert "Miami" not in stored
    old = b'{"turn": 1, "note": {"remark": "why", "seat": 0, "text": "to thin out the cubes in Miami"}}'
    now, then = (brief([decoded(each, Entry)], game.table.view()) for each in (stored.encode(), old))
    assert now == then and "Miami" in now[0]
