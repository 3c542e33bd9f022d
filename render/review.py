"""A review in words. It speaks of roles, and lays no draw at anyone's door."""

from engine.advisor.review import Review, TurnReview
from engine.advisor.review.judge import Verdict
from engine.advisor.review.turns import PlayedTurn, actions_of
from engine.language import _, capital, labeled, lazy, listed, ngettext, number, percent, role_name
from engine.moves import Move
from engine.world import COLOR_OF
from render.reasons import aims, purpose
from render.recap import folded
from render.steps import steps
from render.words import SHAPES, disease, marked

LEVEL = lazy(
    "The chance assumes the computer's level of play. A turn is judged only by what its player could know."
)
SWING = 0.1
"""The least change of the chance that is worth a remark."""
TENTH = 0.001


def exact_percent(chance: float, decimals: int) -> str:
    # Translators: A percentage, such as 99.5%.
    return _("{number}%", number=number(100 * chance, decimals))


def likelihood(chance: float, *, finely: bool = False) -> str:
    """In tenths of a percent near the ends, where an easy game spends most of its turns."""
    if 0 < chance < TENTH:
        return _("under {percent}", percent=exact_percent(TENTH, 1))
    if 1 - TENTH < chance < 1:
        return _("over {percent}", percent=exact_percent(1 - TENTH, 1))
    near_an_end = 0 < chance < 0.01 or 0.99 < chance < 1
    return exact_percent(chance, 1) if finely or near_an_end else percent(chance)


def points(review: Review) -> tuple[int, int]:
    """The play and the cards, rounded so that they lead from the rounded opening chance to the result."""
    opening = round(100 * review.opening)
    play = min(max(round(100 * review.play), -opening), 100 - opening)
    return play, 100 * review.won - opening - play


def result(review: Review) -> str:
    turn = len(review.turns)
    return _("Won in turn {turn}", turn=turn) if review.won else _("Lost in turn {turn}", turn=turn)


def course(review: Review, space: str = " ") -> str:
    """The picture's line: the chance as each turn began. `space` stands within one turn's entry."""
    return " · ".join(
        " ".join(
            [labeled(turn.number, likelihood(turn.before)), *["☣️"] * turn.epidemics]
            + [_("{shape} cured", shape=SHAPES[color]) for color in turn.cures]
        ).replace(" ", space)
        for turn in review.turns
    )


def _of_the_cards(amount: int) -> str:
    if amount > 0:
        return ngettext("the cards added {n} point", "the cards added {n} points", amount)
    if amount < 0:
        return ngettext("the cards cost {n} point", "the cards cost {n} points", -amount)
    return _("the cards came out even")


def _of_the_play(amount: int) -> str:
    if amount > 0:
        return ngettext("the play added {n} point", "the play added {n} points", amount)
    if amount < 0:
        return ngettext("the play cost {n} point", "the play cost {n} points", -amount)
    return _("the play came out even")


def _moral(review: Review) -> str:
    if review.cards <= review.play:
        return _("This loss was more the cards than the play.")
    return _("The play mattered more than the cards, so a second try may well go better.")


def luck(review: Review) -> list[str]:
    """How much was the cards, and how much the play."""
    play, cards = points(review)
    # Translators: {cards} and {play} are clauses like "the cards cost 3 points". A colon may set them off.
    figures = _(
        "The team's chance to win began at {chance}. From there **{cards}**, and **{play}**, "
        "compared with the computer's choices.",
        chance=likelihood(review.opening),
        cards=_of_the_cards(cards),
        play=_of_the_play(play),
    )
    if review.play_by_turn < review.play - 0.01:
        figures += " " + _("The play also gave up chances that the cards gave back.")
    lines = [figures] if review.won else [_moral(review), figures]
    worst, best = (pick(review.turns, key=review.cards_in) for pick in (min, max))
    if review.cards_in(worst) <= -SWING:
        lines.append(_hardest(worst, _change(worst.left, review.chance_following(worst))))
    if review.cards_in(best) >= SWING:
        lines.append(_kindest(best, _change(best.left, review.chance_following(best))))
    return lines


def _hardest(turn: TurnReview, change: str) -> str:
    if turn.epidemics:
        return _(
            "The cards were hardest in turn {turn}, with an Epidemic: {change}.",
            turn=turn.number,
            change=change,
        )
    return _("The cards were hardest in turn {turn}: {change}.", turn=turn.number, change=change)


