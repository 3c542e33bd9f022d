"""Which cities the coming Infect step can draw, and which of them would break out.

Unlike `odds`, this does not play Epidemics out, so it is cheap enough for every message and picture.
"""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from functools import lru_cache

from msgspec import Struct

from engine.advisor.decks import InfectionDeck, epidemic_chances
from engine.advisor.odds import breaking, cards_to_turn
from engine.view import View
from engine.world import ALL_CITIES, CITY_COUNT, Bits, City, bits, members


class Threats(Struct, frozen=True):
    """On the board as it stands, and after only those Epidemics that are certain to come first."""

    cards: int
    """How many the step will still turn."""
    drawable: Bits
    outbreaks: Mapping[City, Fraction]
    """The cities that break out if they are drawn, each with its chance of being drawn, likeliest first."""
    epidemic_first: bool
    """An Epidemic is certain to come first. Its city can be drawn too, but nobody knows which that is."""
    epidemic: Fraction
    """At least one in the next draw, which is the next player's once this turn's is made."""


@lru_cache(32)
def threats(view: View) -> Threats:
    draws = epidemic_chances(view)
    if view.ending or (view.step == "actions" and not draws):
        return Threats(0, 0, {}, False, Fraction(0))
    certain = min(draws) if view.step == "actions" else view.epidemics_waiting
    cards = cards_to_turn(view, certain)
    drawable, outbreaks = 0, dict[City, Fraction]()
    for layer, chance in _chances(_deck_after(view, certain), cards):
        drawable |= layer
        outbreaks |= dict.fromkeys(members(breaking(view, layer)), chance)
    likeliest_first = dict(sorted(outbreaks.items(), key=lambda item: (-item[1], item[0])))
    epidemic = sum((chance for count, chance in draws.items() if count), Fraction(0))
    return Threats(cards, drawable, likeliest_first, certain > 0, epidemic)


def _deck_after(view: View, epidemics: int) -> InfectionDeck:
    """A number beyond the last city stands for each Epidemic's unknown card."""
    deck, discard = InfectionDeck(view.layers, view.mixed), bits(view.infection_discard)
    if view.step == "intensify":
        deck, discard = deck.under(discard), 0
    for number in range(epidemics):
        deck, discard = deck.under(discard | 1 << CITY_COUNT + number), 0
    return deck


def _chances(deck: InfectionDeck, cards: int) -> Iterator[tuple[Bits, Fraction]]:
    """The cities of each layer that the top cards can come from, and the chance for any one of them."""
    by_place = [Fraction(1)] * cards
    for start, stop in deck.mixed:
        if start < cards < stop:
            by_place[start:] = [Fraction(cards - start, stop - start)] * (stop - start)
    for layer in deck.layers:
        if not by_place:
            return
        size = layer.bit_count()
        yield layer & ALL_CITIES, sum(by_place[:size], Fraction(0)) / size
        del by_place[:size]
