"""A review's words and marks, from verdicts that are given, so that no weights matter."""

from itertools import combinations
from math import dist, log

import pytest
from msgspec.structs import replace

from engine import moves
from engine.advisor.player import Reason
from engine.advisor.review import Review, TurnReview
from engine.advisor.review.judge import Verdict
from engine.advisor.review.turns import turns_of
from engine.pieces import Role
from engine.world import RED
from render import review as words
from render.board.graph import MARK, mark_spots
from tests.engine.advisor.test_review import CURE, REDS, last_cure
from tests.positions import c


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
    assert ("gave chances back" in figures, swing) == (False, "The cards were hardest in turn 1: 80% → 10%.")


def test_play_that_cost_more_than_the_opening_chance_is_explained():
    moral, figures, *_ = words.luck(lost((0.9, 0.2), (0.7, 0.1)))
    assert "a second try may well go better" in moral
    assert ("the play cost 130 points" in figures, "gave chances back" in figures) == (True, True)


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
