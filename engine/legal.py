"""Lists the moves that `apply` accepts. Moves are built once and shared, because search asks often.

For the same reason, "to any city but this one" adds the moves for all cities and then deletes one.
Counted from the end of the list, that one stands at `city - len(CITIES)`.
"""

from itertools import combinations

from engine import moves
from engine.moves import Move
from engine.pieces import (
    AIRLIFT,
    ALL_EVENTS,
    CONTINGENCY_PLANNER,
    DISPATCHER,
    EPIDEMIC,
    FORECAST,
    FORECAST_DEPTH,
    GOVERNMENT_GRANT,
    ONE_QUIET_NIGHT,
    OPERATIONS_EXPERT,
    RESEARCHER,
    RESILIENT_POPULATION,
    STATIONS,
    Seat,
    cards_to_cure,
)
from engine.state import State
from engine.world import ALL_CITIES, CITIES, CITIES_OF, COLORS, NEIGHBORS, City, members

_SEATS = range(4)
_DRIVES = [[[moves.Drive(pawn, to) for to in NEIGHBORS[city]] for city in CITIES] for pawn in _SEATS]
_DIRECT = [[moves.DirectFlight(pawn, to) for to in CITIES] for pawn in _SEATS]
_CHARTERS = [[moves.CharterFlight(pawn, to) for to in CITIES] for pawn in _SEATS]
_OPERATIONS = [[moves.OperationsFlight(to, card) for to in CITIES] for card in CITIES]
_AIRLIFTS = [[[moves.Airlift(seat, pawn, to) for to in CITIES] for pawn in _SEATS] for seat in _SEATS]
_GRANTS = [[moves.GovernmentGrant(seat, city) for city in CITIES] for seat in _SEATS]
_REMOVALS = [[moves.ResilientPopulation(seat, city) for city in CITIES] for seat in _SEATS]
_TREATS = [moves.Treat(color) for color in COLORS]
_DRAW, _EPIDEMIC, _INFECT = moves.Draw(), moves.Epidemic(), moves.Infect()


def legal_moves(state: State) -> list[Move]:
    """Every move that `apply` accepts, with only one order for Intensify and Arrange."""
    phase = state.phase
    found: list[Move] = []
    if phase == "actions":
        found = legal_actions(state)
        # Only a made-up Infection deck can be empty.
        if state.infection_deck or len(state.player_deck) < 2 or EPIDEMIC not in state.player_deck[:2]:
            found.append(_DRAW)
    elif phase == "infect":
        if state.infection_deck or (state.quiet_night and not state.infected):
            found.append(_INFECT)
    elif phase == "discard":
        for seat in state.over_limit:
            found += [moves.Discard(seat, card) for card in members(state.hands[seat])]
    elif phase == "intensify":
        found.append(moves.Intensify(tuple(state.infection_discard)))
    elif phase == "epidemic":
        if state.infection_deck:
            found.append(_EPIDEMIC)
    elif phase == "arrange":
        return [moves.Arrange(tuple(state.infection_deck[:FORECAST_DEPTH]))]
    else:
        return found
    for seat, hand in enumerate(state.hands):
        if hand & ALL_EVENTS or state.stored is not None:
            found += legal_events(state, seat)
    return found


def legal_actions(state: State) -> list[Move]:
    """The moves that cost the active player an action."""
    if state.phase != "actions" or not state.actions_left:
        return []
    seat = state.active
    role, city, hand = state.roles[seat], state.pawns[seat], state.hands[seat]
    cards = members(hand & ALL_CITIES)
    found: list[Move] = []
    if role is DISPATCHER:
        for pawn, origin in enumerate(state.pawns):
            _add_travel(found, state, pawn, cards)
            found += [moves.Dispatch(pawn, to) for to in dict.fromkeys(state.pawns) if to != origin]
    else:
        _add_travel(found, state, seat, cards)
    for color, count in enumerate(state.cubes[city :: len(CITIES)]):
        if count:
            found.append(_TREATS[color])
    if state.stations >> city & 1:
        if role is OPERATIONS_EXPERT and not state.operations_flown:
            for card in cards:
                found += _OPERATIONS[card]
                del found[city - len(CITIES)]
        if len(cards) >= (needed := cards_to_cure(role)):
            for color in COLORS:
                if (held := hand & CITIES_OF[color]).bit_count() >= needed and not state.is_cured(color):
                    found += map(moves.Cure, combinations(members(held), needed))
    elif hand >> city & 1 or role is OPERATIONS_EXPERT:
        found += map(moves.Build, _stations_to_move(state))
    if state.pawns.count(city) > 1:
        _add_shares(found, state)
    if role is CONTINGENCY_PLANNER and state.stored is None:
        found += map(moves.Retrieve, members(state.player_discard & ALL_EVENTS))
    return found


def _add_travel(found: list[Move], state: State, pawn: Seat, cards: list[City]) -> None:
    origin = state.pawns[pawn]
    found += _DRIVES[pawn][origin]
    for card in cards:
        if card == origin:
            found += _CHARTERS[pawn]
            del found[origin - len(CITIES)]
        else:
            found.append(_DIRECT[pawn][card])
    if state.stations >> origin & 1:
        for to in members(state.stations ^ 1 << origin):
            found.append(moves.ShuttleFlight(pawn, to))


def _add_shares(found: list[Move], state: State) -> None:
    seat = state.active
    city = state.pawns[seat]
    for other, pawn in enumerate(state.pawns):
        if pawn == city and other != seat:
            for giver, kind in ((seat, moves.Give), (other, moves.Take)):
                allowed = ALL_CITIES if state.roles[giver] is RESEARCHER else 1 << city
                for card in members(state.hands[giver] & allowed):
                    found.append(kind(card, other))


def _stations_to_move(state: State) -> list[City] | list[None]:
    return members(state.stations) if state.stations.bit_count() == STATIONS else [None]


def legal_events(state: State, seat: Seat) -> list[Move]:
    """The Events that one seat can play now."""
    found: list[Move] = []
    events = state.events_in(seat, state.hands[seat])
    if not events or state.phase == "arrange" or state.phase == "over":
        return found
    if events >> AIRLIFT & 1:
        for pawn, origin in enumerate(state.pawns):
            found += _AIRLIFTS[seat][pawn]
            del found[origin - len(CITIES)]
    if events >> FORECAST & 1 and state.infection_deck:
        found.append(moves.Forecast(seat))
    if events >> GOVERNMENT_GRANT & 1:
        standing = members(state.stations)
        if len(standing) < STATIONS:
            found += _GRANTS[seat]
            for city in standing:
                del found[city - len(CITIES)]
        else:
            sites = members(ALL_CITIES ^ state.stations)
            found += [moves.GovernmentGrant(seat, city, moved) for city in sites for moved in standing]
    if events >> ONE_QUIET_NIGHT & 1 and not state.quiet_night:
        found.append(moves.OneQuietNight(seat))
    if events >> RESILIENT_POPULATION & 1:
        found += map(_REMOVALS[seat].__getitem__, state.infection_discard)
    return found
