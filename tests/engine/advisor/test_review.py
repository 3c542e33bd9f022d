"""The review's verdicts. The positions are so plain that any sensible weights agree."""

from math import inf
from random import Random
from unittest.mock import patch

import pytest
from msgspec.structs import replace

from benchmarks.players.random_moves import idle_move
from engine import moves
from engine.advisor.player import Reason
from engine.advisor.review import Review, review_turn
from engine.advisor.review.turns import actions_of, turns_of
from engine.deal import deal
from engine.legal import legal_moves
from engine.pieces import AIRLIFT, Role
from engine.rules import apply, apply_all
from engine.view import imagine
from engine.world import BLUE, bits
from render.review import comment
from tests.engine.advisor.near_a_cure import CURE, NIGHT, REDS, last_cure
from tests.positions import c, player, position
from tools.training.selfplay import self_play


def reviewed(start, played):
    return Review(tuple(map(review_turn, turns_of(start, played))))


def at_random(start, rng):
    state, played = start, []
    while not state.ending:
        if state.phase == "intensify":
            move = idle_move(state, rng)
        elif state.phase == "arrange":
            move = moves.Arrange(tuple(reversed(state.infection_deck[:6])))
        else:
            legal = legal_moves(state)
            kind = rng.choice(sorted({type(move).__name__ for move in legal}))
            move = rng.choice([move for move in legal if type(move).__name__ == kind])
        state = apply(state, move)[0]
        played.append(move)
    return played


def test_a_cure_thrown_away_is_the_turning_point_and_the_loss_is_the_plays():
    flight = moves.DirectFlight(0, c("Tokyo"))
    review = reviewed(last_cure(), [flight, *NIGHT, *NIGHT, moves.Draw()])
    first = review.turning_points[0]
    assert (first.number, first.role, first.before) == (1, Role.SCIENTIST, 1)
    assert (first.mistake.played, first.mistake.better) == ((flight,), (CURE,))
    assert [reason.aim for reason in first.mistake.reasons] == ["win"]
    assert not any(turn.mistake for turn in review.turns[1:])  # Nothing could be done by then.
    assert (review.play, review.cards) == (-1, 0)
    assert review.opening + review.play + review.cards == pytest.approx(0)
    assert review.cards == pytest.approx(sum(map(review.cards_in, review.turns)))


def test_a_game_that_could_not_be_won_is_nobodys_fault():
    review = reviewed(last_cure(REDS[:1], deck_size=0), [moves.Draw()])
    assert (review.turning_points, review.best_turn, review.play) == ([], None, 0)


def test_the_computers_own_play_costs_nothing_and_has_a_best_turn():
    seats = player("Scientist", "Lagos", REDS[1:]), player("Researcher", "Lagos", REDS[:1])
    start = position(*seats, deck_size=4, cured=["blue", "yellow", "black"])
    review = reviewed(start, [move for move, _ in self_play(start)])
    assert (review.won, review.turning_points, review.turns[-1].cures) == (True, [], (3,))
    assert review.play == pytest.approx(0, abs=1e-3)
    assert review.best_turn.actions.gain > 0


def test_only_the_three_costliest_mistakes_are_turning_points():
    (missed,) = reviewed(last_cure(deck_size=0), [moves.Draw()]).turns
    costly = [
        replace(missed, number=number, actions=replace(missed.actions, odds=odds))
        for number, odds in enumerate((-2, 3, -1, 0), 1)
    ]
    assert [turn.number for turn in Review(tuple(costly)).turning_points] == [1, 3, 4]


def test_discarding_from_the_last_cure_is_a_mistake_and_names_the_card():
    start = last_cure([*REDS, "Paris", "Lima"], draws=["Cairo", "Essen"], deck_size=6)
    (turn,) = turns_of(start, [moves.Draw(), moves.Discard(0, c("Tokyo"))])
    verdict = review_turn(turn).discards
    assert (verdict.mistake, verdict.needed) == (True, (c("Tokyo"),))
    assert verdict.better[0].card not in map(c, REDS)
    (turn,) = turns_of(start, [moves.Draw(), *verdict.better])
    assert not review_turn(turn).discards.mistake


def test_what_the_played_turn_did_too_is_no_reason_against_it():
    start = last_cure(REDS[:3], cubes={"Atlanta": 3}, deck_size=None, player_discard=[])
    (turn,) = turns_of(start, [moves.Treat(BLUE), moves.DirectFlight(0, c("Tokyo"))])
    both, more = Reason("prevent outbreak", card=c("Atlanta")), Reason("connect", card=c("Lima"))

    def explain(evaluator, before, plans):
        return (both,) if plans[0].moves == tuple(turn.moves) else (both, more)

    with patch.multiple("engine.advisor.review.judge", explain=explain, CLEAR=-inf, FELT=-inf):
        assert review_turn(turn).mistake.reasons == (more,)


def test_a_teammates_hidden_card_counts_against_nobody_until_it_is_shown():
    seats = player("Scientist", hand=REDS[1:]), player("Researcher", hand=REDS[:1])
    start = position(*seats, cured=["blue", "yellow", "black"], deck_size=0, open_hands=False)
    (hidden,), (shown,) = (turns_of(start, [moves.Draw()], known) for known in ({}, {1: bits([c("Tokyo")])}))
    assert not review_turn(hidden).mistake
    assert review_turn(shown).mistake.better == (moves.Take(c("Tokyo"), 1), CURE)


