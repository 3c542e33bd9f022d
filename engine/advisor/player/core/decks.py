"""The rest of a turn after its actions, and whether any order of the cards lets the team live through it."""

from typing import Final

import numpy as np

from engine.advisor.player.core.bitsets import members
from engine.advisor.player.core.compiling import entry, jit
from engine.advisor.player.core.cubes import arrive, infect
from engine.advisor.player.core.moves import events_of
from engine.advisor.player.core.records import (
    ACTING,
    INFECTING,
    INTENSIFYING,
    NOBODY,
    STRIKING,
    Decks,
    Future,
    Node,
    Position,
    Scope,
    Table,
)
from engine.infection import CITY_LIMIT
from engine.pieces import (
    AIRLIFT,
    FORECAST,
    FORECAST_DEPTH,
    INFECTION_RATES,
    ONE_QUIET_NIGHT,
    RESILIENT_POPULATION,
)
from engine.world import CITY_COUNT, Bits, City

RATES: Final = np.array([*INFECTION_RATES, *INFECTION_RATES[-1:] * 2])
BRANCHES: Final = 2048
"""Room for all that `survivors` has still to try."""


class Branch:
    position: Position
    decks: Decks
    events: Bits


@jit
def draw(decks: Decks, epidemics: int) -> None:
    """Two cards leave the Player deck."""
    decks.step, decks.waiting = STRIKING if epidemics else INFECTING, epidemics
    decks.size -= 2
    pile = 0
    for _ in range(2):
        while not decks.pile_cards[pile]:
            pile += 1
        struck = epidemics > 0 and decks.pile_epidemics[pile] > 0
        decks.pile_cards[pile] -= 1
        decks.pile_epidemics[pile] -= struck
        epidemics -= struck


@jit
def turn_card(decks: Decks, city: City) -> None:
    """From the bottom in an Epidemic, and otherwise from the top."""
    for layer in range(decks.height):
        decks.layers[layer] &= ~(1 << city)
    decks.discard |= 1 << city
    if decks.step == STRIKING:
        decks.step, decks.waiting, decks.epidemics = INTENSIFYING, decks.waiting - 1, decks.epidemics + 1
    else:
        decks.infected += 1
        decks.mixed_from -= 1
        decks.mixed_to -= 1


@jit
def intensify(decks: Decks) -> None:
    decks.layers[decks.height] = decks.discard
    decks.height += 1
    decks.mixed_from = max(decks.mixed_from, 0) + decks.discard.bit_count()
    decks.mixed_to += decks.discard.bit_count()
    decks.step, decks.discard = STRIKING if decks.waiting else INFECTING, 0


@jit
def bottom(decks: Decks) -> Bits:
    for layer in range(decks.height):
        if decks.layers[layer]:
            return decks.layers[layer]
    return 0


@jit
def _top(decks: Decks) -> Bits:
    cards, depth = 0, max(decks.mixed_to if decks.mixed_from <= 0 else 0, 1)
    for layer in range(decks.height - 1, -1, -1):
        if cards.bit_count() < depth:
            cards |= decks.layers[layer]
    return cards


@jit
def reveal(decks: Decks, future: Future) -> None:
    """What a future does to the decks. After the Infect step, no card is left to turn."""
    if decks.step == ACTING:
        draw(decks, future.epidemics)
        decks.unseen &= ~future.cards
    if decks.step == INTENSIFYING:
        intensify(decks)
    for number in range(decks.waiting):
        turn_card(decks, future.struck[number])
        intensify(decks)
    if future.infections >= 0:
        waits = decks.quiet and decks.infected
        for number in range(future.infections):
            turn_card(decks, future.infected[number])
        decks.infected, decks.quiet = RATES[decks.epidemics] if waits else 0, 1


@jit
def suffer(table: Table, at: Position, future: Future) -> bool:
    """What a future does to the board, and whether that loses the game."""
    for number in range(2 + max(future.infections, 0)):
        city = future.struck[number] if number < 2 else future.infected[number - 2]
        if city >= 0 and infect(table, at, city, CITY_LIMIT if number < 2 else 1):
            return True
    return False


