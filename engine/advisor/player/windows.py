"""Decisions outside the player's own actions: Events in a window, and discards."""

from itertools import islice

from engine import moves
from engine.advisor.danger import could_lose
from engine.advisor.player.evaluator import HOPELESS, UNLIKELY, WON, Evaluator
from engine.advisor.player.forecast import forecast_worth
from engine.advisor.player.outbreaks import draw_cost
from engine.advisor.player.ranking import finished, played, ranked
from engine.advisor.player.search import Plan, TurnSearch, best_first, weighed, within_limit
from engine.legal import legal_events
from engine.moves import Move
from engine.pieces import (
    AIRLIFT,
    ALL_EVENTS,
    FORECAST,
    FREE_TRAVEL,
    MEDIC,
    ONE_QUIET_NIGHT,
    QUARANTINE_SPECIALIST,
    RESILIENT_POPULATION,
    Seat,
)
from engine.rules import apply
from engine.state import State
from engine.turn import pass_turn
from engine.view import View
from engine.view import view as view_of
from engine.world import COLORS, Bits, members

TRIED = 3
"""How many cities are tried for an Event, unless the game is at stake."""


def discards(evaluator: Evaluator, state: State, seat: Seat) -> list[Plan]:
    """Each way to lose one card, best first."""
    search = TurnSearch(evaluator, state, frozenset({seat}))
    choices: list[Move] = [moves.Discard(seat, card) for card in members(state.hands[seat])]
    choices += search.events()[: 2 * TRIED]
    if state.actions_left:  # The Event that a win or a rescue needs may look poor by itself.
        choices += next(ranked(search, evaluator.skill.reply_width)).moves[:1]
    plans = _weighed(evaluator, state, choices)
    plans += _infection_events(evaluator, state, seat, state.hands[seat] & ALL_EVENTS, TRIED)
    plans = [plan for plan in plans if plan.state.hands[seat] != state.hands[seat]]
    return best_first(_finished(evaluator, state, plan) if state.actions_left else plan for plan in plans)


def _finished(evaluator: Evaluator, state: State, plan: Plan) -> Plan:
    """With what the best use of the turn's other actions adds."""
    start = played(state, plan.moves[0])
    changed = evaluator.after(start)
    best = finished(changed, plan._replace(state=start), changed.skill.reply_width, changed.helpers).worth
    idle = changed.weighed([within_limit(changed, start)])[0]
    decisive = best == WON or min(idle, plan.worth) < HOPELESS
    return plan._replace(worth=best if decisive else plan.worth + best - idle)


def timely(view: View, seat: Seat, computers: frozenset[Seat]) -> Bits:
    """The seat's Events that do most in this window. The others lose nothing by waiting."""
    held, events = view.events(seat), 0
    if view.phase == "intensify":
        events = 1 << RESILIENT_POPULATION
    elif view.phase == "infect" and not view.infected and not view.quiet_night:
        events = 1 << FORECAST | 1 << ONE_QUIET_NIGHT | FREE_TRAVEL
    elif view.phase in ("actions", "epidemic", "infect") and not view.actions_left:
        rescues = 1 << AIRLIFT | (view.phase == "infect") << FORECAST
        events = rescues if held & rescues and could_lose(view) else 0
        events |= FREE_TRAVEL if _helps_a_person(view, computers) else 0
    return events & held


def helps_next(view: View) -> bool:
    """Whether this is the last window before a teammate's turn."""
    last_card = view.infected == view.rate - 1 or (view.quiet_night and not view.infected)
    return view.phase == "infect" and last_card and (view.active + 1) % len(view.roles) != view.seat


def _helps_a_person(view: View, computers: frozenset[Seat]) -> bool:
    """A computer needs no help ahead of its turn: it borrows."""
    return helps_next(view) and (view.active + 1) % len(view.roles) not in computers


def window(evaluator: Evaluator, state: State, seat: Seat, computers: frozenset[Seat]) -> list[Plan]:
    """Passing and playing an Event, best first."""
    view = evaluator.view
    events, at_stake = timely(view, seat, computers), could_lose(view)
    plans = [Plan(state, (), evaluator.weighed([state], passing=True)[0])]
    everything = plans[0].worth < UNLIKELY / 2
    plans += _infection_events(
        evaluator, state, seat, events, len(state.infection_discard) if everything else TRIED
    )
    if events >> AIRLIFT & 1:
        # Only what changes this turn's infections. All else is better decided once its cards are known.
        lifts = TurnSearch(evaluator, state, frozenset({seat})).events(everywhere=at_stake)
        lifts = [move for move in lifts if _protects(state, move)]
        plans += _weighed(evaluator, state, lifts if at_stake else lifts[:TRIED])
    plans = best_first(plans)
    if events & FREE_TRAVEL and _helps_a_person(view, computers) and not (at_stake and plans[0].moves):
        return _help_next_player(evaluator, state, seat, at_stake)
    return plans


def _protects(state: State, move: Move) -> bool:
    """Whether it changes where cubes lie or can be placed."""

    if not isinstance(move, moves.Airlift):
        return False
    role = state.roles[move.pawn]
    swept = any(state.is_cured(color) and not state.is_eradicated(color) for color in COLORS)
    return role is QUARANTINE_SPECIALIST or (role is MEDIC and swept)


def _weighed(evaluator: Evaluator, state: State, choices: list[Move]) -> list[Plan]:
    afters: dict[tuple[Move, ...], State] = {(move,): apply(state, move)[0] for move in choices}
    plans = weighed(
        evaluator, [Plan(within_limit(evaluator, after), move, 0) for move, after in afters.items()]
    )
    return [plan._replace(state=afters[plan.moves]) for plan in plans]


def _infection_events(
    evaluator: Evaluator, state: State, seat: Seat, events: Bits, cities: int
) -> list[Plan]:
    plans = []
    pile = state.infection_discard if events >> RESILIENT_POPULATION & 1 else b""
    worst = sorted(pile, key=lambda city: -draw_cost(state, city))[:cities]
    for move in legal_events(state, seat) if events & ~FREE_TRAVEL else []:
        quiet = isinstance(move, moves.OneQuietNight) and events >> ONE_QUIET_NIGHT & 1
        if quiet or (isinstance(move, moves.ResilientPopulation) and move.city in worst):
            changed = evaluator.after(after := apply(state, move)[0])
            plans.append(Plan(after, (move,), changed.weighed([within_limit(changed, after)])[0]))
        elif isinstance(move, moves.Forecast) and events >> FORECAST & 1:
            plans.append(Plan(apply(state, move)[0], (move,), forecast_worth(evaluator, state, seat)))
    return plans


def _help_next_player(evaluator: Evaluator, state: State, seat: Seat, at_stake: bool) -> list[Plan]:
    """Each Airlift or Government Grant is worth the best turn that it gives the next player."""
    start, width = pass_turn(state, [])[0], evaluator.skill.width
    later = evaluator.later(1, refused=evaluator.refused)
    plans: dict[tuple[Move, ...], Plan] = {
        (): Plan(state, (), TurnSearch(later, start, frozenset({start.active})).best(width).worth)
    }
    for turn in islice(TurnSearch(later, start, frozenset({seat})).event_first(width), 2 * width):
        first = turn.moves[:1]
        if first not in plans:
            after = apply(state, first[0])[0]
            if not (_protects(state, first[0]) and (at_stake or could_lose(view_of(after, seat)))):
                plans[first] = Plan(after, first, later.worth(turn.state))
    return best_first(plans.values())
