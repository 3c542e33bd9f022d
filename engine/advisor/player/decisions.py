"""What a seat has to decide now, and its choices in order."""

from collections.abc import Iterator

from engine.advisor.plan import rehearse
from engine.advisor.player import windows
from engine.advisor.player.evaluator import Evaluator
from engine.advisor.player.forecast import arrangements
from engine.advisor.player.lookahead import plan_turn
from engine.advisor.player.search import Plan
from engine.moves import Discard
from engine.pieces import AIRLIFT, HAND_LIMIT, Seat
from engine.rules import apply
from engine.state import State
from engine.view import View
from engine.world import CITY_COUNT


def must_think(view: View, seat: Seat, computers: frozenset[Seat]) -> bool:
    if _acting(view, seat) or _discarding(view, seat) or view.forecaster == seat:
        return True
    return bool(windows.timely(view, seat, computers))


def choices(
    evaluator: Evaluator, state: State, seat: Seat, computers: frozenset[Seat]
) -> Iterator[list[Plan]]:
    """Best first. Each is a plan for now, followed by any later turns that are foreseen."""
    view = evaluator.view
    if _acting(view, seat):
        return plan_turn(evaluator, state, computers - evaluator.refused)
    if _discarding(view, seat):
        plans = _played_not_discarded(state, seat, windows.discards(evaluator, state, seat))
    elif view.forecaster == seat:
        plans = arrangements(evaluator, state)
    else:
        plans = windows.window(evaluator, state, seat, computers)
    return ([plan] for plan in plans)


def _played_not_discarded(state: State, seat: Seat, plans: list[Plan]) -> list[Plan]:
    """Playing an Event takes the place of discarding it, which gains nothing. Only an Airlift can do harm."""
    ranked: list[Plan] = []
    for plan in plans:
        lost = state.hands[seat] & ~plan.state.hands[seat]
        plays = [p for p in plans if lost & ~p.state.hands[seat] and not isinstance(p.moves[0], Discard)]
        wasted = isinstance(plan.moves[0], Discard) and plays and lost != 1 << AIRLIFT
        if (choice := plays[0] if wasted else plan) not in ranked:
            ranked.append(choice)
    return ranked


def until_overflow(view: View, state: State, plan: Plan) -> Plan:
    """A turn cannot go on past a hand that is over the limit, until its owner has chosen a discard."""
    hidden = [size - hand.bit_count() for size, hand in zip(view.hand_sizes, view.hands, strict=True)]
    for number, move in enumerate(plan.moves[:-1], 1):
        state = apply(state, move)[0]
        if any(hand.bit_count() + more > HAND_LIMIT for hand, more in zip(state.hands, hidden, strict=True)):
            finished = all(isinstance(later, Discard) for later in plan.moves[number:])
            return Plan(plan.state if finished else state, plan.moves[:number], plan.worth)
    return plan


def whole_turn(view: View, plan: Plan) -> Plan | None:
    """As a person plays it, in one go. None if that cannot be done, or would throw an Event away."""
    own = tuple(move for move in plan.moves if not isinstance(move, Discard) or move.seat == view.active)
    wasteful = any(isinstance(move, Discard) and move.card >= CITY_COUNT for move in own)
    if view.phase != "actions" or wasteful or rehearse(view, own).failure:
        return None
    return plan._replace(moves=own)


def _acting(view: View, seat: Seat) -> bool:
    return view.phase == "actions" and view.active == seat and view.actions_left > 0


def _discarding(view: View, seat: Seat) -> bool:
    return view.phase == "discard" and view.hand_sizes[seat] > HAND_LIMIT
