"""Deadlines, reminders, quiet hours, pauses and shelving. Every story starts at noon, UTC."""

from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from bot.host import requests as r
from bot.host.clocks import next_deadline
from bot.host.notices import CHANNEL
from bot.host.options import DAY, HOUR, MINUTE
from bot.host.preferences import Preferences
from engine import moves
from tests.bot.host.table_driver import NIGHT, STRANGER, A, B, C, drive, sitting
from tests.positions import c

GRANT = "Government Grant"


def pings(sent):
    return [(at, notice.ping) for at, notice in sent if notice.ping]


def in_a_window(quiet=None, at=0, **options):
    game = sitting([], [], [GRANT], options=options)
    game.prefer(C, quiet=quiet)
    game.now = at
    game.end_turn()
    return game


@pytest.mark.parametrize(
    ("options", "seconds"), [({}, 12 * HOUR), ({"pace": "live"}, MINUTE), ({"window": 90}, 90)]
)
def test_an_unanswered_window_passes_and_an_absent_holder_costs_only_one(options, seconds):
    game = in_a_window(**options)
    game.idle(seconds - 1)
    assert game.asked == [2]
    game.idle(1)
    assert game.remarks == [("missed", 2), ("still-away", 2), ("still-away", 2)]
    game.end_turn()
    assert (game.table.turn, game.holds(2, GRANT)) == (3, True)


def test_an_absent_holder_is_asked_again_once_they_show_up():
    game = in_a_window()
    game.idle(12 * HOUR)
    game.do(C, r.Appear())
    game.end_turn()
    assert game.asked == [2]


def test_an_absent_holder_is_asked_once_before_a_step_that_could_lose():
    game = sitting([], ["Forecast"], outbreaks=7, cubes={"Lima": 3})
    game.end_turn()
    game.idle(12 * HOUR)
    assert (game.state.phase, game.asked, game.pinged) == ("infect", [1], {B})
    game.idle(12 * HOUR)
    assert game.table.turn == 2


def test_starting_to_play_extends_a_window_but_not_for_ever():
    game = in_a_window(pace="live")
    for _ in range(3):
        game.idle(50)
        game.do(C, r.Consider())
    game.idle(50)
    game.do(C, r.Consider())
    assert game.asked == [2]
    game.idle(10)
    assert game.table.turn == 2


def test_a_consent_lapses_with_the_window_that_it_holds_open():
    game = sitting([], ["Airlift"], options={"reminder": 12 * HOUR})
    game.end_turn()
    game.idle(HOUR)
    game.do(B, moves.Airlift(1, 0, c("Lima")))
    assert pings(game.idle(12 * HOUR)) == [(13 * HOUR, (B,))]
    assert (game.remarks, game.holds(1, "Airlift")) == ([("lapsed", 1)], True)


@pytest.mark.parametrize("duty", ["turn", "discard", "forecast", "consent"])
@pytest.mark.parametrize(("pace", "unit"), [("by-post", DAY), ("live", 3 * MINUTE)])
def test_silence_brings_ever_rarer_reminders_and_nothing_else(duty, pace, unit):
    hand = ["Atlanta", "Paris", "London", "Essen", "Milan", "Madrid", "Forecast"]
    game = sitting(hand, [], options={"pace": pace})
    starts = {"discard": r.EndTurn(True), "forecast": moves.Forecast(0), "consent": moves.Give(c(hand[0]), 1)}
    game.do(A, starts.get(duty, drive("Miami")))
    state, user = game.state, B if duty == "consent" else A
    assert pings(game.idle(29 * DAY)) == [(unit * n, (user,)) for n in (1, 3, 7, 15)]
    assert (game.state, [duty for _, duty in game.waits]) == (state, [duty])


def test_an_action_puts_off_the_reminder():
    game = sitting([], [])
    game.idle(20 * HOUR)
    game.do(A, drive("Miami"))
    assert pings(game.idle(DAY)) == [(44 * HOUR, (A,))]


def test_times_can_be_switched_off_and_on_in_an_open_window():
    game = in_a_window()
    game.do(A, r.Configure({"window": 0, "reminder": 0}))
    offer_to_replace = (3 * DAY, "table", ())
    assert [(time, notice.kind, notice.ping) for time, notice in game.idle(20 * DAY)] == [offer_to_replace]
    game.do(A, r.Configure({"window": HOUR}))
    game.idle(HOUR)
    assert game.table.turn == 2


def test_another_setting_leaves_the_deadline_alone():
    game = in_a_window()
    game.idle(11 * HOUR)
    game.do(A, r.Configure({"hints": True}))
    assert next_deadline(game.table) == 12 * HOUR


def test_quiet_hours_stop_the_clock():
    assert next_deadline(in_a_window(NIGHT).table) == 22 * HOUR
    assert next_deadline(in_a_window(NIGHT, at=11 * HOUR, pace="live").table) == 11 * HOUR + MINUTE


