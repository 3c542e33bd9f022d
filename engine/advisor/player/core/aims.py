"""The search that leaves out no way to an aim: the last cure, or a board that may live through the turn.

An aim is a position that says what a turn must bring about at least. It has the most cubes that may stay, the
cures, and the Events to be kept, in the active seat's hand. A pawn that may end anywhere is `NOWHERE`.
"""

from engine.advisor.player.core.bitsets import NEIGHBORHOOD, members
from engine.advisor.player.core.bounds import NEVER, moves_to
from engine.advisor.player.core.compiling import entry, jit
from engine.advisor.player.core.cubes import arrive, cubes_in, set_cubes
from engine.advisor.player.core.moves import ALL_CURED, DEEDS, EVENTS, JOURNEYS, events_of, expand
from engine.advisor.player.core.records import NOBODY, NOWHERE, Node, Position, Scope, Table
from engine.pieces import ALL_EVENTS, GOVERNMENT_GRANT
from engine.world import Bits


@entry
def reach(
    table: Table,
    scope: Scope,
    aim: Position,
    most: int,
    nodes: list[Node],
    seen: list[int],
    codes: list[int],
) -> int:
    """The fewest moves that the aim may take from the first node, or `NEVER`.

    If that is no more than `most`, the first node is then one that meets it.
    """
    count, least, parent = 1, NEVER, codes[-1:]  # Nothing can be allocated, and `expand` needs an array.
    parent[0] = len(nodes) - 2
    while count:
        count -= 1
        lacking = moves_to(table, scope, nodes[count].position, aim)
        if not lacking:
            nodes[0] = nodes[count]
            return nodes[0].length
        if nodes[count].length + lacking > most:
            least = min(least, nodes[count].length + lacking)
            continue
        nodes[parent[0]] = nodes[count]
        for kind in (EVENTS, JOURNEYS, DEEDS):  # The last are tried first, so no Event is spent for nothing.
            count = expand(table, scope, nodes, parent, kind, count, seen, codes)
    return least


@entry
def stricter(
    table: Table, scope: Scope, at: Position, keepers: Bits, culprits: list[int], aims: list[Node]
) -> int:
    """After the first aim, add those that ask one thing more, and give the new count.

    A turn that survives where the first aim does not meets one of them. It keeps an Event, cures, eradicates,
    or treats or protects a culprit, since nothing else changes what the culprits do. Each new aim's length is
    its `moves_to`.
    """
    aim, seat, count = aims[0].position, table.active, 1
    events = events_of(table, at, keepers) | (at.discarded & ALL_EVENTS if seat == table.planner else 0)
    for event in members(events & ~aim.hands[seat] & ~(1 << GOVERNMENT_GRANT)):
        _copy(aims, count).hands[seat] |= 1 << event
        count += 1
    guardable = sweepable = 0
    for color in range(4):
        cured, cities = aim.cured >> color & 1, aim.ones[color]
        if not cured and aim.cured | 1 << color != ALL_CURED:
            _copy(aims, count).cured |= 1 << color
            count += 1
        at_once = seat == table.medic or at.cured >> color & 1
        for city in members(cities & culprits[color]):
            set_cubes(_copy(aims, count), city, color, 0 if at_once else cubes_in(aim, city, color) - 1)
            count += 1
        for city in members(cities if cured and culprits[color] else 0):
            # An Airlift in a window may sweep the last city.
            child, last = _copy(aims, count), 1 << city if cities != 1 << city else 0
            child.ones[color], child.twos[color] = last, child.twos[color] & last
            child.threes[color] &= last
            count += 1
        sweepable |= culprits[color] if cured else 0
        for city in members(culprits[color]):
            guardable |= NEIGHBORHOOD[city]
    for pawn, posts in ((table.medic, sweepable), (table.specialist, guardable)):
        for city in members(posts if pawn != NOBODY and aim.pawns[pawn] == NOWHERE else 0):
            arrive(table, _copy(aims, count), pawn, city)
            count += 1
    for index in range(1, count):
        aims[index].length = moves_to(table, scope, at, aims[index].position)
    return count


@jit
def _copy(aims: list[Node], place: int) -> Position:
    aims[place].position = aims[0].position
    return aims[place].position
