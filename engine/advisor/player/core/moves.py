"""The moves of a turn, on sets of bits. A test holds them to the engine's, which plays every chosen plan."""

from functools import lru_cache
from typing import Final

from engine import moves
from engine.advisor.player.core.bitsets import CITIES_OF, COLOR_OF, DISTANCE, NEIGHBORHOOD, members
from engine.advisor.player.core.compiling import entry, jit
from engine.advisor.player.core.cubes import arrive, cubes_in, set_cubes
from engine.advisor.player.core.records import NOBODY, Node, Position, Scope, Table
from engine.pieces import AIRLIFT, ALL_EVENTS, GOVERNMENT_GRANT, HAND_LIMIT, STATIONS, Card, Seat
from engine.world import ALL_CITIES, CITIES, CITY_COUNT, NEIGHBORS, Bits, City, bits

KINDS: Final = (
    *(moves.Drive, moves.ShuttleFlight, moves.Dispatch, moves.DirectFlight, moves.CharterFlight),
    *(moves.OperationsFlight, moves.Build, moves.Treat, moves.Give, moves.Take, moves.Cure, moves.Retrieve),
    *(moves.Discard, moves.Airlift, moves.GovernmentGrant),
)
DRIVE, SHUTTLE, DISPATCH, DIRECT, CHARTER, OPERATIONS, BUILD, TREAT = range(8)
GIVE, TAKE, CURE, RETRIEVE, DISCARD, LIFT, GRANT = range(8, 15)
JOURNEYS, DEEDS, EVENTS = 1, 2, 4
NONE: Final = 63
HUBS: Final = bits(city for city in CITIES if len(NEIGHBORS[city]) >= 6)
ALL_CURED: Final = 15
_STIR: Final = 0x5851F42D4C957F2D
MOST_CHILDREN: Final = 4096
"""Room for all that one node leads to."""


@lru_cache(8192)
def decoded(code: int) -> moves.Move:
    """A move is one number: its kind, and then each of its fields in six bits, or else a cure's cards."""
    kind, rest = KINDS[code & 15], code >> 4
    if kind is moves.Cure:
        return moves.Cure(tuple(members(rest)))
    fields = [rest >> 6 * place & 63 for place in range(len(kind.__struct_fields__))]
    move: moves.Move = kind(*[None if field == NONE else field for field in fields])  # type: ignore[arg-type]
    return move


@jit
def _code(kind: int, first: int, second: int, third: int) -> int:
    return kind | first << 4 | second << 10 | third << 16


@jit
def occupied(table: Table, at: Position) -> Bits:
    cities = 0
    for seat in range(table.players):
        cities |= 1 << at.pawns[seat]
    return cities


@jit
def over_limit(table: Table, at: Position) -> Seat:
    for seat in range(table.players):
        if at.hands[seat].bit_count() > HAND_LIMIT:
            return seat
    return NOBODY


@jit
def events_of(table: Table, at: Position, seats: Bits) -> Bits:
    events = 0
    for seat in members(seats):
        events |= at.hands[seat] & ALL_EVENTS | (at.stored if seat == table.planner else 0)
    return events


@jit
def least_missed(at: Position, cards: Bits) -> Card:
    """Of these City cards of one hand."""
    least, its_use = 0, CITY_COUNT
    for card in members(cards):
        use = 0 if at.cured >> COLOR_OF[card] & 1 else (cards & CITIES_OF[COLOR_OF[card]]).bit_count()
        if use < its_use:
            least, its_use = card, use
    return least


@jit
def _spare_stations(table: Table, scope: Scope, at: Position) -> Bits:
    """The stations to try moving. When all six stand, that is the one nearest to another."""
    if at.stations.bit_count() < STATIONS:
        return 1 << NONE
    if scope.thorough:
        return at.stations
    spare, least = 0, CITY_COUNT
    for station in members(at.stations & ~occupied(table, at)):
        for other in members(at.stations ^ 1 << station):
            if DISTANCE[station * CITY_COUNT + other] < least:
                spare, least = station, DISTANCE[station * CITY_COUNT + other]
    return 1 << spare


