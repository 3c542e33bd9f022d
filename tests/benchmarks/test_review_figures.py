"""The review benchmark's yardsticks."""

import pytest

from benchmarks.blunders import cure_thrown_away, needed_card_spent, turn_wasted
from benchmarks.review import calibration_error
from engine import moves
from engine.advisor.review.turns import turns_of
from engine.world import BLUE
from tests.engine.advisor.near_a_cure import CURE, REDS, last_cure
from tests.positions import c, player, position


def test_errors_in_different_bins_do_not_cancel():
    assert calibration_error([(0.75, True)] * 3 + [(0.75, False)]) == 0
    assert calibration_error([(0.2, True), (0.8, False), (1.0, True), (0.0, False)]) == pytest.approx(0.4)


def test_a_cure_is_thrown_away_only_once_too_few_cards_are_left():
    (turn,) = turns_of(last_cure([*REDS, "Manila"], player_discard=[]), [CURE])
    (spoiled,) = turns_of(turn.states[0], cure_thrown_away(turn))
    assert spoiled.states[-1].hands[0].bit_count() == len(REDS) - 1


def test_a_card_is_needed_when_its_holder_is_one_short():
    (short,), (far,) = (turns_of(last_cure(hand), []) for hand in (REDS[:3], REDS[:2]))
    assert ([type(move) for move in needed_card_spent(short)], needed_card_spent(far)) == (
        [moves.DirectFlight],
        [],
    )


def test_a_turn_is_wasted_only_beside_an_outbreak_that_is_sure():
    start = position(player("Scientist", hand=["Forecast"]), player("Medic"), cubes={"Atlanta": 3})
    (unsure,) = turns_of(start, [moves.Treat(BLUE)])
    assert start.infection_deck.index(c("Atlanta")) < 6
    order = tuple(sorted(start.infection_deck[:6], key=lambda city: city != c("Atlanta")))
    (seen,) = turns_of(start, [moves.Forecast(0), moves.Arrange(order)])
    (sure,) = turns_of(seen.states[-1], [moves.Treat(BLUE)])
    assert (turn_wasted(unsure), turn_wasted(sure)) == ([], [moves.Draw()])
