"""With private hands, only its holder reveals a card."""

from bot.host import requests as r
from bot.host.notices import CHANNEL
from bot.host.options import DAY, HOUR
from engine import moves
from tests.bot.host.table_driver import A, B, C, D, drive, sitting
from tests.positions import c

GRANT, LIVE = "Government Grant", {"pace": "live"}


def private(*hands, **more):
    return sitting(*hands, open_hands=False, **more)


def test_prompts_go_by_dm_and_a_pass_shows_nowhere_else():
    game = private([], [GRANT], ["Airlift"])
    game.end_turn()
    assert game.told == [("bump", CHANNEL, ()), ("call", B, (B,)), ("call", C, (C,))]
    game.do(B, r.Consider())
    assert game.told == []
    game.do(B, r.Pass())
    assert (game.told, game.log) == ([("refresh", B, ())], [])


def test_a_hand_message_follows_its_hand_silently():
    game = private(["Paris"], [])
    game.do(A, drive("Miami"))
    assert game.told == [("bump", CHANNEL, ())]
    game.do(A, moves.DirectFlight(0, c("Paris")))
    assert game.told == [("bump", CHANNEL, ()), ("hand", A, ())]


def test_a_forecast_goes_by_dm():
    game = private([], ["Forecast"])
    game.do(B, moves.Forecast(1))
    assert ("call", B, ()) in game.told
    assert (len(game.table.view(1).known_top), game.table.view(0).known_top) == (6, [])


def test_a_forecast_that_cannot_go_by_dm_calls_only_its_player():
    game = private([], ["Forecast"], [])
    game.delivering = False
    game.do(B, moves.Forecast(1))
    game.do(None, r.DmFailed(B))
    assert game.told == [("call", CHANNEL, (B,)), ("refresh", B, ())]


def test_a_live_table_calls_everyone_and_never_leaves_out_the_one_who_passed():
    game = private([], [GRANT], [], options=LIVE)
    game.end_turn()
    assert game.told == [("bump", CHANNEL, ()), ("call", CHANNEL, (B, C))]
    game.do(B, r.Pass())
    assert game.told[:2] == [("refresh", CHANNEL, ()), ("call", CHANNEL, (A, B, C))]


def test_a_canceled_pass_does_not_call_a_live_table_again():
    game = private([], [GRANT], ["Airlift"], options=LIVE)
    game.do(B, r.Pass("turn"))
    game.end_turn()
    game.do(B, r.CancelPass())
    assert (game.asked, game.told) == ([1, 2], [])
    game.do(C, r.Pass())
    assert game.told == []


def test_a_discard_is_called_for_even_when_its_owner_was_the_last_to_pass():
    hand = ["Paris", "London", "Essen", "Milan", "Madrid", "Lima", "Resilient Population"]
    game = private(hand, [], draws=["Epidemic"])
    game.end_turn()
    game.do(A, r.Pass())
    assert ("call", CHANNEL, (A,)) in game.told


def test_automatic_passes_are_logged_once_a_window_without_names_when_it_closes():
    game = private([], [GRANT], ["Airlift"], ["Forecast"])
    game.do(B, r.Pass("turn"))
    game.do(D, r.Pass("turn"))
    game.end_turn()
    assert game.remarks == []
    game.do(C, r.Pass())
    assert game.remarks == [("standing-pass", None)]
    assert all(entry.user is None for entry in game.log)


def test_one_holders_expiry_does_not_show_while_another_still_has_time():
    game = private([], [GRANT], ["Airlift"])
    game.end_turn()
    game.idle(HOUR)
    game.do(C, r.Consider())
    assert [notice.to for _, notice in game.idle(11 * HOUR)] == [B]
    game.idle(HOUR)
    assert game.remarks == [("missed", None), ("still-away", None), ("still-away", None)]


def test_failed_dms_call_everyone_once_and_the_call_stays_for_the_whole_window():
    game = private([], [GRANT], ["Airlift"], ["Forecast"])
    game.end_turn()
    game.do(None, r.DmFailed(B))
    assert game.told[:2] == [("refresh", CHANNEL, ()), ("call", CHANNEL, (A, B, C, D))]
    game.do(None, r.DmFailed(C))
    assert game.pinged == set()
    for user in (B, C):
        game.do(user, r.Pass())
        assert game.told == [("refresh", user, ())]
    game.do(D, r.Pass())
    assert ("refresh", CHANNEL, ()) in game.told


def test_a_reminder_that_cannot_go_by_dm_calls_everyone():
    game = private([], [GRANT], options={"window": 0})
    game.end_turn()
    game.do(None, r.DmFailed(B))
    calls = [(notice.to, notice.ping) for _, notice in game.idle(DAY) if notice.ping]
    assert calls == [(CHANNEL, (A, B)), (B, (B,))]


def test_a_request_for_a_card_goes_unchecked_to_its_supposed_holder_whatever_they_prefer():
    for hand in (["Paris"], ["Lima"]):
        game = private([], hand)
        game.prefer(B, share_cards=True)
        game.do(A, moves.Take(c("Paris"), 1))
        assert game.waits == [(1, "consent")]
    game.refused(B, r.Answer(game.table.consent.number, True), "do not hold")
    game.answer(B, False)
    assert game.remarks == [("declined", 1)]


def test_a_missing_card_is_not_left_for_a_third_player_to_find():
    game = private([], ["Lima"], [])
    game.do(A, [moves.Take(c("Atlanta"), 1), moves.Give(c("Atlanta"), 2)])
    game.refused(B, r.Answer(game.table.consent.number, True), "do not hold")


def test_telling_and_offering_show_just_those_cards():
    game = private(["Atlanta", "Essen"], ["Paris", "Lima", "Tokyo"])
    game.refused(A, r.Tell((c("Paris"),)), "do not hold")
    game.do(B, r.Tell((c("Paris"),)))
    game.refused(B, r.Tell((c("Paris"),)), "already knows")
    game.do(B, r.Offer(c("Lima"), 0))
    game.do(A, moves.Give(c("Atlanta"), 1))
    assert game.table.view().hands == (1 << c("Atlanta"), 1 << c("Paris") | 1 << c("Lima"))


def test_a_person_sees_all_of_their_own_seats_and_no_other():
    game = private(["Essen"], ["Paris"], ["Lima"], users=(A, B, A))
    assert game.table.view_for(A).hands == (1 << c("Essen"), 0, 1 << c("Lima"))
    assert game.table.view_for(D).hands == (0, 0, 0)
