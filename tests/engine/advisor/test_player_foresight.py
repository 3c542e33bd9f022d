"""The computer takes a win that is there, and no loss that its View makes certain."""

from collections import Counter

import pytest
from msgspec.structs import replace

from engine import moves
from engine.advisor.player import advise
from engine.advisor.player.skill import Skill
from engine.advisor.player.weighing import weigh
from engine.advisor.review import Review, review_turn
from engine.advisor.review.judge import chance
from engine.advisor.review.turns import turns_of
from engine.rules import apply, apply_all
from engine.state import Knowledge
from engine.view import view
from engine.world import RED, bits
from tests.engine.advisor import tight
from tests.positions import c, player, position

BLIND = Skill(width=1, finalists=1, samples=2, turns=0, reply_width=1, guesses=1)
"""So narrow that only the thorough searches can find the way."""


def turn(state, skill):
    """After the first seat's actions, and the discards between them."""
    while not state.ending:
        seat = state.over_limit[0] if state.phase == "discard" else 0
        if not (steps := advise(view(state, seat), skill=skill)[0].moves):
            break
        state = apply_all(state, steps)
    return state


def lives(state, skill):
    """Whether some order of the cards lets the first seat's own choices end the Infect step."""
    if state.ending or state.phase == "actions":
        return state.ending in (None, "won")
    if steps := advise(view(state, 0), skill=skill)[0].moves:
        return lives(apply_all(state, steps), skill)
    return any(lives(after, skill) for after in tight.infected(state))


@pytest.mark.parametrize(("actions", "events"), [(3, []), (2, ["Airlift"]), (2, ["Government Grant"])])
def test_it_takes_every_win_that_brute_force_finds(actions, events):
    outcomes = Counter()
    for seed in range(12 if events else 40):
        state = tight.near_a_win(seed, actions, events)
        there = any(end.ending for end in tight.ends_of_turn(state))
        assert (turn(state, BLIND).ending == "won") == there, seed
        outcomes[there] += 1
    assert min(outcomes[True], outcomes[False]) >= 2


@pytest.mark.parametrize("skill", [BLIND, Skill()], ids=["narrow", "shipped"])
@pytest.mark.parametrize(("actions", "events", "seeds"), [(2, [], 70), (3, [], 30), (1, ["Airlift"], 30)])
def test_no_turn_takes_a_certain_loss_that_brute_force_avoids(skill, actions, events, seeds):
    outcomes = Counter()
    for seed in range(seeds):
        state = tight.near_a_loss(seed, actions, events)
        if not tight.may_survive(tight.before_infect(replace(state, hands=(0, 0)))):
            way_out = any(tight.may_survive(tight.before_infect(end)) for end in tight.ends_of_turn(state))
            assert lives(tight.before_infect(turn(state, skill)), skill) == way_out, seed
            outcomes[way_out] += 1
    assert outcomes[True] >= 5


@pytest.mark.parametrize("event", ["Airlift", "Forecast", "One Quiet Night"])
@pytest.mark.parametrize("cards_turned", [0, 1])
def test_no_window_lets_a_certain_loss_come_that_an_event_avoids(event, cards_turned):
    saved = 0
    for seed in range(60):
        state = tight.before_infect(tight.near_a_loss(seed, 0, [event]))
        state = apply(state, moves.Infect())[0] if cards_turned else state
        if not state.ending and not tight.may_survive(replace(state, hands=(0, 0))):
            assert lives(state, BLIND) == tight.may_survive(state), seed
            saved += tight.may_survive(state)
    too_late = event == "One Quiet Night" and cards_turned
    assert not saved if too_late else saved


def two_known_outbreaks():
    """Neither of the next two cards would lose by itself. The cities around the pawn cannot be drawn."""
    known, around = ["Tokyo", "Lima"], ["Manila", "Hong Kong", "Ho Chi Minh City"]
    state = position(
        player("Scientist", "Manila", ["Paris"]),
        player("Researcher"),
        cubes={"Tokyo": 3, "Lima": 3, "Manila": 3, "Hong Kong": 3, "Ho Chi Minh City": 2},
        infections=known,
        infection_discard=around,
        outbreaks=6,
    )
    layers = bits(map(c, known)), bits(state.infection_deck[2:])
    return replace(state, knowledge=(Knowledge(layers),) * 3)


