"""The way to do what the computers need, from wherever the turn stands."""

from collections.abc import Iterator, Sequence
from itertools import permutations
from typing import NamedTuple

from msgspec.structs import replace

from engine import moves
from engine.advisor.plan import rehearse
from engine.advisor.routes import routes
from engine.advisor.talk import Errand, Intention, Need
from engine.infection import CITY_LIMIT
from engine.moves import Move
from engine.pieces import DISPATCHER, Seat
from engine.view import View
from engine.world import COLOR_OF, COLORS, Bits, City, bits

ENDS_THERE = ("meet", "head", "guard")


class Way(NamedTuple):
    errands: tuple[Errand, ...] = ()
    """Those that are neither done nor out of reach."""
    moves: tuple[Move, ...] = ()


def way(seen: View, need: Need) -> Way:
    """The shortest that does most of the errands. It has no moves if it only takes staying."""
    return max(_ways(seen, need.errands, bits(need.fares)), key=lambda w: (len(w.errands), -len(w.moves)))


def promises(seen: View, need: Need) -> Iterator[tuple[Seat, Intention]]:
    """What each computer owes a person who ends their turn where the line asked to meet."""
    for errand in need.errands:
        if errand.deed == "meet" and errand.other is not None and seen.pawns[seen.active] == errand.city:
            card = errand.cards[0]
            taker = errand.other if seen.hands[seen.active] >> card & 1 else seen.active
            yield errand.other, Intention("hand over", card, taker)


def _ways(seen: View, errands: Sequence[Errand], fares: Bits) -> Iterator[Way]:
    if not errands or seen.phase != "actions":
        yield Way()
        return
    errand, *later = errands
    for steps in _steps(seen, errand, fares):
        if not (result := rehearse(seen, steps)).failure:
            for rest in _ways(result.after, later, fares):
                yield Way((errand, *rest.errands), (*steps, *rest.moves))
    yield from _ways(seen, later, fares)


def _steps(seen: View, errand: Errand, fares: Bits) -> list[tuple[Move, ...]]:
    """Each journey there, with the deed."""
    deed, absent = _deed(seen, errand), [s for s in _travelers(seen, errand) if seen.pawns[s] != errand.city]
    if not absent:
        return [deed] if deed or errand.deed in ENDS_THERE else []
    if len(deed) >= seen.actions_left or not (deed or errand.deed in (*ENDS_THERE, "fetch")):
        return []
    hands = tuple(hand & fares for hand in seen.hands)
    traveling = replace(
        seen,
        hands=hands,
        hand_sizes=tuple(hand.bit_count() for hand in hands),
        actions_left=seen.actions_left - len(deed),
    )
    return [
        (*trip, *deed) for pawns in permutations(absent) for trip in _trips(traveling, pawns, errand.city)
    ]


def _travelers(seen: View, errand: Errand) -> list[Seat]:
    """To share, the Dispatcher can bring the other pawn too."""
    if errand.other is None or seen.roles[seen.active] is not DISPATCHER or errand.deed in ENDS_THERE:
        return [seen.active]
    return [errand.other] if errand.deed == "fetch" else [seen.active, errand.other]


def _trips(seen: View, pawns: Sequence[Seat], city: City) -> Iterator[tuple[Move, ...]]:
    for route in routes(seen, pawns[0], city):
        if len(pawns) == 1:
            yield route.moves
        elif (after := rehearse(seen, route.moves).after).actions_left:
            yield from ((*route.moves, *rest) for rest in _trips(after, pawns[1:], city))


def _deed(seen: View, errand: Errand) -> tuple[Move, ...]:
    """What is still to do on arrival."""
    city, other, cards = errand.city, errand.other, errand.cards
    match errand.deed:
        case "take" if other is not None:
            return tuple(moves.Take(card, other) for card in cards if seen.hands[other] >> card & 1)
        case "give" if other is not None:
            return tuple(moves.Give(card, other) for card in cards if seen.hands[seen.active] >> card & 1)
        case "cure" if not seen.is_cured(COLOR_OF[cards[0]]):
            return (moves.Cure(cards),)
        case "build" if not seen.has_station(city):
            return (moves.Build(),)
        case "treat":
            return tuple(moves.Treat(color) for color in COLORS if seen.count(city, color) == CITY_LIMIT)[:1]
    return ()