@jit
def _near(at: Position, city: City) -> Bits:
    """Where one action leads without a card."""
    return int(NEIGHBORHOOD[city]) | (at.stations if at.stations >> city & 1 else 0)


@jit
def _add(codes: list[int], count: int, code: int, place: int, choices: Bits) -> int:
    """One move for each choice of the field at `place`."""
    for choice in members(choices):
        codes[count] = code | choice << 4 + 6 * place
        count += 1
    return count


@jit
def _goals(table: Table, scope: Scope, at: Position, pawn: Seat) -> Bits:
    goals = scope.goals | occupied(table, at) | at.stations
    return goals & ~(1 << at.pawns[pawn] if scope.thorough else _near(at, at.pawns[pawn]))


@jit
def _journeys(table: Table, scope: Scope, at: Position, codes: list[int], count: int) -> int:
    seat = table.active
    hand = at.hands[seat] & ALL_CITIES
    for pawn in members(scope.movable if seat == table.dispatcher else 1 << seat):
        origin = at.pawns[pawn]
        near, drives = _near(at, origin), NEIGHBORHOOD[origin]
        count = _add(codes, count, DRIVE | pawn << 4, 1, drives ^ 1 << origin)
        count = _add(codes, count, SHUTTLE | pawn << 4, 1, near & ~drives)
        if seat == table.dispatcher:
            count = _add(codes, count, DISPATCH | pawn << 4, 1, occupied(table, at) & ~near)
        count = _add(codes, count, DIRECT | pawn << 4, 1, hand & ~near)
        if hand >> origin & 1:
            count = _add(codes, count, CHARTER | pawn << 4, 1, _goals(table, scope, at, pawn) & ~near)
    if seat == table.expert and hand and not at.flown and at.stations >> at.pawns[seat] & 1:
        first = 1 << least_missed(at, hand)
        fares = hand if scope.thorough else hand & (first | 1 << least_missed(at, hand ^ first))
        for card in members(fares):
            goals = _goals(table, scope, at, seat) & ~_near(at, at.pawns[seat])
            count = _add(codes, count, OPERATIONS | card << 10, 0, goals)
    return count


@jit
def _deeds(table: Table, scope: Scope, at: Position, codes: list[int], count: int) -> int:
    seat = table.active
    city, hand = at.pawns[seat], at.hands[seat]
    for color in range(4):
        count = _add(codes, count, TREAT, 0, (at.ones[color] >> city & 1) << color)
        held = cards = hand & CITIES_OF[color]
        while cards and at.stations >> city & ~at.cured >> color & 1:
            if cards.bit_count() == table.cure_cards[seat]:
                codes[count] = CURE | cards << 4
                count += 1
            cards = cards - 1 & held
    if not at.stations >> city & 1 and (seat == table.expert or hand >> city & 1):
        count = _add(codes, count, BUILD, 0, _spare_stations(table, scope, at))
    for other in range(table.players):
        if other != seat and at.pawns[other] == city:
            for kind, giver in ((GIVE + 0, seat), (TAKE + 0, other)):
                cards = at.hands[giver] & (ALL_CITIES if giver == table.researcher else 1 << city)
                count = _add(codes, count, kind | other << 10, 0, cards & scope.shareable[other])
    if seat == table.planner and not at.stored:
        count = _add(codes, count, RETRIEVE, 0, at.discarded & ALL_EVENTS)
    return count


@jit
def _events(table: Table, scope: Scope, at: Position, seats: Bits, codes: list[int], count: int) -> int:
    """Airlifts and Government Grants. The other Events do best in a window."""
    for seat in members(seats):
        events = events_of(table, at, 1 << seat)
        for pawn in members(scope.movable if events >> AIRLIFT & 1 else 0):
            count = _add(codes, count, _code(LIFT, seat, pawn, 0), 2, _goals(table, scope, at, pawn))
        for moved in members(_spare_stations(table, scope, at) if events >> GOVERNMENT_GRANT & 1 else 0):
            sites = scope.goals | occupied(table, at) | (0 if scope.thorough else HUBS)
            count = _add(codes, count, _code(GRANT, seat, 0, moved), 1, sites & ~at.stations)
    return count


