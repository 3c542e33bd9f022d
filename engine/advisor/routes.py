"""The best ways to bring one pawn to a city, found by trying the engine's own moves."""

from collections import defaultdict
from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from engine.facts import Cleared
from engine.legal import legal_actions
from engine.moves import CharterFlight, DirectFlight, Dispatch, Drive, OperationsFlight, ShuttleFlight, Travel
from engine.pieces import DISPATCHER, Card, Seat
from engine.rules import apply
from engine.state import State
from engine.view import View, as_known
from engine.world import CITY_COUNT, Bits, City, bits


class Route(Struct, frozen=True):
    moves: tuple[Travel, ...]
    cards: tuple[Card, ...]
    """In the order they are spent."""


class _Trip(Struct, frozen=True):
    """A route, with where it leaves the game."""

    route: Route
    state: State
    spent: Bits = 0
    cleared: Bits = 0
    """The cities where the Medic removed cubes."""


def routes(view: View, pawn: Seat, to: City) -> list[Route]:
    """Each unbeaten way there within the remaining actions: fewest cards first, then fewest actions.

    Only cards that the View shows in the active hand are used. Of two routes that cost the same, both
    are kept only if they need no card and each lets the Medic clear something that the other does not.
    """
    kept: list[_Trip] = []
    for trip in sorted(_search(as_known(view), pawn).get(to, ()), key=_cost):
        if not any(_beats(other, trip) for other in kept):
            kept.append(trip)
    return [trip.route for trip in kept]


def reachable(view: View, pawn: Seat, *, with_cards: bool = True) -> dict[City, Route]:
    """The first of `routes` for every city that has one."""
    state = as_known(view) if with_cards else _empty_handed(view)
    return {city: min(trips, key=_cost).route for city, trips in sorted(_search(state, pawn).items())}


def distance(view: View, pawn: Seat, to: City) -> int:
    """The actions needed without cards, however many are left."""
    if view.pawns[pawn] == to:
        return 0
    mover = view.active if view.roles[view.active] is DISPATCHER else pawn
    state = replace(_empty_handed(view), active=mover, phase="actions", actions_left=CITY_COUNT)
    return len(_search(state, pawn)[to][0].route.moves)


def _empty_handed(view: View) -> State:
    return replace(as_known(view), hands=(0,) * len(view.roles))


def _cost(trip: _Trip) -> tuple[int, int, int, bool]:
    return len(trip.route.cards), len(trip.route.moves), -sum(trip.state.supply), trip.state.operations_flown


def _beats(one: _Trip, other: _Trip) -> bool:
    """Given that `one` sorts first by cost."""
    if one.spent & ~other.spent or len(one.route.moves) > len(other.route.moves):
        return False
    return bool(
        other.spent or len(one.route.moves) < len(other.route.moves) or not other.cleared & ~one.cleared
    )


def _search(start: State, pawn: Seat) -> dict[City, list[_Trip]]:
    """Breadth first, dropping a trip when an earlier one reached its city with no less in hand."""
    frontier = [_Trip(Route((), ()), start)]
    arrivals = defaultdict[City, list[_Trip]](list, {start.pawns[pawn]: frontier[:]})
    while frontier:
        trips, frontier = frontier, []
        for trip in trips:
            for move, card in _travels(trip.state, pawn):
                spent = trip.spent if card is None else trip.spent | 1 << card
                flown = trip.state.operations_flown or type(move) is OperationsFlight
                ties = []
                for rival in arrivals[move.to]:
                    if not rival.spent & ~spent and rival.state.operations_flown <= flown:
                        if rival.spent != spent or rival.state.actions_left >= trip.state.actions_left:
                            break
                        ties.append(rival)
                else:
                    longer = _extended(trip, move, card)
                    if all(longer.cleared & ~tie.cleared for tie in ties):
                        arrivals[move.to].append(longer)
                        frontier.append(longer)
    del arrivals[start.pawns[pawn]]
    return arrivals


def _extended(trip: _Trip, move: Travel, card: Card | None) -> _Trip:
    state, facts = apply(trip.state, move)
    cards = trip.route.cards if card is None else (*trip.route.cards, card)
    cleared = bits(fact.city for fact in facts if isinstance(fact, Cleared))
    return _Trip(Route((*trip.route.moves, move), cards), state, bits(cards), trip.cleared | cleared)


def _travels(state: State, pawn: Seat) -> Iterator[tuple[Travel, Card | None]]:
    """The legal moves of this pawn, each with the card that it costs."""
    for move in legal_actions(state):
        if isinstance(move, OperationsFlight):
            if pawn == state.active:
                yield move, move.card
        elif isinstance(move, (CharterFlight, DirectFlight)):
            if move.pawn == pawn:
                yield move, move.to if isinstance(move, DirectFlight) else state.pawns[pawn]
        elif isinstance(move, (Drive, ShuttleFlight, Dispatch)) and move.pawn == pawn:
            yield move, None
