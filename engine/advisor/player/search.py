"""Beam search over the moves of one turn, guided by the rules of thumb."""

from typing import Final

from engine.advisor.player.evaluator import Evaluator
from engine.advisor.player.heuristic.promise import promise
from engine.advisor.player.options import Options
from engine.moves import Discard, Move
from engine.pieces import Seat
from engine.refusal import IllegalMove
from engine.rules import apply
from engine.state import State
from engine.world import members

EFFORT: Final = 0.01
"""The cost of a move in points, so that of two ways to the same end the shorter wins."""


class Plan:
    """Moves within one turn, and where they lead."""

    def __init__(self, state: State, moves: tuple[Move, ...], worth: float) -> None:
        self.state = state
        self.moves = moves
        self.worth = worth


def best_first(plans: list[Plan]) -> list[Plan]:
    return sorted(plans, key=lambda plan: -plan.worth)


def judged(evaluator: Evaluator, plans: list[Plan]) -> list[Plan]:
    """Plans that were found by their rough worth, now best first by their full worth."""
    return best_first(
        [Plan(plan.state, plan.moves, evaluator.refined(plan.state, plan.worth)) for plan in plans]
    )


def within_limit(evaluator: Evaluator, state: State) -> State:
    """After the best discards."""
    while state.phase == "discard":
        seat = state.over_limit[0]
        choices = [apply(state, Discard(seat, card))[0] for card in members(state.hands[seat])]
        state = max(choices, key=evaluator.rough)
    return state


class TurnSearch:
    def __init__(
        self,
        evaluator: Evaluator,
        start: State,
        refused: frozenset[Seat],
        lenders: frozenset[Seat] = frozenset(),
    ) -> None:
        """`lenders` are the teammates who will play an Event in the middle of this turn, if it helps."""
        self.evaluator = evaluator
        self._holders: list[Seat] = sorted(lenders | {start.active})
        self.idle = Plan(start, (), evaluator.rough(start))
        self.options = Options(evaluator, start, refused)
        self._seen: set[object] = {_key(start)}

    def plans(self, width: int) -> list[Plan]:
        """Ways to play the turn, best first. Stopping early is one of them."""
        return self._beam([self.idle], width)

    def helped_by(self, seat: Seat, width: int) -> list[Plan]:
        """Ways to play the turn that begin with a teammate's Event."""
        return self._beam(self._after(self.idle, self.options.events(self.idle.state, seat)), width)

    def replayed(self, moves: tuple[Move, ...]) -> Plan | None:
        """The plan with these moves, if they are legal here too."""
        state = self.idle.state
        try:
            for move in moves:
                if not isinstance(move, Discard):
                    state = within_limit(self.evaluator, state)
                state = apply(state, move)[0]
        except IllegalMove:
            return None
        state = within_limit(self.evaluator, state)
        return Plan(state, moves, self.evaluator.rough(state) - EFFORT * len(moves))

    def _beam(self, level: list[Plan], width: int) -> list[Plan]:
        """Each level holds the plans with one more action spent."""
        found: list[Plan] = []
        while level:
            level = self._most_promising(level)
            with_events: list[Plan] = []
            for plan in level[: 1 + width // 8]:
                for seat in self._holders:
                    with_events += self._after(plan, self.options.events(plan.state, seat))
            if with_events:
                level = self._most_promising(level + with_events)
            found += level
            if level[0].state.ending or not level[0].state.actions_left:
                break
            kept, level = level[:width], []
            for plan in kept:
                level += self._after(plan, self.options.actions(plan.state))
        return best_first(found)

    def _most_promising(self, level: list[Plan]) -> list[Plan]:
        if not level[0].state.actions_left:
            return best_first(level)
        return sorted(level, key=lambda plan: -plan.worth - promise(self.evaluator.estimate, plan.state))

    def _after(self, plan: Plan, moves: list[Move]) -> list[Plan]:
        found = []
        effort = EFFORT * (len(plan.moves) + 1)
        for move in moves:
            state = apply(plan.state, move)[0]
            key = _key(state)
            if key not in self._seen:
                self._seen.add(key)
                if state.phase == "discard":
                    state = within_limit(self.evaluator, state)
                found.append(Plan(state, (*plan.moves, move), self.evaluator.rough(state) - effort))
        return found


def _key(state: State) -> object:
    return state.pawns, state.hands, state.cubes, state.stations, state.stored