@entry
def risks(table: Table, nodes: list[Node], futures: list[Future], spare: Branch, found: list[float]) -> None:
    """For each node, the chance of the futures that lose."""
    for index in range(len(nodes)):
        for number in range(len(futures)):
            spare.position = nodes[index].position
            if suffer(table, spare.position, futures[number]):
                found[index] += futures[number].chance


@entry
def survivors(
    table: Table,
    decks: Decks,
    scope: Scope,
    nodes: list[Node],
    passing: int,
    stack: list[Branch],
    found: list[int],
) -> None:
    """For each node, whether some order of the cards reaches the next turn, with some use of the Events.

    `passing` says that none is played before the next step.
    """
    for index in range(len(nodes)):
        at = nodes[index].position
        if index and _are_as_safe(table, scope, at, nodes[index - 1].position):
            found[index] = found[index - 1]
            continue
        stack[1].position, stack[1].decks, stack[1].events = at, decks, events_of(table, at, scope.holders)
        can_draw = decks.step != ACTING or decks.size >= 2
        found[index] = can_draw and _survives(table, scope, passing, stack)


@jit
def _are_as_safe(table: Table, scope: Scope, one: Position, other: Position) -> bool:
    changes = events_of(table, one, scope.holders) ^ events_of(table, other, scope.holders)
    for each in range(4):
        changes |= one.ones[each] ^ other.ones[each] | one.twos[each] ^ other.twos[each]
        changes |= one.threes[each] ^ other.threes[each]
        if each == table.medic or each == table.specialist:
            changes |= one.pawns[each] ^ other.pawns[each]
    return not changes and one.cured == other.cured and one.outbreaks == other.outbreaks


@jit
def _survives(table: Table, scope: Scope, passing: int, stack: list[Branch]) -> bool:
    here, count = stack[0], 2
    while count > 1:
        count -= 1
        stack[0] = stack[count]
        decks = here.decks
        playable, passing = 0 if passing else here.events, 0
        if decks.step == INFECTING:
            quiet = decks.quiet or playable >> ONE_QUIET_NIGHT & 1
            if decks.infected >= RATES[decks.epidemics] or (quiet and not decks.infected):
                return True
            if playable >> FORECAST & 1:
                child = _with_event(stack, count, FORECAST).decks
                child.mixed_from, child.mixed_to = 0, FORECAST_DEPTH
                count += 1
        elif decks.step == INTENSIFYING and playable >> RESILIENT_POPULATION & 1:
            for city in members(decks.discard):
                _with_event(stack, count, RESILIENT_POPULATION).decks.discard ^= 1 << city
                count += 1
        for pawn in (table.medic, table.specialist):
            if playable >> AIRLIFT & 1 and pawn != NOBODY and scope.movable >> pawn & 1:
                for city in range(CITY_COUNT):
                    arrive(table, _with_event(stack, count, AIRLIFT).position, pawn, city)
                    count += 1
        if decks.step == ACTING:
            for epidemics in members(_epidemic_counts(decks)):
                stack[count] = here
                draw(stack[count].decks, epidemics)
                count += 1
        elif decks.step == INTENSIFYING:
            stack[count] = here
            intensify(stack[count].decks)
            count += 1
        else:
            striking = decks.step == STRIKING
            for city in members(bottom(decks) if striking else _top(decks)):
                stack[count] = here
                turn_card(stack[count].decks, city)
                count += not infect(table, stack[count].position, city, CITY_LIMIT if striking else 1)
    return False


@jit
def _with_event(stack: list[Branch], place: int, event: int) -> Branch:
    stack[place] = stack[0]
    stack[place].events ^= 1 << event
    return stack[place]


@jit
def _epidemic_counts(decks: Decks) -> Bits:
    """How many the next draw may bring."""
    cards, epidemics = decks.pile_cards[0], decks.pile_epidemics[0]
    least, most = max(2 - cards + epidemics, 0), min(epidemics, 2)
    if cards == 1:
        least = epidemics + (decks.pile_epidemics[1] == decks.pile_cards[1])
        most = epidemics + (decks.pile_epidemics[1] > 0)
    return (2 << most) - (1 << least)
