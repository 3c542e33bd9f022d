"""Choosing a turn by the turns that it makes possible. Those are planned as if no card were drawn."""

from operator import le

from engine.advisor.player.evaluator import Evaluator
from engine.advisor.player.heeding import favor
from engine.advisor.player.search import Plan, TurnSearch, judged
from engine.pieces import Seat
from engine.state import State
from engine.turn import pass_turn

TRUST = 0.55
"""How much counts of what each further turn gains, since cards will be drawn before it."""
BORROWED = 4
"""How many of the best lines lend their next turn to the others."""
FORESEEN_WIN = 3.0
"""What a win in a later turn adds to the log odds, since the cubes may still get in its way."""
SPOKEN = 2
"""The later turns that a reason may name. Too many cards come before the others to promise anything."""


class Line:
    """Plans for consecutive turns."""

    def __init__(self, plans: list[Plan], worth: float) -> None:
        self.plans = plans
        self.worth = worth


def plan_turn(
    evaluator: Evaluator, state: State, refused: frozenset[Seat], lenders: frozenset[Seat] = frozenset()
) -> list[list[Plan]]:
    """Ways to play the rest of the turn, best first, each followed by the turns foreseen."""
    skill = evaluator.skill
    found = TurnSearch(evaluator, state, refused, lenders).plans(skill.width)[: skill.shortlist]
    plans = judged(evaluator, _thorough(evaluator, found))
    if plans[0].state.ending:
        return [plans[:1]]
    lines = [Line([plan], plan.worth) for plan in _varied(plans, skill.lines)]
    dropped: list[Line] = []
    earlier = evaluator
    for turn in range(1, min(skill.turns + 1, evaluator.view.turns_left)):
        later = evaluator.later(turn)
        lines, earlier = _extended(earlier, later, lines, lenders), later
        kept = max(2, len(lines) // 2)
        lines, dropped = lines[:kept], lines[kept:] + dropped
    return [line.plans[: 1 + SPOKEN] for line in lines + dropped] + [[plan] for plan in plans]


def _thorough(evaluator: Evaluator, plans: list[Plan]) -> list[Plan]:
    """Without those that only leave more cubes than an earlier one, which the network may fail to mind."""
    boards: dict[object, list[bytes]] = {}
    kept = []
    for plan in plans:
        end = plan.state
        heeded = favor(evaluator.talk, evaluator.view, end)
        others = boards.setdefault((end.pawns, end.hands, end.stations, end.stored, heeded), [])
        if not any(all(map(le, cubes, end.cubes)) for cubes in others):
            others.append(end.cubes)
            kept.append(plan)
    return kept


def _varied(plans: list[Plan], count: int) -> list[Plan]:
    """The best plans, with at most two that leave the pawns in the same places."""
    chosen: list[Plan] = []
    for plan in plans:
        if sum(other.state.pawns == plan.state.pawns for other in chosen) < 2:
            chosen.append(plan)
            if len(chosen) >= count:
                break
    return chosen


def _extended(
    earlier: Evaluator, evaluator: Evaluator, lines: list[Line], lenders: frozenset[Seat]
) -> list[Line]:
    """Each line with one more turn, best first."""
    width, calm = evaluator.skill.reply_width, earlier.calm()
    longer = [line for line in lines if line.plans[-1].state.ending]
    searches: list[tuple[Line, TurnSearch, Plan]] = []
    for line in lines:
        if not line.plans[-1].state.ending:
            search = TurnSearch(evaluator, pass_turn(line.plans[-1].state, [])[0], frozenset(), lenders)
            searches.append((line, search, judged(evaluator, search.plans(width)[: 3 * width])[0]))
    # A narrow search finds a good turn partly by luck, which must not decide between the lines.
    best = sorted([reply for _, _, reply in searches], key=lambda reply: -reply.worth)
    borrowed = list(dict.fromkeys([reply.moves for reply in best]))[:BORROWED]
    foreseen_win = max([line.plans[0].worth for line in lines]) + FORESEEN_WIN
    for line, search, reply in searches:
        others = [search.replayed(moves) for moves in borrowed if moves != reply.moves]
        reply = max(
            [reply, *judged(evaluator, [plan for plan in others if plan])], key=lambda plan: plan.worth
        )
        # The risk of the Infect step between the two turns is already in the line's worth, and stays there.
        before = calm.worth(line.plans[-1].state)
        gain = max(foreseen_win - before, FORESEEN_WIN / 2) if reply.state.ending else reply.worth - before
        longer.append(Line([*line.plans, reply], line.worth + TRUST**evaluator.turn * gain))
    return sorted(longer, key=lambda line: -line.worth)