def test_a_turn_is_judged_by_what_its_forecast_showed_only_from_then_on():
    start = position(player("Scientist", hand=["Forecast"]), player("Medic"))
    drive, order = moves.Drive(0, c("Miami")), tuple(start.infection_deck[:6])
    forecast = [moves.Forecast(0), moves.Arrange(order)]
    (early,), (late,) = (turns_of(start, played) for played in ([*forecast, drive], [drive, *forecast]))
    assert (actions_of(early).moves, tuple(actions_of(early).before.known_top)) == ((drive,), order)
    assert (actions_of(late).moves, actions_of(late).after.known_top) == ((drive,), [])


def test_a_teammates_event_is_known_from_the_start_of_the_turn_that_it_helps():
    start = position(player("Scientist"), player("Medic", hand=["Airlift", "Lima"]), open_hands=False)
    (turn,) = turns_of(start, [moves.Airlift(1, 0, c("Cairo"))])
    assert actions_of(turn).before.hands[1] == 1 << AIRLIFT


@pytest.mark.parametrize(("seed", "open_hands"), [(1, True), (2, False), (3, False)])
def test_reshuffling_what_a_player_could_not_know_changes_no_verdict(seed, open_hands):
    rng = Random(seed)
    start = deal(rng.sample(list(Role), 2 + seed % 3), 4, rng, open_hands=open_hands)
    turns = turns_of(start, at_random(start, rng))[:7]
    assert len(turns) > 3
    for turn in turns:
        choice = actions_of(turn)
        other = imagine(choice.before, rng)
        assert other.player_deck != turn.states[0].player_deck
        assert other.infection_deck != turn.states[0].infection_deck
        (again,) = turns_of(other, choice.moves, {1: sum(choice.before.hands)})
        assert review_turn(again).actions == review_turn(turn).actions


def test_what_is_drawn_later_changes_no_verdict_on_a_discard():
    start = last_cure([*REDS, "Paris", "Lima"], draws=["Cairo", "Essen"], deck_size=12)
    decks = {"player_deck": start.player_deck[:2] + start.player_deck[:1:-1]}
    other = replace(start, infection_deck=start.infection_deck[::-1], **decks)
    (one,), (two,) = (turns_of(each, [moves.Draw(), moves.Discard(0, c("Tokyo"))]) for each in (start, other))
    assert review_turn(one) == review_turn(two)


def tokyo_is_next(*hand):
    """A Forecast has shown that Tokyo is drawn tonight, and its outbreak would be the eighth."""
    seats = player("Scientist", "Shanghai", ["Forecast"]), player("Medic", hand=hand)
    cubes = {"Tokyo": 3, "Taipei": 3, "Hong Kong": 3}
    start = position(*seats, cubes=cubes, outbreaks=7, infections=["Tokyo"])
    return start, [moves.Forecast(0), moves.Arrange(tuple(start.infection_deck[:6]))]


ELSEWHERE = [moves.Drive(0, c("Taipei")), moves.Treat(3), moves.Drive(0, c("Hong Kong")), moves.Treat(3)]


def test_a_sure_loss_taken_while_a_rescue_existed_is_a_turning_point():
    start, forecast = tokyo_is_next()
    review = reviewed(start, [*forecast, *ELSEWHERE, moves.Draw(), moves.Infect()])
    (turn,) = review.turning_points
    assert (turn.left, review.cards, review.best_turn) == (0, 0, None)
    assert apply_all(start, [*forecast, *turn.mistake.better]).count(c("Tokyo"), 3) < 3


def test_so_is_a_pass_with_the_event_that_would_have_saved_the_game():
    start, forecast = tokyo_is_next("One Quiet Night")
    turns = turns_of(start, [*forecast, *ELSEWHERE, moves.Draw(), moves.Infect()])
    review = Review(tuple(map(review_turn, turns)))
    (turn,) = review.turning_points
    assert (turn.mistake.better, turn.left, review.cards) == ((moves.OneQuietNight(1),), 0, 0)
    assert "One Quiet Night" in "".join(comment(review, turns[0]))


def test_so_is_a_forecast_that_puts_the_losing_card_on_top():
    start, forecast = tokyo_is_next()
    (turn,) = reviewed(start, [*ELSEWHERE, moves.Draw(), *forecast, moves.Infect()]).turning_points
    assert c("Tokyo") not in turn.mistake.better[0].order[:2]


def test_a_loss_that_nobody_could_know_of_blames_no_pass():
    start, _ = tokyo_is_next("One Quiet Night")
    assert reviewed(start, [*ELSEWHERE, moves.Draw(), moves.Infect()]).turns[0].window is None


def test_the_mistake_that_lost_the_game_is_a_turning_point_however_little_was_left():
    (missed,) = reviewed(last_cure(deck_size=0), [moves.Draw()]).turns
    turns = [replace(missed, number=n, actions=replace(missed.actions, odds=0)) for n in (1, 2, 3)]
    turns.append(replace(missed, number=4, actions=replace(missed.actions, better_odds=-6)))
    assert Review(tuple(turns)).turning_points[-1].number == 4


def test_a_game_with_too_few_draws_left_for_its_cures_has_no_chance_and_no_mistake():
    start = position(player("Scientist", hand=REDS), player("Medic"), deck_size=2, player_discard=[])
    start = replace(
        start, player_discard=0
    )  # The other cards are nowhere, so no color is seen to be used up.
    review = reviewed(start, [*NIGHT, moves.Draw()])
    assert ([turn.before for turn in review.turns], review.turning_points) == ([0, 0], [])
