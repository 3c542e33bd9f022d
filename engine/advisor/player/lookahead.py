"""Choosing a turn by the turns that it makes possible. Those are planned as if no card were drawn."""

from engine.advisor.player.endgame import Endgame
from engine.advisor.player.judge import WON, Judge
from engine.advisor.player.search import Plan, TurnSearch
from engine.advisor.player.skill import Skill
from engine.moves import Move
from engine.pieces import ACTIONS, Seat
from engine.rules import apply
from engine.state import State
from engine.turn import pass_turn

BORROWED = 4
"""How many of the best lines lend their next turn to the others."""


class Line:
    """Plans for consecutive turns."""

    def __init__(self, plans: list[Plan], banked: float, worth: float) -> None:
        self.plans = plans
        self.banked = banked
        """What the earlier turns add to the worth, whatever follows."""
        self.worth = worth


def plan_turn(judge: Judge, state: State, refused: frozenset[Seat], skill: Skill) -> list[list[Plan]]:
    """Ways to play the rest of the turn, best first, each followed by the turns foreseen."""
    plans = TurnSearch(judge, state, 0, refused).plans(skill.width, state.active)
    if plans[0].state.ending:
        return [plans[:1]]
    lines = [
        Line([plan], 0.0, plan.worth) for plan in _varied(plans, skill.lines * state.actions_left // ACTIONS)
    ]
    dropped: list[Line] = []
    for turn in range(1, min(skill.turns + 1, judge.view.turns_left)):
        lines = _extended(judge, lines, turn, skill.reply_width)
        kept = max(2, len(lines) * 2 // 3)
        lines, dropped = lines[:kept], lines[kept:] + dropped
    found = [line.plans for line in lines + dropped]
    turns = len(found[0]) - 1 if found[0][-1].state.ending else judge.view.turns_left
    if win := Endgame(skill.endgame, refused).soonest_win(state, min(turns, len(state.roles) + 1)):
        found.insert(0, _played(state, win))
    return found


def _varied(plans: list[Plan], count: int) -> list[Plan]:
    """The best plans, with at most two that leave the pawns in the same places."""
    chosen: list[Plan] = []
    for plan in plans:
        if sum(other.state.pawns == plan.state.pawns for other in chosen) < 2:
            chosen.append(plan)
            if len(chosen) >= count:
                break
    return chosen


def _extended(judge: Judge, lines: list[Line], turn: int, width: int) -> list[Line]:
    """Each line with one more turn, best first."""
    trust = judge.weights.trust
    share = trust ** (turn - 1)
    longer = [line for line in lines if line.plans[-1].state.ending]
    searches: list[tuple[Line, TurnSearch, Plan]] = []
    for line in lines:
        if not line.plans[-1].state.ending:
            start = pass_turn(line.plans[-1].state, [])[0]
            search = TurnSearch(judge, start, turn, frozenset())
            searches.append((line, search, search.plans(width, start.active)[0]))
    # A narrow search finds a good turn partly by luck, which must not decide between the lines.
    best = sorted([reply for _, _, reply in searches], key=lambda reply: -reply.worth)
    borrowed = list(dict.fromkeys([reply.moves for reply in best]))[:BORROWED]
    for line, search, reply in searches:
        for moves in borrowed:
            other = None if moves == reply.moves else search.replayed(moves)
            if other is not None and other.worth > reply.worth:
                reply = other
        # Tonight's risk is run in full; the rest of a turn's worth may yet be revised.
        last = line.plans[-1]
        tonight = judge.tonight(last.state, judge.danger(turn - 1))
        banked = line.banked + share * ((1 - trust) * (last.worth + tonight) - tonight)
        longer.append(Line([*line.plans, reply], banked, banked + share * trust * reply.worth))
    return sorted(longer, key=lambda line: -line.worth)


def _played(state: State, turns: list[list[Move]]) -> list[Plan]:
    plans = []
    for moves in turns:
        for move in moves:
            state = apply(state, move)[0]
        plans.append(Plan(state, tuple(moves), WON))
        state = pass_turn(state, [])[0]
    return plans
