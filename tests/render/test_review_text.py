"""A review's words and marks, from verdicts that are given, so that no weights matter."""

from itertools import combinations, pairwise
from math import dist, exp, log
from random import Random

import pytest
from msgspec.structs import replace

from engine import moves
from engine.advisor.player import Reason
from engine.advisor.review import Review, TurnReview
from engine.advisor.review.judge import Verdict
from engine.advisor.review.turns import turns_of
from engine.pieces import Role
from engine.view import view
from engine.world import RED
from render import review as words
from render.board.graph import MARK, level_of, mark_spots
from render.cards import every_hand
from tests.engine.advisor.near_a_cure import CURE, REDS, last_cure
from tests.positions import c, player, position


def verdict(before, after):
    better, odds = (log(chance / (1 - chance)) for chance in (before, after))
    return Verdict((), odds, (CURE,), better, odds, after < before, (Reason("cure", RED),), ())


def lost(*chances):
    """Each turn is its chance before and after the play."""
    turns = [
        TurnReview(
            n, Role.SCIENTIST, before, after, after - before, verdict(before, after), None, 0, (), None
        )
        for n, (before, after) in enumerate(chances, 1)
    ]
    return Review((*turns[:-1], replace(turns[-1], ending="outbreaks")))


def test_a_loss_to_the_cards_is_called_that():
    moral, figures, swing = words.luck(lost((0.9, 0.8), (0.1, 0.1)))
    assert moral == "This loss was more the cards than the play."
    assert "90%. From there **the cards cost 80 points**, and **the play cost 10 points**" in figures
    assert ("gave back" in figures, swing) == (False, "The cards were hardest in turn 1: 80% → 10%.")


def test_the_play_costs_no_more_than_the_team_began_with():
    moral, figures, *_ = words.luck(lost((0.9, 0.2), (0.7, 0.1)))
    assert "a second try may well go better" in moral
    assert ("the play cost 90 points" in figures, "the cards gave back" in figures) == (True, True)


@pytest.mark.parametrize("seed", range(40))
def test_the_figures_agree_and_can_be_true(seed):
    rng = Random(seed)
    chances = [[1 / (1 + exp(-rng.uniform(-8, 12))) for _ in "ab"] for _ in range(rng.randint(1, 9))]
    review = lost(*chances)
    if seed % 2:
        review = Review((*review.turns[:-1], replace(review.turns[-1], ending="won")))
    play, cards = words.points(review)
    assert max(abs(play), abs(cards)) <= 100 and 0 <= round(100 * review.opening) + play <= 100
    assert round(100 * review.opening) + play + cards == 100 * review.won
    first = words.course(review).split(" · ")[0].removeprefix("1: ")
    assert f"began at {first}." in " ".join(words.luck(review))


@pytest.mark.parametrize(
    ("chances", "drop"),
    [
        ((0.998, 0.991), "99.8% → 99.1%"),
        ((0.504, 0.497), "50.4% → 49.7%"),
        ((0.9999, 0.99), "over 99.9% → 99%"),
    ],
)
def test_a_small_drop_is_told_in_figures_that_differ(chances, drop):
    assert drop in words.turning_points(lost(chances))[0]


def test_the_swings_of_an_easy_game_fill_much_of_the_picture():
    chances = (0.992, 0.998, 0.9996)
    review = lost(*[(chance, chance) for chance in chances])
    levels = [level_of(review, chance) for chance in (0, *chances, 1)]
    assert (levels[0], levels[-1]) == (0, 1)
    assert min(high - low for low, high in pairwise(levels)) > 0.1


def test_the_turn_that_ended_in_the_loss_is_never_the_best():
    (turn,) = lost((0.5, 0.5)).turns
    assert Review((replace(turn, actions=replace(turn.actions, idle_odds=-3)),)).best_turn is None


def test_a_stored_event_is_not_listed_as_a_card_in_the_hand():
    seats = player("Contingency Planner", hand=["Airlift"], stored="Forecast"), player("Medic")
    assert every_hand(view(position(*seats), None))[0].endswith("⚡ Airlift ⚡ Forecast (stored)")


def test_a_turn_with_two_mistakes_counts_both_and_shows_both():
    review = lost((0.9, 0.8), (0.8, 0.6), (0.6, 0.4), (0.4, 0.15))
    thrown, kept = (moves.Discard(0, c(city)) for city in ("Tokyo", "Lima"))
    discards = replace(verdict(0.8, 0.65), played=(thrown,), better=(kept,), reasons=(), needed=(c("Tokyo"),))
    first = replace(review.turns[0], play=-0.25, discards=discards)
    review = Review((first, *review.turns[1:]))
    assert words.turning_points(review)[0].endswith("90% → 65%. Another discard would have kept more.")
    assert words.turning_points(review)[-1].endswith("40% → 15%. There was a way to cure ♦️ red.")
    start = last_cure([*REDS, "Paris", "Lima"], draws=["Cairo", "Essen"], deck_size=6)
    text = "\n".join(words.comment(review, *turns_of(start, [moves.Draw(), thrown])))
    assert "**Played:** No action.\n**Stronger:** Cure" in text
    assert "**After the draw:** Discard ♦️ Tokyo.\n**Stronger:** Discard ⭐ Lima." in text


@pytest.mark.parametrize("chances", [(0.5, 0.49), (0.99, 0.98), (0.02, 0.01), (0.99, 0.01)])
def test_the_marks_of_neighboring_turns_do_not_cover_each_other(chances):
    review = lost(*[chances] * 28)
    spots = mark_spots(review, list(review.turns[10:14]))
    assert min(dist(*pair) for pair in combinations(spots, 2)) >= 2 * MARK
