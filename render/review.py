"""A review in words. It speaks of roles, and lays no draw at anyone's door."""

from fractions import Fraction

from engine.advisor.player import Advice
from engine.advisor.review import Review, TurnReview
from engine.advisor.review.judge import Verdict
from engine.advisor.review.turns import PlayedTurn, actions_of
from engine.moves import Move
from engine.world import COLOR_OF
from render.reasons import why
from render.recap import folded
from render.steps import steps
from render.words import SHAPES, capital, counted, disease, listed, marked, percent

LEVEL = (
    "The chance assumes the computer's level of play. A turn is judged only by what its player could know."
)
SWING = 0.1
"""The least change of the chance that is worth a remark."""


def likelihood(chance: float) -> str:
    return percent(Fraction(chance))


def points(review: Review) -> tuple[int, int, int]:
    """The opening chance, the play and the cards, rounded so that they add up to the result."""
    opening, play = min(max(round(100 * review.opening), 1), 99), round(100 * review.play)
    return opening, play, 100 * review.won - opening - play


def result(review: Review) -> str:
    return f"{'Won' if review.won else 'Lost'} in turn {len(review.turns)}"


def course(review: Review, space: str = " ") -> str:
    """The picture's line: the chance as each turn began. `space` stands within one turn's entry."""
    return " · ".join(
        " ".join(
            [f"{turn.number}: {likelihood(turn.before)}", *["☣️"] * turn.epidemics]
            + [f"{SHAPES[color]} cured" for color in turn.cures]
        ).replace(" ", space)
        for turn in review.turns
    )


def _effect(amount: int) -> str:
    size = counted(abs(amount), "point") if amount else "nothing"
    return f"{'added' if amount > 0 else 'cost'} {size}"


def _moral(review: Review) -> str:
    if review.cards <= review.play:
        return "This loss was more the cards than the play."
    return "The play mattered more than the cards, so a second try may well go better."


def luck(review: Review) -> list[str]:
    """How much was the cards, and how much the play."""
    opening, play, cards = points(review)
    lines = [
        f"The team's chance to win began at {opening}%. From there **the cards {_effect(cards)}**, and "
        f"**the play {_effect(play)}**, compared with the computer's choices."
    ]
    if -play > opening:
        lines[0] += " That is more than the team began with, since the cards gave chances back."
    if not review.won:
        lines.insert(0, _moral(review))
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


def _drop(turn: TurnReview) -> str:
    before, left = likelihood(turn.before), likelihood(turn.left)
    return f"a little off {before}" if before == left else f"{before} → {left}"


def headline(turn: TurnReview) -> str:
    name = f"**Turn {turn.number}, {turn.role}:**"
    if not turn.mistake:
        return f"{name} played {_purpose(turn.actions)}."
    if turn.mistake is turn.discards:
        return f"{name} {_drop(turn)}. Another discard would have kept more."
    return f"{name} {_drop(turn)}. There was a way {_purpose(turn.mistake) or 'to get more out of it'}."


def turning_points(review: Review) -> list[str]:
    if found := review.turning_points:
        return [headline(turn) for turn in found]
    small = " Small things added up." * (review.play <= -SWING)
    return [f"Nothing clear went wrong: no turn fell far short of the computer's choice.{small}"]


def marks(review: Review) -> dict[int, str]:
    """By the turn's number."""
    best = {review.best_turn.number: "The best turn"} if review.best_turn else {}
    return best | {turn.number: "A turning point" for turn in review.turning_points}


def comment(review: Review, played: PlayedTurn) -> list[str]:
    """What the review has to say of one turn."""
    turn = review.turns[played.number - 1]
    if turn.mistake:
        title = "A turning point" if turn in review.turning_points else "There was more in this turn"
        lessons = (_lesson(played, each, each is turn.discards) for each in turn.mistakes)
        return [f"🔶 **{title}:** {_drop(turn)}.", "\n\n".join(lessons)]
    chance = f"The chance to win was {likelihood(turn.before)}."
    if turn != review.best_turn:
        return [chance]
    gain = round(100 * turn.actions.gain)
    worth = f" It was worth {counted(gain, 'point')} more than doing nothing." * bool(gain)
    return [
        f"🟢 **The team's best turn.** {chance}{worth}",
        f"**Played:** {_told(played, turn.actions.played)}.",
        f"**Why:** {grounds(turn.actions)}",
    ]


def _purpose(verdict: Verdict) -> str:
    return why(Advice((), verdict.reasons))


def _told(played: PlayedTurn, moves: tuple[Move, ...]) -> str:
    return capital(", ".join(folded(steps(actions_of(played).before, moves)))) or "No action"


def _lesson(played: PlayedTurn, verdict: Verdict, after_draw: bool) -> str:
    return (
        f"**{'After the draw' if after_draw else 'Played'}:** {_told(played, verdict.played)}.\n"
        f"**Stronger:** {_told(played, verdict.better)}.\n"
        f"**Why:** {grounds(verdict)}"
    )


def grounds(verdict: Verdict) -> str:
    """What speaks for the stronger choice, or for the played one if it was no mistake."""
    reasons = [capital(purpose) + "."] if (purpose := _purpose(verdict)) else []
    if verdict.needed:
        cards = listed(map(marked, verdict.needed))
        colors = listed(dict.fromkeys(disease(COLOR_OF[card]) for card in verdict.needed))
        reasons.append(f"It keeps {cards} for curing {colors}.")
    return " ".join(reasons) or "It leaves the team better prepared."


def alt_text(review: Review) -> str:
    return f"The team's chance to win. {result(review)}. By turn, {course(review)}"
