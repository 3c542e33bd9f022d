"""Deeds: going somewhere and doing something there. They are ranked by the board alone, with no search."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from engine import moves
from engine.advisor.routes import Route
from engine.advisor.threats import threats
from engine.legal import legal_actions
from engine.moves import Move
from engine.pieces import OPERATIONS_EXPERT, Card
from engine.rules import apply
from engine.state import State
from engine.view import View, as_known
from engine.world import CITIES_OF, COLOR_OF, DISTANCE, City, members

_BY_CUBES = (0, 16, 30, 48)
_AT_RISK, _PER_STEP, _PER_CARD = 8, 9, 10
_MOST_WAYS_TO_CURE = 2


class Deed(NamedTuple):
    city: City
    route: Route
    there: tuple[Move, ...]
    cards: tuple[Card, ...]
    """All that it spends."""
    rank: float
    """Higher for what people do more often."""

    @property
    def moves(self) -> tuple[Move, ...]:
        return (*self.route.moves, *self.there)


def deeds(seen: View, free: Mapping[City, Route]) -> list[Deed]:
    """The likeliest first, given the active pawn's routes that need no card. One step here is no deed."""
    found = []
    for city, route in _routes(seen, free):
        state = as_known(seen)
        for move in route.moves:
            state, _ = apply(state, move)
        price = _PER_STEP * len(route.moves) + _PER_CARD * len(route.cards)
        if route.cards == (city,):
            found.append(Deed(city, route, (), route.cards, 2 * _PER_STEP - price))
        for there, cards, worth in _at(seen, state, city):
            if route.moves or there[1:]:
                found.append(Deed(city, route, there, (*route.cards, *cards), worth - price))
    return sorted(found, key=lambda deed: -deed.rank)


def _routes(seen: View, free: Mapping[City, Route]) -> Iterator[tuple[City, Route]]:
    here, pawn = seen.pawns[seen.active], seen.active
    yield here, Route((), ())
    yield from free.items()
    for move in legal_actions(as_known(seen)):
        if isinstance(move, moves.DirectFlight | moves.CharterFlight) and move.pawn == pawn:
            direct = isinstance(move, moves.DirectFlight)
            far = move.to not in free or len(free[move.to].moves) > 2 - direct
            if far and (direct or seen.has_station(move.to) or seen.count(move.to, COLOR_OF[move.to]) > 1):
                yield move.to, Route((move,), (move.to if direct else here,))


def _at(seen: View, state: State, city: City) -> Iterator[tuple[tuple[Move, ...], tuple[Card, ...], float]]:
    """What can be done on arrival, the cards that it spends, and its worth."""
    legal = legal_actions(state)
    cures = [move for move in legal if isinstance(move, moves.Cure)]
    for move in legal:
        match move:
            case moves.Treat(color):
                worth = _BY_CUBES[state.count(city, color)] + _AT_RISK * (city in threats(seen).outbreaks)
                after, times = state, 0
                while after.actions_left and after.count(city, color):
                    after, times = apply(after, move)[0], times + 1
                    yield (move,) * times, (), worth + (times == 2) - (times == 3)
            case moves.Cure(cards) if len(cures) <= _MOST_WAYS_TO_CURE:
                yield (move,), cards, 100
            case moves.Build(None):
                far = min(DISTANCE[city][station] for station in members(state.stations))
                spent = () if state.roles[state.active] is OPERATIONS_EXPERT else (city,)
                yield (move,), spent, 8 * min(far, 4) - 4 * (not spent)
            case moves.Give(card) | moves.Take(card) if card == city:
                yield (move,), (), 45
            case moves.Give(card, other) | moves.Take(card, other) if not state.is_cured(COLOR_OF[card]):
                taker = other if isinstance(move, moves.Give) else state.active
                if alike := (state.hands[taker] & CITIES_OF[COLOR_OF[card]]).bit_count():
                    yield (move,), (), 20 + 6 * alike
            case moves.Dispatch(pawn, to) if to == city:
                after = apply(state, move)[0]
                for share in (moves.Give(city, pawn), moves.Take(city, pawn)):
                    if share in legal_actions(after):
                        yield (move, share), (), 36
