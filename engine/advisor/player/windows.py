"""Decisions outside the player's own actions: Events in a window, discards and the Forecast's order."""

from engine import moves
from engine.advisor.player.judge import Judge
from engine.advisor.player.options import FREE_TRAVEL, Options
from engine.advisor.player.search import Plan, TurnSearch, best_first
from engine.legal import legal_events
from engine.moves import Move
from engine.pieces import ALL_EVENTS, FORECAST, FORECAST_DEPTH, ONE_QUIET_NIGHT, RESILIENT_POPULATION, Seat
from engine.rules import apply
from engine.state import State
from engine.turn import pass_turn
from engine.view import View
from engine.world import CITIES, Bits, members

WINDOW_WIDTH = 3


def arrangement(judge: Judge, state: State) -> Plan:
    """The most harmless cards go first, which leaves time to treat the others."""
    danger = judge.danger(0)
    order = sorted(judge.view.known_top[:FORECAST_DEPTH], key=lambda city: danger.draw_cost(state, city))
    return Plan(state, (moves.Arrange(tuple(order)),), 0.0)


def discards(judge: Judge, state: State, seat: Seat, refused: frozenset[Seat]) -> list[Plan]:
    """Each way to lose one card, best first."""
    danger = judge.danger(0)
    choices: list[Move] = [moves.Discard(seat, card) for card in members(state.hands[seat])]
    choices += Options(judge, state, danger, refused).events(state, seat)
    plans = [_plan(judge, state, move, 0.0) for move in choices] + _infection_events(
        judge, state, seat, ALL_EVENTS
    )
    return best_first([plan for plan in plans if plan.state.hands[seat] != state.hands[seat]])


def timely(view: View, seat: Seat) -> Bits:
    """The seat's Events that do most in this window. The others lose nothing by waiting."""
    events = 0
    if view.phase == "intensify":
        events = 1 << RESILIENT_POPULATION
    elif view.phase == "infect":
        if not view.infected and not view.quiet_night:
            events = 1 << FORECAST | 1 << ONE_QUIET_NIGHT
        last_card = view.infected == view.rate - 1 or (view.quiet_night and not view.infected)
        if last_card and (view.active + 1) % len(view.roles) != seat:
            events |= FREE_TRAVEL
    return events & view.events(seat)


def window(judge: Judge, state: State, seat: Seat, refused: frozenset[Seat]) -> list[Plan]:
    """Passing and playing an Event, best first."""
    events = timely(judge.view, seat)
    plans = [Plan(state, (), judge.worth(state, judge.danger(0)))]
    plans += _infection_events(judge, state, seat, events)
    if events & FREE_TRAVEL:
        plans += _help_next_player(judge, state, seat, refused, plans[0].worth)
    return best_first(plans)


def _plan(judge: Judge, state: State, move: Move, gain: float) -> Plan:
    after = apply(state, move)[0]
    return Plan(after, (move,), judge.worth(after, judge.danger(0)) + gain)


def _infection_events(judge: Judge, state: State, seat: Seat, events: Bits) -> list[Plan]:
    """The Events that act on the Infection deck, each credited with the harm it would prevent."""
    weights, danger = judge.weights, judge.danger(0)
    costs = [danger.draw_cost(state, city) for city in CITIES]
    tonight = sum([danger.tonight[city] * costs[city] for city in CITIES])
    plans = []
    for move in legal_events(state, seat):
        if isinstance(move, moves.OneQuietNight) and events >> ONE_QUIET_NIGHT & 1:
            plans.append(_plan(judge, state, move, weights.quiet_gain * tonight))
        elif isinstance(move, moves.Forecast) and events >> FORECAST & 1:
            unknown = len(judge.view.known_top) < state.rate
            plans.append(_plan(judge, state, move, weights.forecast_gain * tonight * unknown))
        elif isinstance(move, moves.ResilientPopulation) and events >> RESILIENT_POPULATION & 1:
            draws = danger.tonight[move.city] + danger.later[move.city]
            plans.append(_plan(judge, state, move, weights.resilient_gain * draws * costs[move.city]))
    return plans


def _help_next_player(
    judge: Judge, state: State, seat: Seat, refused: frozenset[Seat], passing: float
) -> list[Plan]:
    """An Airlift or a Government Grant that gains a teammate's coming turn more than it is worth kept."""
    start = pass_turn(state, [])[0]
    search = TurnSearch(judge, start, 1, refused)
    firsts = best_first([_plan(judge, start, move, 0.0) for move in search.options.events(start, seat)])
    alone = search.plans(WINDOW_WIDTH, start.active)[0].worth
    plans = []
    for first in firsts[:3]:
        helped = TurnSearch(judge, first.state, 1, refused).plans(WINDOW_WIDTH, start.active)[0].worth
        plans.append(Plan(apply(state, first.moves[0])[0], first.moves, passing + helped - alone))
    return plans