@jit
def _make(table: Table, at: Position, code: int) -> None:
    kind, first, second, third = code & 15, code >> 4 & 63, code >> 10 & 63, code >> 16 & 63
    seat, spent = table.active, 0
    city = at.pawns[seat]
    if kind <= CHARTER:
        spent = 1 << second if kind == DIRECT else 1 << at.pawns[first] if kind == CHARTER else 0
        arrive(table, at, first, second)
    elif kind == OPERATIONS:
        spent, at.flown, at.pawns[seat] = 1 << second, 1, first
    elif kind == BUILD:
        spent = 0 if seat == table.expert else 1 << city
        at.stations = at.stations & ~(1 << first) | 1 << city
    elif kind == TREAT:
        sweeps = seat == table.medic or at.cured >> first & 1
        set_cubes(at, city, first, 0 if sweeps else cubes_in(at, city, first) - 1)
    elif kind <= TAKE:
        at.hands[seat] ^= 1 << first
        at.hands[second] ^= 1 << first
    elif kind == CURE:
        spent = code >> 4
        at.cured |= 1 << COLOR_OF[((spent & -spent) - 1).bit_count()]
        if table.medic != NOBODY:
            arrive(table, at, table.medic, at.pawns[table.medic])
    elif kind == RETRIEVE:
        at.stored, at.discarded = 1 << first, at.discarded ^ 1 << first
    elif kind == DISCARD:
        seat, spent = first, 1 << second
    elif kind == LIFT:
        seat, spent = first, 1 << AIRLIFT
        arrive(table, at, second, third)
    else:
        seat, spent = first, 1 << GOVERNMENT_GRANT
        at.stations = at.stations & ~(1 << third) | 1 << second
    if spent == at.stored:
        at.stored = spent = 0
    at.hands[seat] ^= spent
    at.discarded |= spent
    at.actions -= kind < DISCARD


@jit
def _is_new(at: Position, seen: list[int]) -> bool:
    """Or reached with more actions left than before. A position that is forgotten is merely tried again."""
    key = (at.stations | at.stored | at.flown << 54 | at.cured << 55) * _STIR
    for each in range(4):
        for word in (at.pawns[each] << 54 ^ at.hands[each], at.ones[each], at.twos[each], at.threes[each]):
            key = (key ^ key >> 29 ^ word) * _STIR
    place, key = key >> 40 & len(seen) - 1, key & ~7
    if seen[place] & ~7 == key and seen[place] & 7 >= at.actions:
        return False
    seen[place] = key | at.actions
    return True


@entry
def expand(
    table: Table,
    scope: Scope,
    nodes: list[Node],
    parents: list[int],
    kinds: int,
    count: int,
    seen: list[int],
    codes: list[int],
) -> int:
    """Add the new positions that moves of these kinds lead to, and give the new count of nodes.

    A move that overfills a hand comes with each discard. The last node is working space.
    """
    last, taken, checked = len(nodes) - 1, 0, count
    while count + MOST_CHILDREN < last and (checked < count or taken < len(parents)):
        if checked == count:
            nodes[last] = nodes[parents[taken]]
            taken += 1
        elif over_limit(table, nodes[checked].position) == NOBODY:
            checked += 1
            continue
        else:
            count -= 1
            nodes[last] = nodes[checked]
            nodes[checked] = nodes[count]
        at, found = nodes[last].position, 0
        if at.cured == ALL_CURED:
            continue
        full, holders = over_limit(table, at), scope.holders if kinds & EVENTS else 0
        if full != NOBODY:
            found = _add(codes, found, DISCARD | full << 4, 1, at.hands[full])
            holders = scope.holders & 1 << full if scope.thorough or not nodes[last].length else 0
        elif at.actions:
            found = _deeds(table, scope, at, codes, found) if kinds & DEEDS else found
            found = _journeys(table, scope, at, codes, found) if kinds & JOURNEYS else found
        for place in range(_events(table, scope, at, holders, codes, found)):
            nodes[count] = nodes[last]
            node = nodes[count]
            _make(table, node.position, codes[place])
            node.moves[node.length] = codes[place]
            node.length += 1
            count += _is_new(node.position, seen)
    return checked
