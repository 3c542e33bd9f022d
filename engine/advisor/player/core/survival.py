"""Whether any order of the cards lets the team live through a turn, and what is to blame if none does."""

from typing import Final

from engine.advisor.player.core.bitsets import COLOR_OF, members
from engine.advisor.player.core.compiling import entry, jit
from engine.advisor.player.core.cubes import arrive, infect, placed
from engine.advisor.player.core.decks import RATES, bottom, draw, intensify, top, turn_card
from engine.advisor.player.core.moves import events_of
from engine.advisor.player.core.records import (
    ACTING,
    INFECTING,
    INTENSIFYING,
    NOBODY,
    STRIKING,
    Branch,
    Decks,
    Node,
    Table,
)
from engine.infection import CITY_LIMIT
from engine.pieces import (
    AIRLIFT,
    ALL_EVENTS,
    CUBES_PER_COLOR,
    FORECAST,
    FORECAST_DEPTH,
    ONE_QUIET_NIGHT,
    RESILIENT_POPULATION,
)
from engine.world import ALL_CITIES, CITY_COUNT, Bits

BRANCHES: Final = 2048
"""Room for all that `blame` has still to try."""


@entry
def blame(
    table: Table,
    holders: Bits,
    movable: Bits,
    start: Branch,
    nodes: list[Node],
    stack: list[Branch],
    found: list[int],
) -> None:
    """Four numbers for each node, which stay 0 if it may reach the next turn.

    Otherwise they are, by color, the cities that break out or use up the cubes in any of the ways to lose.
    """
    for index in range(len(nodes)):
        at, culprits = nodes[index].position, found[4 * index :]
        stack[1] = start
        stack[1].position, stack[1].events = at, events_of(table, at, holders)
        if start.decks.step == ACTING and start.decks.size < 2:
            culprits[0] = ALL_CITIES
        elif _survives(table, movable, stack, culprits):
            culprits[0] = culprits[1] = culprits[2] = culprits[3] = 0


@jit
def _survives(table: Table, movable: Bits, stack: list[Branch], culprits: list[int]) -> bool:
    here, count = stack[0], 2
    while count > 1:
        count -= 1
        stack[0] = stack[count]
        decks = here.decks
        playable = (here.events | (decks.unseen & ALL_EVENTS if decks.hidden else 0)) & ~here.withheld
        if decks.step == INFECTING:
            quiet = decks.quiet or playable >> ONE_QUIET_NIGHT & 1
            if decks.infected >= RATES[decks.epidemics] or (quiet and not decks.infected):
                return True
        count = _events(table, movable, playable, stack, count)
        here.withheld = 0
        if decks.step == ACTING:
            for epidemics in members(_epidemic_counts(decks)):
                stack[count] = here
                draw(stack[count].decks, epidemics)
                stack[count].decks.hidden += 2 - epidemics
                stack[count].withheld = ALL_EVENTS if epidemics else 0  # The first one strikes at once.
                count += 1
        elif decks.step == INTENSIFYING:
            stack[count] = here
            intensify(stack[count].decks)
            count += 1
        else:
            striking = decks.step == STRIKING
            for city in members(bottom(decks) if striking else top(decks)):
                stack[count] = here
                at, color = stack[count].position, COLOR_OF[city]
                turn_card(stack[count].decks, city)
                if not infect(table, at, city, CITY_LIMIT if striking else 1):
                    count += 1
                    continue
                culprits[color] |= at.ones[color] if placed(at, color) > CUBES_PER_COLOR else 0
                for each in range(4):
                    culprits[each] |= at.broken[each]
    return False


@jit
def _events(table: Table, movable: Bits, playable: Bits, stack: list[Branch], count: int) -> int:
    """Add a branch for each use of an Event that could not as well wait for a later window."""
    step = stack[0].decks.step
    if step == INTENSIFYING:
        for city in members(stack[0].decks.discard if playable >> RESILIENT_POPULATION & 1 else 0):
            _with_event(stack, count, RESILIENT_POPULATION).decks.discard ^= 1 << city
            count += 1
        return count
    if step == INFECTING and playable >> FORECAST & 1:
        decks = _with_event(stack, count, FORECAST).decks
        decks.mixed_from, decks.mixed_to = 0, FORECAST_DEPTH
        count += 1
    for pawn in (table.medic if stack[0].position.cured else NOBODY, table.specialist):
        if playable >> AIRLIFT & 1 and pawn != NOBODY and movable >> pawn & 1:
            for city in range(CITY_COUNT):
                arrive(table, _with_event(stack, count, AIRLIFT).position, pawn, city)
                count += 1
    return count


@jit
def _with_event(stack: list[Branch], place: int, event: int) -> Branch:
    stack[place] = stack[0]
    branch = stack[place]
    branch.decks.hidden -= branch.decks.unseen >> event & 1
    branch.decks.unseen &= ~(1 << event)
    branch.events &= ~(1 << event)
    return branch


@jit
def _epidemic_counts(decks: Decks) -> Bits:
    """How many the next draw may bring."""
    cards, epidemics = decks.pile_cards[0], decks.pile_epidemics[0]
    least, most = max(2 - cards + epidemics, 0), min(epidemics, 2)
    if cards == 1:
        least = epidemics + (decks.pile_epidemics[1] == decks.pile_cards[1])
        most = epidemics + (decks.pile_epidemics[1] > 0)
    return (2 << most) - (1 << least)
