"""Event windows: who is asked, standing passes, "only when it matters", and standing orders."""

import pytest

from bot.host import requests as r
from bot.host.notices import CHANNEL
from bot.host.options import HOUR
from engine import moves
from engine.pieces import ONE_QUIET_NIGHT, RESILIENT_POPULATION
from tests.bot.host.table_driver import A, B, C, drive, sitting
from tests.positions import c

GRANT, NIGHT, RESILIENT = "Government Grant", "One Quiet Night", "Resilient Population"
EPIDEMIC = {"draws": ["Epidemic"], "bottom": ["Lima"], "infection_discard": ["Paris", "Tokyo"]}
BRINK = {"outbreaks": 7, "cubes": {"Lima": 3}}
MATTERS = {"prompts": "when-it-matters"}


def stops(game):
    """Pass until the next turn, and say where the game stopped and for whom."""
    turn, found = game.table.turn, []
    while game.table.turn == turn and game.asked:
        found.append((game.state.phase, game.state.infected, game.asked))
        for seat in game.asked:
            game.do(game.table.players[seat].acting, r.Pass())
    return found


def test_every_holder_is_asked_at_once_and_the_game_goes_on_when_all_have_passed():
    game = sitting([], [GRANT], ["Airlift"], [])
    game.end_turn()
    assert game.asked == [1, 2]
    assert game.told == [("bump", CHANNEL, ()), ("call", CHANNEL, (B, C))]
    pressed = game.table.decision
    game.do(B, r.Pass(), decision=pressed)
    assert (game.asked, game.pinged) == ([2], set())
    game.refused(B, r.Pass(), "No Event window", decision=pressed)
    game.do(C, r.Pass(), decision=pressed)
    assert (game.state.phase, game.asked, game.pinged) == ("infect", [1, 2], {B})
    game.refused(C, r.Pass(), "moved on", decision=pressed)


def test_end_turn_is_the_pass_before_the_draw():
    game = sitting([GRANT], [])
    game.end_turn()
    assert stops(game) == [("infect", 0, [0]), ("infect", 1, [0])]


def test_before_intensify_only_resilient_population_is_asked_for():
    game = sitting([], [GRANT], [RESILIENT], draws=["Epidemic", "Epidemic"])
    game.end_turn()
    assert stops(game) == [
        ("actions", 0, [1]),
        ("intensify", 0, [2]),
        ("epidemic", 0, [1]),
        ("intensify", 0, [2]),
        ("infect", 0, [1]),
        ("infect", 1, [1, 2]),
    ]


def test_a_stored_event_and_one_just_drawn_are_asked_for():
    game = sitting([], [], roles=["Contingency Planner", "Medic"], player_discard=[GRANT])
    game.do(A, moves.Retrieve(c(GRANT)))
    game.end_turn()
    assert game.asked == [0]
    game = sitting([], [], draws=[RESILIENT, "Epidemic"])
    game.end_turn()
    assert (game.state.phase, game.asked) == ("intensify", [0])


def test_nobody_is_kept_waiting_before_a_draw_that_must_lose():
    game = sitting([], ["Airlift"], deck_size=1)
    game.end_turn()
    assert game.state.ending == "cards"


def test_after_an_event_all_who_still_hold_one_are_asked_again():
    game = sitting(["Airlift"], [GRANT], [NIGHT])
    game.end_turn()
    pressed = game.table.decision
    game.do(B, moves.GovernmentGrant(1, c("Lima")), decision=pressed)
    assert (game.asked, game.pinged) == ([0, 2], {A, C})
    game.refused(A, r.Pass(), "moved on", decision=pressed)
    game.do(C, moves.OneQuietNight(2), decision=pressed)
    assert game.state.quiet_night


def test_an_event_button_dies_with_its_window():
    game = sitting([], [NIGHT])
    game.end_turn()
    pressed = game.table.decision
    game.do(B, r.Pass())
    game.refused(B, moves.OneQuietNight(1), "moved on", decision=pressed)


def test_an_event_works_unprompted_but_only_for_its_holder():
    game = sitting([], [GRANT])
    game.refused(A, moves.GovernmentGrant(1, c("Lima")), "another player")
    game.do(B, moves.GovernmentGrant(1, c("Lima")))
    assert game.state.has_station(c("Lima"))
    assert (game.waits, game.pinged) == ([(0, "turn")], set())


def test_a_pass_for_the_turn_is_logged_at_each_use_and_ends_with_the_turn():
    game = sitting([], [], [GRANT])
    game.end_turn()
    game.do(C, r.Pass("turn"))
    assert game.remarks == [("standing-pass", 2)] * 2
    game.end_turn()
    assert (game.table.turn, game.asked) == (2, [2])


