"""A review in words. It speaks of roles, and lays no draw at anyone's door."""

from fractions import Fraction

from engine.advisor.player import Advice
from engine.advisor.review import Review, TurnReview
from engine.advisor.review.judge import Verdict
from engine.advisor.review.turns import PlayedTurn, actions_of
from engine.moves import Move
from engine.world import COLOR_OF
from render.reasons import why
from render.steps import steps
from render.words import SHAPES, capital, counted, disease, listed, marked, percent

LEVEL = "The chance assumes that the computer plays on from there. A turn is judged by what its player could know."
NOTHING_WRONG = "Nothing clear went wrong: no turn fell far short of the computer's choice."
SWING = 0.1
"""The least that one turn's cards change the chance by, if they are to be mentioned."""


def likelihood(chance: float) -> str:
    return percent(Fraction(chance))


def points(review: Review) -> tuple[int, int, int]:
    """The opening chance, the play and the cards, rounded so that they add up to the result."""
    opening, play = min(max(round(100 * review.opening), 1), 99), round(100 * review.play)
    return opening, play, 100 * review.won - opening - play


def result(review: Review) -> str:
    return f"{'Won' if review.won else 'Lost'} in turn {len(review.turns)}"


def course(review: Review) -> str:
    """The picture's line: the chance as each turn began."""
    return " · ".join(
        " ".join(
            [f"{turn.number}: {likelihood(turn.before)}", *["☣️"] * turn.epidemics]
            + [f"{SHAPES[color]} cured" for color in turn.cures]
        )
        for turn in review.turns
    )


def _effect(amount: int) -> str:
    return (
        f"{'added' if amount > 0 else 'cost'} {counted(abs(amount), 'point')}" if amount else "cost nothing"
    )


def luck(review: Review) -> list[str]:
    """How much was the cards, and how much the play."""
    opening, play, cards = points(review)
    lines = [
        f"The team began with a chance of {opening}%. From there **the cards {_effect(cards)}**, and "
        f"**the play {_effect(play)}** against the computer's."
    ]
    worst, best = (pick(review.turns, key=review.cards_in) for pick in (min, max))
    for turn, kind, change in (
        (worst, "hardest", -review.cards_in(worst)),
        (best, "kindest", review.cards_in(best)),
    ):
        if change >= SWING:
            swing = f"{likelihood(turn.left)} → {likelihood(review.chance_following(turn))}"
            epidemic = ", with an Epidemic" * bool(turn.epidemics)
            lines.append(f"The cards were {kind} in turn {turn.number}{epidemic}: {swing}.")
    return lines


def headline(turn: TurnReview) -> str:
    title = f"**Turn {turn.number}, {turn.role}:**"
    if turn.mistake:
        return f"{title} {likelihood(turn.before)} → {likelihood(turn.left)}"
    return f"{title} {_purpose(turn.actions) or 'as good as any'}"


def _purpose(verdict: Verdict) -> str:
    return why(Advice((), verdict.reasons))


def _told(played: PlayedTurn, moves: tuple[Move, ...]) -> str:
    return capital(", ".join(steps(actions_of(played).before, moves))) or "No action"


def turning_point(played: PlayedTurn, verdict: Verdict) -> list[str]:
    """What was played, what would have been better, and why."""
    lines = [
        f"**Played:** {_told(played, verdict.played)}.",
        f"**Stronger:** {_told(played, verdict.better)}.",
    ]
    reasons = [capital(purpose) + "."] if (purpose := _purpose(verdict)) else []
    if verdict.needed:
        colors = dict.fromkeys(disease(COLOR_OF[card]) for card in verdict.needed)
        reasons.append(
            f"It keeps {listed(map(marked, verdict.needed))}, which curing {listed(colors)} needed."
        )
    return [*lines, f"**Why:** {' '.join(reasons) or 'It leaves a more useful hand.'}"]


def praise(played: PlayedTurn, verdict: Verdict) -> list[str]:
    worth = f"That was worth {counted(max(round(100 * verdict.gain), 1), 'point')} more than waiting."
    return [f"**Played:** {_told(played, verdict.played)}.", worth]


def alt_text(review: Review) -> str:
    return f"The team's chance to win. {result(review)}. By turn, {course(review)}"
