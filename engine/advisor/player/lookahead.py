"""Choosing a turn by the turns that it makes possible. Those are planned as if no card were drawn."""

from collections.abc import Iterator
from itertools import chain, islice
from typing import NamedTuple

from engine.advisor.player.evaluator import HOPELESS, WON, Evaluator
from engine.advisor.player.ranking import ranked
from engine.advisor.player.search import Plan, TurnSearch
from engine.pieces import Seat
from engine.state import State
from engine.turn import pass_turn

TRUST = 0.55
"""How much counts of what each further turn gains, since cards will be drawn before it."""
BORROWED = 4
"""How many of the best lines lend their next turn to the others."""
FORESEEN_WIN = 3.0
"""What a win in a later turn adds to the log odds, since the cubes may still get in its way."""
FAR_BEHIND = 1.0
"""The log odds that later turns do not make up for."""
SPOKEN = 2
"""The later turns that a reason may name. Too many cards come before the others to promise anything."""


class Line(NamedTuple):
    """Plans for consecutive turns."""

    plans: list[Plan]
    worth: float


def plan_turn(
    evaluator: Evaluator, state: State, lenders: frozenset[Seat] = frozenset()
) -> Iterator[list[Plan]]:
    """Ways to play the rest of the turn, best first, each followed by the turns foreseen.

    `lenders` are the teammates who will play an Event in the middle of a turn, if it helps.
    """
    skill = evaluator.skill
    plans = ranked(TurnSearch(evaluator, state, lenders | {state.active}), skill.width)
    lines = [Line([plan], plan.worth) for plan in islice(plans, min(skill.lines, skill.finalists))]
    close = sum(line.worth > lines[0].worth - FAR_BEHIND for line in lines)
    lines, dropped = lines[:close], lines[close:]
    for turn in range(
        1, min(skill.turns + 1, evaluator.view.turns_left) if HOPELESS < lines[0].worth < WON else 0
    ):
        lines = _extended(evaluator.later(turn - 1, calm=True), evaluator.later(turn), lines, lenders)
        kept = max(2, len(lines) // 2)
        lines, dropped = lines[:kept], lines[kept:] + dropped
    return chain((line.plans[: 1 + SPOKEN] for line in lines + dropped), ([plan] for plan in plans))


def _extended(
    calm: Evaluator, evaluator: Evaluator, lines: list[Line], lenders: frozenset[Seat]
) -> list[Line]:
    """Each line with one more turn, best first."""
    longer = [line for line in lines if line.plans[-1].state.ending]
    searches: list[tuple[Line, TurnSearch, Plan]] = []
    for line in lines:
        if not line.plans[-1].state.ending:
            start = pass_turn(line.plans[-1].state, [])[0]
            search = TurnSearch(evaluator, start, lenders | {start.active})
            searches.append((line, search, search.best(evaluator.skill.reply_width)))
    # A narrow search finds a good turn partly by luck, which must not decide between the lines.
    best = sorted([reply for _, _, reply in searches], key=lambda reply: -reply.worth)
    borrowed = list(dict.fromkeys([reply.moves for reply in best]))[:BORROWED]
    foreseen_win = max([line.plans[0].worth for line in lines]) + FORESEEN_WIN
    for line, search, reply in searches:
        others = [search.replayed(moves) for moves in borrowed if moves != reply.moves]
        reply = max([reply, *filter(None, others)], key=lambda plan: plan.worth)
        # The risk of the Infect step between the two turns is already in the line's worth, and stays there.
        before = calm.worth(line.plans[-1].state)
        gain = max(foreseen_win - before, FORESEEN_WIN / 2) if reply.state.ending else reply.worth - before
        longer.append(Line([*line.plans, reply], line.worth + TRUST**evaluator.turn * gain))
    return sorted(longer, key=lambda line: -line.worth)