def test_a_pass_until_my_turn_may_go_with_end_turn_and_lasts_a_round():
    game = sitting([GRANT], [], [])
    game.end_turn("my-turn")
    game.end_turn()
    game.end_turn()
    assert game.waits == [(0, "turn")]
    game.end_turn()
    assert game.asked == [0]


def test_a_pass_in_advance_survives_a_teammates_action_but_not_the_turn():
    game = sitting([], [], [GRANT])
    pressed = game.table.decision
    game.do(A, drive("Chicago"))
    game.refused(C, r.Pass(), "No Event window")
    game.do(C, r.Pass("turn"), decision=pressed)
    game.refused(C, r.Pass("turn"), "already passing")
    game.end_turn()
    assert game.table.turn == 2
    game.refused(C, r.Pass("turn"), "moved on", decision=pressed)


def test_a_single_pass_in_advance_answers_one_window():
    game = sitting([], [GRANT])
    game.do(B, r.Pass(ahead=True))
    game.end_turn()
    assert (game.table.state.phase, game.table.state.infected, game.asked) == ("infect", 0, [1])
    assert game.table.players[1].standing_pass is None


def test_a_canceled_pass_reopens_the_question():
    game = sitting([], [GRANT], ["Airlift"])
    game.refused(B, r.CancelPass(), "no pass to cancel")
    game.do(B, r.Pass("my-turn"))
    game.end_turn()
    assert game.asked == [2]
    game.do(B, r.CancelPass())
    assert game.asked == [1, 2]


@pytest.mark.parametrize("start", [EPIDEMIC, {"draws": ["Airlift"]}, BRINK])
def test_a_standing_pass_ends_at_an_epidemic_a_new_event_or_the_brink(start):
    game = sitting([GRANT], [], **start)
    game.end_turn("my-turn")
    assert (game.state.phase, game.state.infected, game.asked) == ("infect", 0, [0])
    assert game.table.players[0].standing_pass is None


def test_a_pass_given_in_sight_of_a_danger_covers_that_step_and_no_later_one():
    game = sitting([], [], [NIGHT], **BRINK)
    game.do(C, r.Pass("my-turn"))
    game.end_turn()
    game.do(C, r.Pass("my-turn"))
    assert game.table.turn == 2
    game.end_turn()
    assert (game.state.phase, game.asked) == ("infect", [2])


def test_a_danger_that_undo_brings_back_ends_a_pass_given_without_it():
    game = sitting([NIGHT], ["Forecast"], [GRANT], **BRINK)
    game.end_turn()
    game.do(B, r.Pass())
    game.do(C, r.Pass())
    game.do(A, moves.OneQuietNight(0))
    game.do(B, r.Pass("turn"))
    game.do(A, r.Undo())
    assert game.asked == [0, 1, 2]


def test_end_turn_warns_a_holder_who_could_stop_a_losing_epidemic():
    roles = ["Quarantine Specialist", "Medic"]
    game = sitting(["Airlift"], [], roles=roles, draws=["Epidemic"], deck_size=4, **BRINK)
    game.do(A, [drive("Chicago"), drive("Atlanta")] * 2)
    game.refused(A, r.EndTurn(), "could lose the game")


@pytest.mark.parametrize(
    ("event", "start", "expected"),
    [
        (NIGHT, {}, []),
        (NIGHT, EPIDEMIC, [("infect", 0, [1])]),
        (GRANT, EPIDEMIC, []),
        (RESILIENT, EPIDEMIC, [("intensify", 0, [1])]),
        (NIGHT, BRINK, [("infect", 0, [1])]),
        ("Forecast", BRINK, [("infect", 0, [1]), ("infect", 1, [1])]),
        (GRANT, BRINK, []),
    ],
)
def test_when_it_matters_asks_only_for_an_event_that_could_change_things(event, start, expected):
    game = sitting([], [event], options=MATTERS, **start)
    game.end_turn()
    assert stops(game) == expected


def test_when_it_matters_asks_before_a_likely_outbreak_but_never_peeks():
    game = sitting([], [NIGHT], options=MATTERS, cubes={"Lima": 3}, infections=["Lima"])
    game.end_turn()
    assert (game.table.turn, game.state.outbreaks) == (2, 1)
    game = sitting(["Forecast"], [NIGHT], options=MATTERS, cubes={"Lima": 3}, infections=["Lima"])
    game.do(A, moves.Forecast(0))
    game.do(A, moves.Arrange(tuple(game.state.infection_deck[:6])))
    game.end_turn()
    assert (game.state.outbreaks, game.asked) == (0, [1])


def test_a_preference_beats_the_tables_option_and_takes_effect_in_the_open_window():
    game = sitting([], [GRANT], ["Airlift"], options=MATTERS)
    game.prefer(B, prompts="every")
    game.end_turn()
    assert game.asked == [1]
    game.prefer(B, prompts="when-it-matters")
    game.do(B, r.Appear())
    assert game.table.turn == 2