def _kindest(turn: TurnReview, change: str) -> str:
    if turn.epidemics:
        return _(
            "The cards were kindest in turn {turn}, with an Epidemic: {change}.",
            turn=turn.number,
            change=change,
        )
    return _("The cards were kindest in turn {turn}: {change}.", turn=turn.number, change=change)


def _change(before: float, after: float) -> str:
    """With the digits that it takes to tell the two apart, or else only the first."""
    for finely in (False, True):
        was, now = (likelihood(chance, finely=finely and 0 < chance < 1) for chance in (before, after))
        if was != now:
            return f"{was} → {now}"
    return likelihood(before)


def turn_name(turn: TurnReview) -> str:
    return _("Turn {turn}, {role}", turn=turn.number, role=role_name(turn.role))


def headline(turn: TurnReview) -> str:
    name = turn_name(turn)
    if not turn.mistake:
        # Translators: {turn} is "Turn 3, Medic". {aims} lists messages of the context "aim, after “to”".
        return _("**{turn}:** played to {aims}.", turn=name, aims=aims(turn.actions.reasons))
    if turn.mistake is turn.discards:
        lesson = _("Another discard would have kept more.")
    elif turn.mistake.reasons:
        lesson = _("There was a way to {aims}.", aims=aims(turn.mistake.reasons))
    else:
        lesson = _("There was a way to get more out of it.")
    return _(
        "**{turn}:** {change}. {lesson}", turn=name, change=_change(turn.before, turn.left), lesson=lesson
    )


def turning_points(review: Review) -> list[str]:
    if found := review.turning_points:
        return [headline(turn) for turn in found]
    text = _("Nothing clear went wrong: no turn fell far short of the computer's choice.")
    return [" ".join([text, _("Small things added up.")]) if review.play <= -SWING else text]


def marks(review: Review) -> dict[int, str]:
    """By the turn's number."""
    best = {review.best_turn.number: _("The best turn")} if review.best_turn else {}
    return best | {turn.number: _("A turning point") for turn in review.turning_points}


def comment(review: Review, played: PlayedTurn) -> list[str]:
    """What the review has to say of one turn."""
    turn = review.turns[played.number - 1]
    if turn.mistake:
        change = _change(turn.before, turn.left)
        if turn in review.turning_points:
            title = _("🔶 **A turning point:** {change}.", change=change)
        else:
            title = _("🔶 **There was more in this turn:** {change}.", change=change)
        return [title, "\n\n".join(_lesson(played, each, each is not turn.actions) for each in turn.mistakes)]
    chance = _("The chance to win was {chance}.", chance=likelihood(turn.before))
    if turn != review.best_turn:
        return [chance]
    praise = [_("🟢 **The team's best turn.**"), chance]
    if gain := round(100 * min(turn.actions.gain, turn.after)):
        praise.append(
            ngettext(
                "It was worth {n} point more than doing nothing.",
                "It was worth {n} points more than doing nothing.",
                gain,
            )
        )
    return [
        " ".join(praise),
        _("**Played:** {steps}.", steps=_told(played, turn.actions.played)),
        _("**Why:** {reasons}", reasons=grounds(turn.actions)),
    ]


def _told(played: PlayedTurn, moves: tuple[Move, ...]) -> str:
    return capital(", ".join(folded(steps(actions_of(played).before, moves)))) or _("No action")


def _lesson(played: PlayedTurn, verdict: Verdict, after_draw: bool) -> str:
    done = _told(played, verdict.played)
    lines = (
        _("**After the draw:** {steps}.", steps=done)
        if after_draw
        else _("**Played:** {steps}.", steps=done),
        _("**Stronger:** {steps}.", steps=_told(played, verdict.better)),
        _("**Why:** {reasons}", reasons=grounds(verdict)),
    )
    return "\n".join(lines)


def grounds(verdict: Verdict) -> str:
    """What speaks for the stronger choice, or for the played one if it was no mistake."""
    reasons = [f"{capital(purpose(verdict.reasons))}."] if verdict.reasons else []
    if verdict.needed:
        cards = listed(map(marked, verdict.needed))
        colors = listed(map(disease, dict.fromkeys(COLOR_OF[card] for card in verdict.needed)))
        # Translators: "It" is the stronger way to play a turn.
        reasons.append(_("It keeps {cards} for curing {colors}.", cards=cards, colors=colors))
    return " ".join(reasons) or _("It leaves the team better prepared.")


def alt_text(review: Review) -> str:
    return _(
        "The team's chance to win. {result}. By turn, {chances}",
        result=result(review),
        chances=course(review),
    )
