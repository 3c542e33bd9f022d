"""The rest of a turn after its actions: what the cards do to the decks and the board."""

from typing import Final

import numpy as np

from engine.advisor.player.core.compiling import entry, jit
from engine.advisor.player.core.cubes import infect
from engine.advisor.player.core.records import (
    ACTING,
    INFECTING,
    INTENSIFYING,
    STRIKING,
    Branch,
    Decks,
    Future,
    Node,
    Position,
    Table,
)
from engine.infection import CITY_LIMIT
from engine.pieces import (
    INFECTION_RATES,
)
from engine.world import Bits, City

RATES: Final = np.array([*INFECTION_RATES, *INFECTION_RATES[-1:] * 2])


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
def top(decks: Decks) -> Bits:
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