def test_a_standing_order_plays_one_quiet_night_after_the_next_epidemic_only():
    game = sitting([], [NIGHT], options=MATTERS, draws=["Paris", "Essen", "Epidemic"])
    game.do(B, r.Order(ONE_QUIET_NIGHT, True))
    game.end_turn()
    assert game.holds(1, NIGHT)
    game.end_turn()
    assert (game.table.turn, game.state.infection_discard) == (3, b"")
    assert game.remarks == [("order", 1)]


def test_a_standing_order_removes_the_epidemics_city():
    game = sitting([], [RESILIENT], options=MATTERS, **EPIDEMIC)
    game.do(B, r.Order(RESILIENT_POPULATION, True))
    game.end_turn()
    assert game.table.turn == 2
    assert c("Lima") not in game.state.infection_deck + game.state.infection_discard


def test_an_order_given_during_an_epidemic_waits_for_the_next():
    game = sitting([], [RESILIENT], options=MATTERS, **EPIDEMIC)
    game.end_turn()
    game.do(B, r.Order(RESILIENT_POPULATION, True))
    assert (game.holds(1, RESILIENT), game.asked) == (True, [1])


def test_an_order_needs_the_card_and_can_be_taken_back():
    game = sitting([], [NIGHT, GRANT], options=MATTERS, **EPIDEMIC)
    game.refused(A, r.Order(ONE_QUIET_NIGHT, True), "do not hold")
    game.refused(B, r.Order(c(GRANT), True), "Only One Quiet Night")
    game.refused(B, r.Order(ONE_QUIET_NIGHT, False), "no standing order")
    game.do(B, r.Order(ONE_QUIET_NIGHT, True))
    game.do(B, r.Order(ONE_QUIET_NIGHT, False))
    game.end_turn()
    assert (game.holds(1, NIGHT), game.asked) == (True, [1])


def on_the_brink(*hands, **more):
    """The window before an Infect step that is sure to bring the eighth outbreak."""
    game = sitting(*hands, outbreaks=7, cubes={"Lima": 3}, infections=["Lima"], **more)
    game.end_turn()
    while game.state.phase != "infect":
        game.do(game.table.players[game.asked[0]].acting, r.Pass())
    return game


@pytest.mark.parametrize("open_hands", [True, False])
@pytest.mark.parametrize("passed_before", [True, False])
def test_a_request_that_lapses_is_no_pass_of_its_askers(open_hands, passed_before):
    game = on_the_brink(["One Quiet Night", "Airlift"], [], [GRANT], open_hands=open_hands)
    if passed_before:
        game.do(A, r.Pass("turn"))
    game.do(A, moves.Airlift(0, 1, c("Paris")))
    game.do(C, r.Pass())
    sent = game.idle(12 * HOUR + 1)
    assert (game.table.status, game.asked) == ("playing", [0])
    assert any(A in notice.ping for _, notice in sent)


def test_an_undo_that_nobody_answers_is_no_pass_either():
    game = on_the_brink(["One Quiet Night"], [GRANT])
    game.do(B, moves.GovernmentGrant(1, c("Paris")))
    game.do(A, r.Undo())
    game.idle(12 * HOUR + 1)
    assert (game.table.status, game.asked) == ("playing", [0])


def test_the_askers_other_seat_does_not_time_out_while_they_wait():
    game = on_the_brink(["Airlift"], [], ["One Quiet Night"], users=(A, B, A))
    game.do(A, moves.Airlift(0, 1, c("Paris")))
    game.idle(12 * HOUR + 1)
    assert game.asked == [0, 2]


@pytest.mark.parametrize("pace", ["live", "by-post"])
def test_a_no_calls_the_asker_again_in_a_roll_call(pace):
    game = on_the_brink(["Airlift"], [], open_hands=False, options={"pace": pace})
    game.do(None, r.DmFailed(A))
    game.do(A, moves.Airlift(0, 1, c("Paris")))
    game.answer(B, yes=False)
    assert any(notice.to == CHANNEL and A in notice.ping for notice in game.notices)


def test_a_plain_pass_can_be_canceled_while_the_window_is_open():
    game = on_the_brink(["Airlift"], [GRANT])
    game.do(A, r.Pass())
    game.do(A, r.CancelPass())
    assert game.asked == [0, 1]


def test_a_missed_window_is_no_pass_for_whoever_takes_the_seat():
    game = on_the_brink(["One Quiet Night"], [GRANT], [])
    game.idle(HOUR)
    game.do(B, r.Consider())
    game.idle(11 * HOUR + 1)
    assert game.asked == [1]
    game.do(A, r.Leave(C))
    assert game.asked == [0, 1]
