"""Beam search over the moves of one turn."""

from engine.advisor.player.danger import Danger
from engine.advisor.player.judge import Judge
from engine.advisor.player.options import Options
from engine.moves import Discard, Move
from engine.pieces import HAND_LIMIT, Seat
from engine.refusal import IllegalMove
from engine.rules import apply
from engine.state import State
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

    def replayed(self, moves: tuple[Move, ...]) -> Plan | None:
        """The plan with these moves, if they are legal here too."""
        state = self.start
        try:
            for move in moves:
                state = self._within_limit(apply(state, move)[0])
        except IllegalMove:
            return None
        return Plan(state, moves, self.judge.worth(state, self.danger) - EFFORT * len(moves))

    def _after(self, plan: Plan, moves: list[Move]) -> list[Plan]:
        found = []
        effort = EFFORT * (len(plan.moves) + 1)
        for move in moves:
            state = apply(plan.state, move)[0]
            key = _key(state)
            if key not in self.seen:
                self.seen.add(key)
                state = self._within_limit(state)
                found.append(Plan(state, (*plan.moves, move), self.judge.worth(state, self.danger) - effort))
        return found

    def _within_limit(self, state: State) -> State:
        if state.phase != "discard":
            return state
        seat = next(seat for seat, hand in enumerate(state.hands) if hand.bit_count() > HAND_LIMIT)
        choices = [apply(state, Discard(seat, card))[0] for card in members(state.hands[seat])]
        return max(choices, key=lambda choice: self.judge.worth(choice, self.danger))


def _key(state: State) -> object:
    return state.pawns, state.hands, state.cubes, state.stations, state.stored
