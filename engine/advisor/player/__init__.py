"""The computer player. It sees only a View, and the same question always gets the same answer."""

from collections.abc import Sequence
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from engine.advisor.player import windows
from engine.advisor.player.judge import Judge
from engine.advisor.player.reasons import Reason
from engine.advisor.player.search import Plan, TurnSearch, look_ahead
from engine.advisor.player.skill import EXPERT, Skill
from engine.moves import Move
from engine.pieces import ACTIONS, HAND_LIMIT, Seat
from engine.refusal import IllegalMove
from engine.rules import apply
from engine.state import State
from engine.view import View, imagine

__all__ = ["Advice", "Reason", "advise", "agrees"]

RUINOUS = 12.0
"""The loss, in points, at which a teammate's request is refused."""


class Advice(Struct, frozen=True):
    moves: tuple[Move, ...]
    reasons: tuple[Reason, ...]


def advise(
    view: View, count: int = 1, refused: frozenset[Seat] = frozenset(), seed: int = 0, skill: Skill = EXPERT
) -> list[Advice]:
    """Up to `count` different choices for the View's seat, best first. No moves: end the turn, or pass."""
    seat = view.seat
    if seat is None:
        raise ValueError("An onlooker has nothing to decide.")
    acting = view.phase == "actions" and view.active == seat and view.actions_left > 0
    discarding = view.phase == "discard" and view.hand_sizes[seat] > HAND_LIMIT
    arranging = view.forecaster == seat
    if not (
        acting or discarding or arranging or (view.events(seat) and view.phase in ("intensify", "infect"))
    ):
        return [Advice((), ())]
    state, judge, refused = _known(view, seed), Judge(view, skill.weights), refused - {seat}
    if acting:
        plans = TurnSearch(judge, state, 0, refused).plans(skill.width, seat)
        lines = look_ahead(
            judge, _varied(plans, max(count, skill.lines * view.actions_left // ACTIONS)), skill
        )
        plans = [line.plans[0] for line in lines]
    elif discarding:
        plans = windows.discards(judge, state, seat, refused)
    elif arranging:
        plans = windows.arrangements(judge, state)
    else:
        plans = windows.window(judge, state, seat, refused)
    return [Advice(_until_overflow(view, state, plan.moves), ()) for plan in plans[:count]]


def agrees(view: View, moves: Sequence[Move]) -> bool:
    """Whether the View's seat lets a teammate make these moves."""
    judge, before = Judge(view, EXPERT.weights), _known(view, 0)
    after = before
    try:
        for move in moves:
            after = apply(after, move)[0]
    except IllegalMove:
        return True
    return judge.worth(after, judge.danger(0)) > judge.worth(before, judge.danger(0)) - RUINOUS


def _known(view: View, seed: int) -> State:
    """A state to search from. Its hands hold only known cards, and nothing is ever drawn from its decks."""
    return replace(imagine(view, Random(seed)), hands=view.hands)


def _varied(plans: list[Plan], count: int) -> list[Plan]:
    """The best plans, with at most two that leave the pawns in the same places."""
    chosen: list[Plan] = []
    for plan in plans:
        if sum(other.state.pawns == plan.state.pawns for other in chosen) < 2:
            chosen.append(plan)
            if len(chosen) == count:
                break
    return chosen


def _until_overflow(view: View, state: State, moves: tuple[Move, ...]) -> tuple[Move, ...]:
    hidden = [size - hand.bit_count() for size, hand in zip(view.hand_sizes, view.hands, strict=True)]
    for number, move in enumerate(moves, 1):
        state = apply(state, move)[0]
        if any(hand.bit_count() + more > HAND_LIMIT for hand, more in zip(state.hands, hidden, strict=True)):
            return moves[:number]
    return moves