RESCUE = moves.Drive(0, c("San Francisco")), moves.Drive(0, c("Tokyo")), moves.Treat(RED)
ELSEWHERE = moves.Treat(RED), moves.Drive(0, c("Hong Kong")), moves.Treat(RED), moves.Treat(RED)
REST = moves.Draw(), moves.Infect(), moves.Infect()


def test_it_treats_the_city_whose_known_card_would_lose():
    state = two_known_outbreaks()
    assert apply_all(state, ELSEWHERE + REST).ending == "outbreaks"
    for advice in advise(view(state, 0), 2):
        assert not apply_all(state, advice.moves + REST).ending


def test_a_suggested_rescue_is_taken_and_a_suggested_loss_is_not():
    seen = view(two_known_outbreaks(), 0)
    assert weigh(seen, ELSEWHERE, RESCUE).taken
    assert not weigh(seen, RESCUE, ELSEWHERE).taken


def test_the_review_calls_a_certain_loss_a_turning_point():
    review = Review(tuple(map(review_turn, turns_of(two_known_outbreaks(), ELSEWHERE + REST))))
    assert review.turning_points == list(review.turns)
    assert review.turns[0].after == 0 < review.turns[0].before
    assert review.best_turn is None


def test_a_loss_that_only_a_drawn_event_could_avoid_is_as_grave_but_not_called_certain():
    state = two_known_outbreaks()
    state = replace(state, player_deck=state.player_deck[:-1] + bytes([c("One Quiet Night")]))
    (turn,) = map(review_turn, turns_of(state, ELSEWHERE + REST))
    assert turn.mistake.fatal and 0 < turn.after < 0.001


def test_a_teammates_hidden_event_does_not_make_a_thrown_away_turn_begin_as_a_sure_win():
    state = two_known_outbreaks()
    state = replace(state, hands=(state.hands[0], 1 << c("One Quiet Night")), open_hands=False)
    (turn,) = map(review_turn, turns_of(state, ELSEWHERE + REST))
    assert turn.before == chance(turn.actions.better_odds) < 0.999


def test_a_stored_forecast_is_played_when_some_shuffles_would_lose_at_once():
    full = ["Lima", "Santiago", "Tehran", "Montréal"]
    calm = [
        "Paris",
        "Madrid",
        "Miami",
        "Osaka",
        "Manila",
        "Baghdad",
        "Karachi",
        "Kinshasa",
        "Taipei",
        "Riyadh",
    ]
    state = position(
        player("Medic", "Jakarta"),
        player("Contingency Planner", "Cairo", stored="Forecast"),
        cubes=dict.fromkeys([*full, "Delhi"], 3),
        draws=["Epidemic"],
        bottom=["Sydney"],
        infection_discard=full + calm,
        outbreaks=6,
        epidemics=3,
    )
    state = apply(state, moves.Draw())[0]
    state = apply(state, moves.Intensify(tuple(state.infection_discard)))[0]
    assert advise(view(state, 1))[0].moves == (moves.Forecast(1),)
    state = apply(state, moves.Forecast(1))[0]
    assert not apply_all(state, [*advise(view(state, 1))[0].moves, *[moves.Infect()] * 3]).ending


def test_resilient_population_takes_out_a_card_that_would_come_back_and_lose():
    seats = player("Scientist", hand=["Resilient Population"]), player("Researcher")
    state = position(*seats, draws=["Epidemic"], bottom=["Sydney"], infections=["Paris"], outbreaks=7)
    state = apply(state, moves.Draw())[0]
    assert advise(view(state, 0), skill=BLIND)[0].moves == (moves.ResilientPopulation(0, c("Sydney")),)


def test_an_airlift_comes_before_an_epidemic_that_is_sure_to_lose():
    seats = player("Scientist"), player("Quarantine Specialist", hand=["Airlift"])
    state = position(
        *seats, draws=["Epidemic"], deck_size=2, bottom=["Sydney"], cubes={"Sydney": 1}, outbreaks=7
    )
    layers = bits(state.infection_deck[:-1]), 1 << c("Sydney")
    state = replace(state, actions_left=0, knowledge=(Knowledge(layers),) * 3)
    assert apply(state, moves.Draw())[0].ending
    assert not apply_all(state, [*advise(view(state, 1))[0].moves, moves.Draw()]).ending
