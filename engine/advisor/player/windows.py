"""Decisions outside the player's own actions: Events in a window, and discards."""

from engine import moves
from engine.advisor.player.evaluator import Evaluator
from engine.advisor.player.forecast import forecast_worth
from engine.advisor.player.options import Options
from engine.advisor.player.outbreaks import draw_cost
from engine.advisor.player.search import Plan, TurnSearch, best_first, judged, within_limit
from engine.legal import legal_events
from engine.moves import Move
from engine.pieces import ALL_EVENTS, FORECAST, FREE_TRAVEL, ONE_QUIET_NIGHT, RESILIENT_POPULATION, Seat
from engine.rules import apply
from engine.state import State
from engine.turn import pass_turn
from engine.view import View
from engine.world import Bits, members

REMOVALS = 3
"""How many of the worst cities are tried for Resilient Population."""


def discards(evaluator: Evaluator, state: State, seat: Seat, refused: frozenset[Seat]) -> list[Plan]:
    """Each way to lose one card, best first."""
    choices: list[Move] = [moves.Discard(seat, card) for card in members(state.hands[seat])]
    choices += Options(evaluator, state, refused).events(state, seat)
    plans = [_plan(evaluator, state, move) for move in choices]
    plans += _infection_events(evaluator, state, seat, state.hands[seat] & ALL_EVENTS)
    return best_first([plan for plan in plans if plan.state.hands[seat] != state.hands[seat]])


def timely(view: View, seat: Seat, computers: frozenset[Seat]) -> Bits:
    """The seat's Events that do most in this window. The others lose nothing by waiting."""
    events = 0
    if view.phase == "intensify":
        events = 1 << RESILIENT_POPULATION
    elif view.phase == "infect":
        if not view.infected and not view.quiet_night:
            events = 1 << FORECAST | 1 << ONE_QUIET_NIGHT | FREE_TRAVEL
        elif helps_next(view) and (view.active + 1) % len(view.roles) not in computers:
            events = FREE_TRAVEL
    return events & view.events(seat)


def helps_next(view: View) -> bool:
    """Whether this is the last window before a teammate's turn."""
    last_card = view.infected == view.rate - 1 or (view.quiet_night and not view.infected)
    return view.phase == "infect" and last_card and (view.active + 1) % len(view.roles) != view.seat


def window(
    evaluator: Evaluator, state: State, seat: Seat, refused: frozenset[Seat], computers: frozenset[Seat]
) -> list[Plan]:
    """Passing and playing an Event, best first. A computer needs no help ahead of its turn: it borrows."""
    view = evaluator.view
    events = timely(view, seat, computers)
    if helps_next(view) and (view.active + 1) % len(view.roles) not in computers:
        return _help_next_player(evaluator, state, seat, refused)
    plans = [
        Plan(state, (), _settled_worth(evaluator, state)),
        *_infection_events(evaluator, state, seat, events),
    ]
    if events & FREE_TRAVEL:
        # Only what changes this Infect step. All else is better decided once its cards are known.
        board = evaluator.appraisal.board(state).vector
        for move in Options(evaluator, state, refused).events(state, seat):
            if evaluator.appraisal.board(apply(state, move)[0]).vector != board:
                plans.append(_plan(evaluator, state, move))
    return best_first(plans)


def _plan(evaluator: Evaluator, state: State, move: Move) -> Plan:
    after = apply(state, move)[0]
    return Plan(after, (move,), evaluator.worth(within_limit(evaluator, after)))


def _settled_worth(evaluator: Evaluator, state: State) -> float:
    """For a state whose Infection deck an Event may have changed, after any Intensify and discards."""
    if state.phase == "intensify":
        state = apply(state, moves.Intensify(tuple(state.infection_discard)))[0]
    evaluator = evaluator.after(state)
    return evaluator.worth(within_limit(evaluator, state))


def _infection_events(evaluator: Evaluator, state: State, seat: Seat, events: Bits) -> list[Plan]:
    plans = []
    worst = sorted(state.infection_discard, key=lambda city: -draw_cost(state, city))[:REMOVALS]
    for move in legal_events(state, seat):
        quiet = isinstance(move, moves.OneQuietNight) and events >> ONE_QUIET_NIGHT & 1
        removal = isinstance(move, moves.ResilientPopulation) and move.city in worst
        if quiet or (removal and events >> RESILIENT_POPULATION & 1):
            after = apply(state, move)[0]
            plans.append(Plan(after, (move,), _settled_worth(evaluator, after)))
        elif isinstance(move, moves.Forecast) and events >> FORECAST & 1:
            plans.append(Plan(apply(state, move)[0], (move,), forecast_worth(evaluator, state, seat)))
    return plans


def _help_next_player(evaluator: Evaluator, state: State, seat: Seat, refused: frozenset[Seat]) -> list[Plan]:
    """Each Airlift or Government Grant is worth the best turn that it gives the next player."""
    width = 1 + evaluator.skill.width // 2
    start, later = pass_turn(state, [])[0], evaluator.later(1)
    plans: dict[tuple[Move, ...], Plan] = {}
    plans[()] = Plan(
        state, (), judged(later, TurnSearch(later, start, refused).plans(width)[: 2 * width])[0].worth
    )
    for turn in judged(later, TurnSearch(later, start, refused).helped_by(seat, width)[: 2 * width]):
        if turn.moves[:1] not in plans:
            plans[turn.moves[:1]] = Plan(apply(state, turn.moves[0])[0], turn.moves[:1], turn.worth)
    return best_first(list(plans.values()))
