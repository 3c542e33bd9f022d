"""Exact chances for the next draw and the coming Infect step.

They take the board as it stands, with no more actions or Events, and count every card of the step even
if the game would be lost before it is turned.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from fractions import Fraction
from math import perm

from msgspec import Struct
from msgspec.structs import replace

from engine.advisor.decks import InfectionDeck, epidemic_chances
from engine.infection import CITY_LIMIT, infect_city, protection
from engine.pieces import INFECTION_RATES
from engine.state import Position, State
from engine.view import View, some_state
from engine.world import CITY_COUNT, COLOR_OF, Bits, City, bits, members


class Outlook(Struct, frozen=True):
    """The coming Infect step after one or two Epidemics that may be drawn first."""

    cities: dict[City, Fraction]
    outbreak: Fraction
    epidemic_outbreak: Fraction
    """That an Epidemic's own city breaks out, before the step."""


class Odds(Struct, frozen=True):
    epidemic: Fraction
    """At least one in the next draw, which is the next player's once this turn's is made."""
    cards: int
    """How many the coming Infect step will still turn."""
    cities: dict[City, Fraction]
    """That a city's card is among them, likeliest first, without those that cannot be."""
    outbreak: Fraction
    """At least one in that step."""
    if_epidemic: Outlook | None
    """Set when this turn's draw may bring an Epidemic. The figures above then assume that it does not."""


class _Branch(Struct, frozen=True):
    """One way in which the game may reach the Infect step."""

    chance: Fraction
    board: State
    deck: InfectionDeck


def odds(view: View) -> Odds:
    if view.ending:
        return Odds(Fraction(0), 0, {}, Fraction(0), None)
    draws = epidemic_chances(view)
    epidemic = sum((chance for count, chance in draws.items() if count), Fraction(0))
    if view.step == "actions" and not draws:
        return Odds(epidemic, 0, {}, Fraction(0), None)
    board, deck = some_state(view), InfectionDeck(view.layers, view.mixed)
    discard = bits(view.infection_discard)
    if view.step == "intensify":
        deck, discard = deck.under(discard), 0
    coming = _outlook(
        view, _after_epidemics(_Branch(Fraction(1), board, deck), discard, view.epidemics_waiting)
    )
    if_epidemic = None
    if view.step == "actions" and epidemic:
        starts = (
            (_Branch(chance / epidemic, board, deck), count) for count, chance in draws.items() if count
        )
        if_epidemic = _outlook(
            view, (end for start, count in starts for end in _after_epidemics(start, discard, count))
        )
    return Odds(
        epidemic, cards_to_turn(view, view.epidemics_waiting), coming.cities, coming.outbreak, if_epidemic
    )


def cards_to_turn(position: Position, more_epidemics: int = 0) -> int:
    """What is left of the coming Infect step."""
    if position.quiet_night and not position.infected:
        return 0
    return (
        INFECTION_RATES[min(position.epidemics + more_epidemics, len(INFECTION_RATES) - 1)]
        - position.infected
    )


def breaking(position: Position, cards: Bits, cubes: int = 1) -> Bits:
    """The cards among these whose city breaks out if it gets this many cubes now."""
    return bits(
        city
        for city in members(cards)
        if position.cubes[COLOR_OF[city] * CITY_COUNT + city] + cubes > CITY_LIMIT
        and not protection(position, city, COLOR_OF[city])
    )


def _after_epidemics(branch: _Branch, discard: Bits, count: int) -> Iterator[_Branch]:
    if not count:
        yield branch
        return
    board = replace(branch.board, epidemics=branch.board.epidemics + 1)
    for city, chance, rest in branch.deck.bottoms():
        struck = infect_city(board, city, CITY_LIMIT, [])
        after = _Branch(branch.chance * chance, struck, rest.under(discard | 1 << city))
        yield from _after_epidemics(after, 0, count - 1)


def _outlook(view: View, branches: Iterable[_Branch]) -> Outlook:
    expected = defaultdict[Bits, Fraction](Fraction)  # Cards turned from each layer.
    outbreak = epidemic_outbreak = Fraction(0)
    for branch in branches:
        if branch.board.outbreaks > view.outbreaks:
            epidemic_outbreak += branch.chance
        for sources, chance in branch.deck.tops(cards_to_turn(branch.board)):
            chance *= branch.chance
            # A card comes once in a step, so only a city that is full now can be the first to break out.
            calm = total = 1
            for layer in set(sources):
                size, taken = layer.bit_count(), sources.count(layer)
                safe = size - breaking(branch.board, layer).bit_count()
                calm, total = calm * perm(safe, taken), total * perm(size, taken)
                expected[layer] += chance * taken
            outbreak += chance * Fraction(total - calm, total)
    cities = defaultdict[City, Fraction](Fraction)
    for layer, cards in expected.items():
        share = cards / layer.bit_count()
        for city in members(layer):
            cities[city] += share
    return Outlook(
        dict(sorted(cities.items(), key=lambda item: (-item[1], item[0]))), outbreak, epidemic_outbreak
    )