def test_quiet_hours_hold_a_prompt_and_a_turn_ping_until_morning():
    game = in_a_window(NIGHT, at=11 * HOUR)
    assert game.pinged == set()
    assert pings(game.idle(21 * HOUR)) == [(20 * HOUR, (C,)), (32 * HOUR, (B,))]
    game = sitting([], [])
    game.prefer(B, quiet=NIGHT)
    game.now = 11 * HOUR
    game.end_turn()
    assert game.told == [("table", CHANNEL, ())]
    assert pings(game.idle(10 * HOUR)) == [(20 * HOUR, (B,))]


def test_a_held_ping_goes_out_when_its_reason_ends():
    live, awake = in_a_window(NIGHT, at=11 * HOUR), in_a_window(NIGHT, at=11 * HOUR)
    live.do(A, r.Configure({"pace": "live"}))
    awake.prefer(C)
    awake.do(C, r.Appear(new_quiet_hours=True))
    for game in (live, awake):
        assert pings(game.idle(1)) == [(11 * HOUR, (C,))]


def test_quiet_hours_follow_the_local_clock_through_a_change_to_summer_time():
    hours = Preferences(time_zone="Europe/Paris", quiet=NIGHT)
    evening = datetime(2030, 3, 30, 21, tzinfo=ZoneInfo("Europe/Paris")).timestamp()
    assert (hours.quiet_for(evening), hours.quiet_for(evening + HOUR)) == (0, 9 * HOUR)
    assert hours.stretch(evening, 2 * HOUR) == 11 * HOUR
    assert hours.waking_seconds(evening, evening + 11 * HOUR) == 2 * HOUR


def test_a_pause_refuses_moves_and_gives_its_time_back():
    game = in_a_window()
    game.idle(10 * HOUR)
    game.refused(STRANGER, r.Pause(), "no seat")
    game.refused(A, r.Resume(3), "not paused")
    game.do(A, r.Pause())
    game.refused(C, r.Pass(), "paused")
    assert game.idle(5 * DAY) == []
    game.do(B, r.Resume(3))
    assert game.told == [("table", CHANNEL, (C,))]
    assert pings(game.idle(2 * HOUR)) == [(game.now, (B,))]


def test_a_window_resumed_at_night_keeps_its_waking_hours():
    game = in_a_window(NIGHT, window=4 * HOUR)
    game.idle(HOUR)
    game.do(A, r.Pause())
    game.idle(10 * HOUR)
    game.do(A, r.Resume(3))
    assert pings(game.idle(DAY / 2)) == [(20 * HOUR, (C,)), (23 * HOUR, (B,))]


def test_a_deadline_that_downtime_pushed_into_the_night_waits_for_morning():
    game = in_a_window(NIGHT, window=4 * HOUR)
    game.downtime = 8 * HOUR
    assert pings(game.idle(14 * HOUR)) == [(13 * HOUR, (B,))]


def test_no_clock_runs_while_the_channel_refuses_the_bot():
    game = in_a_window()
    game.do(None, r.Reach("blocked"))
    assert game.idle(5 * DAY) == []
    game.do(None, r.Reach("open"))
    assert next_deadline(game.table) == 5 * DAY + 12 * HOUR


@pytest.mark.parametrize("resumer", [{"user": B}, {"user": STRANGER, "moderator": True}])
def test_thirty_silent_days_shelve_a_game_and_it_resumes_in_any_channel(resumer):
    game = sitting([], [])
    game.idle(30 * DAY - 1)
    game.do(STRANGER, r.Repost())
    game.idle(1)
    assert (game.table.status, game.table.holds_channel, next_deadline(game.table)) == (
        "shelved",
        False,
        None,
    )
    game.refused(A, drive("Miami"), "shelved")
    game.refused(STRANGER, r.Resume(7), "no seat")
    game.idle(100 * DAY)
    game.submit(r.Asker(**resumer), r.Resume(7))
    assert game.told == [("table", CHANNEL, (A,))]
    assert (game.table.status, game.table.channel) == ("playing", 7)


def test_a_deleted_channel_shelves_its_game():
    game = in_a_window()
    game.do(None, r.Reach("gone"))
    game.do(A, r.Resume(7))
    game.idle(12 * HOUR)
    assert game.table.turn == 2


def test_word_of_the_channel_that_a_game_has_left_changes_nothing():
    game = sitting([], [])
    old = game.table.channel
    game.do(None, r.ThreadLock(old, True))
    game.refused(A, r.Resume(old), "locked")
    game.do(A, r.Resume(old + 1))
    for late in (r.ThreadLock(old, True), r.Reach("gone", old)):
        game.do(None, late)
    assert (game.table.status, game.table.on_hold, game.table.frozen_at) == ("playing", False, None)
