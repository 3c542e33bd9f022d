"""The ways to play a turn in order: a win first, and a certain loss only where nothing avoids one."""

from collections.abc import Iterator
from itertools import chain, islice
from operator import le

from msgspec.structs import replace

from engine import moves
from engine.advisor.player.evaluator import DOOMED, HOPELESS, Evaluator
from engine.advisor.player.search import Plan, TurnSearch, best_first, weighed
from engine.effects import phase_of
from engine.knowledge import after_forecast
from engine.legal import legal_events
from engine.pieces import ALL_EVENTS, CONTINGENCY_PLANNER, FORECAST_DEPTH, FREE_TRAVEL, Seat
from engine.rules import apply
from engine.state import State
from engine.world import Bits, bits

RESCUES = 4
"""How many ways out of a certain loss are compared."""


def ranked(search: TurnSearch, width: int) -> Iterator[Plan]:
    """A win if there is one. Otherwise the finalists, weighed and best first, and then the others."""
    if (win := _win(search)) is not None:
        return iter([win])
    evaluator = search.evaluator
    others = _undominated(evaluator, search.plans(width))
    finalists = _finalists(evaluator, others)
    for lucky, enough in ((False, HOPELESS), (True, DOOMED)):
        if finalists[0].worth < enough and evaluator.view.deck_size > 1:
            finalists = best_first([*islice(_rescues(search, width, lucky), RESCUES), *finalists])
    return chain(finalists, others)


def finished(evaluator: Evaluator, plan: Plan, width: int, lenders: frozenset[Seat] = frozenset()) -> Plan:
    """With the best use of the actions that it leaves. The evaluator must know of its Events."""
    if plan.state.ending:
        return plan
    return _joined(
        plan, next(ranked(TurnSearch(evaluator, plan.state, lenders | {plan.state.active}), width))
    )


def played(state: State, event: moves.Move) -> State:
    """A Forecast's cards are then back in an order that is still open."""
    after = apply(state, event)[0]
    if not isinstance(event, moves.Forecast):
        return after
    known = after_forecast(
        replace(state, open_hands=False), event.seat, state.infection_deck[:FORECAST_DEPTH]
    )
    phase = phase_of(after.step, after.hands)
    return replace(after, phase=phase, forecaster=None, knowledge=known[-1:] * len(known))


def _finalists(evaluator: Evaluator, plans: Iterator[Plan]) -> list[Plan]:
    """Weighed. At most two leave the pawns in the same places."""
    count, chosen = evaluator.skill.finalists, list[Plan]()
    for plan in islice(plans, 4 * count):
        if sum(other.state.pawns == plan.state.pawns for other in chosen) < 2:
            chosen.append(plan)
            if len(chosen) == count:
                break
    return weighed(evaluator, chosen)


def _undominated(evaluator: Evaluator, plans: Iterator[Plan]) -> Iterator[Plan]:
    """Without those that only leave more cubes than an earlier one."""
    boards: dict[object, list[bytes]] = {}
    for plan in plans:
        end = plan.state
        others = boards.setdefault((end.pawns, end.hands, end.stations, end.stored, evaluator.favor(end)), [])
        if not any(all(map(le, cubes, end.cubes)) for cubes in others):
            others.append(end.cubes)
            yield plan


def _win(search: TurnSearch) -> Plan | None:
    start, win = search.start, search.win()
    if win or start.stored is None or start.roles[start.active] is not CONTINGENCY_PLANNER:
        return win
    # One way to spend the stored Event is as good as another.
    if (first := next(_openings(search, 1 << start.stored), None)) is None:
        return None
    opening, rest = first
    return _joined(opening, win) if (win := rest.win()) else None


def _rescues(search: TurnSearch, width: int, lucky: bool) -> Iterator[Plan]:
    """Weighed, each with the best use of the actions that it leaves."""
    evaluator, start, thorough, plan = search.evaluator, search.start, search.thorough(), None
    for plan in map(search.plan, thorough.rescues(bits(evaluator.helpers), lucky)):
        longer = _finalists(evaluator, TurnSearch(evaluator, plan.state, search.holders).plans(width))
        yield best_first([*(_joined(plan, rest) for rest in longer), *weighed(evaluator, [plan])])[0]
    if plan is None and (thorough.missed_a_cure or start.roles[start.active] is CONTINGENCY_PLANNER):
        for opening, rest in _openings(search, ALL_EVENTS):
            yield from (_joined(opening, plan) for plan in islice(_rescues(rest, width, lucky), 1))


def _openings(search: TurnSearch, events: Bits) -> Iterator[tuple[Plan, TurnSearch]]:
    """Each way to begin with one of these Events, if the core does not play it, and the search from there.

    That frees its place in a hand or in the Contingency Planner's store, and lets it be retrieved.
    """
    start = search.start
    for seat in sorted(search.holders):
        for move in legal_events(start, seat):
            if (events & ~FREE_TRAVEL) >> moves.EVENT_CARDS[type(move)] & 1:
                after = played(start, move)
                rest = TurnSearch(search.evaluator.after(after), after, search.holders)
                yield Plan(after, (move,), 0), rest


def _joined(first: Plan, rest: Plan) -> Plan:
    """The moves stop at a Forecast, whose cards must be seen and put back first."""
    stops = any(isinstance(move, moves.Forecast) for move in first.moves)
    return rest._replace(moves=first.moves if stops else (*first.moves, *rest.moves))
