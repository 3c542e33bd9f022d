"""Beam search over one turn, and over the teammates' turns that follow it."""

from engine.advisor.player.danger import Danger
from engine.advisor.player.judge import Judge
from engine.advisor.player.options import Options
from engine.advisor.player.skill import Skill
from engine.moves import Discard, Move
from engine.pieces import HAND_LIMIT, Seat
from engine.rules import apply
from engine.state import State
from engine.turn import pass_turn
from engine.world import members

EFFORT = 0.01
"""The cost of a move, so that of two ways to the same end the shorter wins."""


class Plan:
    """Moves within one turn, and where they lead."""

    def __init__(self, state: State, moves: tuple[Move, ...], worth: float) -> None:
        self.state = state
        self.moves = moves
        self.worth = worth


def best_first(plans: list[Plan]) -> list[Plan]:
    return sorted(plans, key=lambda plan: -plan.worth)


class TurnSearch:
    def __init__(self, judge: Judge, start: State, turn: int, refused: frozenset[Seat]) -> None:
        self.judge, self.start = judge, start
        self.danger: Danger = judge.danger(turn)
        self.options = Options(judge, start, self.danger, refused)
        self.seen: set[object] = {_key(start)}

    def plans(self, width: int, holder: Seat) -> list[Plan]:
        """Ways to play the turn with `holder`'s Events, best first. Stopping early is one of them."""
        level = [Plan(self.start, (), self.judge.worth(self.start, self.danger))]
        found: list[Plan] = []
        while level:
            level = best_first(level)
            for plan in level[: 1 + width // 8]:
                level += self._after(plan, self.options.events(plan.state, holder))
            level = best_first(level)
            found += level
            if level[0].state.ending or not level[0].state.actions_left:
                break
            kept, level = level[:width], []
            for plan in kept:
                level += self._after(plan, self.options.actions(plan.state))
        return best_first(found)

    def _after(self, plan: Plan, moves: list[Move]) -> list[Plan]:
        found = []
        effort = EFFORT * (len(plan.moves) + 1)
        for move in moves:
            state = apply(plan.state, move)[0]
            key = _key(state)
            if key not in self.seen:
                self.seen.add(key)
                if state.phase == "discard":
                    state = self._within_limit(state)
                found.append(Plan(state, (*plan.moves, move), self.judge.worth(state, self.danger) - effort))
        return found

    def _within_limit(self, state: State) -> State:
        seat = next(seat for seat, hand in enumerate(state.hands) if hand.bit_count() > HAND_LIMIT)
        choices = [apply(state, Discard(seat, card))[0] for card in members(state.hands[seat])]
        return max(choices, key=lambda choice: self.judge.worth(choice, self.danger))


def _key(state: State) -> object:
    return state.pawns, state.hands, state.cubes, state.stations, state.stored


class Line:
    """A plan for this turn, and plans for the turns after it as if no card were drawn."""

    def __init__(self, plans: list[Plan], banked: float, worth: float) -> None:
        self.plans = plans
        self.banked = banked
        """What the earlier turns add to the worth, whatever follows."""
        self.worth = worth


def look_ahead(judge: Judge, plans: list[Plan], skill: Skill) -> list[Line]:
    """The best line that starts with each plan, best first. Plans that fall behind are dropped on the way."""
    lines = [Line([plan], 0.0, plan.worth) for plan in plans]
    dropped: list[Line] = []
    trust, share = skill.weights.trust, 1.0
    for turn in range(1, min(skill.turns, judge.view.deck_size // 2) + 1):
        longer: list[Line] = []
        for line in lines:
            last = line.plans[-1]
            if last.state.ending:
                longer.append(line)
                continue
            # Tonight's risk is run in full; the rest of a turn's worth may yet be revised.
            tonight = judge.tonight(last.state, judge.danger(turn - 1))
            banked = line.banked + share * ((1 - trust) * (last.worth + tonight) - tonight)
            start = pass_turn(last.state, [])[0]
            reply = TurnSearch(judge, start, turn, frozenset()).plans(skill.reply_width, start.active)[0]
            longer.append(Line([*line.plans, reply], banked, banked + share * trust * reply.worth))
        share *= trust
        longer.sort(key=lambda line: -line.worth)
        kept = max(2, len(longer) * 2 // 3)
        lines, dropped = longer[:kept], longer[kept:] + dropped
    return lines + dropped
