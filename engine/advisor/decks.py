"""Exact chances for the next cards of both decks, as far as a View knows them."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import lru_cache

from msgspec import Struct

from engine.view import View
from engine.world import Bits, City, members

Spans = tuple[tuple[int, int], ...]


def epidemic_chances(view: View) -> dict[int, Fraction]:
    """The chance of each number of Epidemics that the next draw may bring. Empty if it cannot be made."""
    if view.deck_size < 2:
        return {}
    return dict(_epidemic_chances(view.piles[:2]))


@lru_cache(maxsize=256)
def _epidemic_chances(top: tuple[tuple[int, int], ...]) -> dict[int, Fraction]:
    chances = defaultdict[int, Fraction](Fraction)
    piles = [Counter({0: size - epidemics, 1: epidemics}) for size, epidemics in top]
    for cards, chance in _draws(piles, 2):
        chances[sum(cards)] += chance
    return chances


class InfectionDeck(Struct, frozen=True):
    """A View's `layers` and `mixed` spans. An unseen Forecast counts as a fair shuffle of its cards."""

    layers: tuple[Bits, ...]
    mixed: Spans

    @property
    def size(self) -> int:
        return sum(self.layers).bit_count()

    def tops(self, count: int) -> Iterator[tuple[tuple[Bits, ...], Fraction]]:
        """Each way in which the top cards may come from the layers: a layer for each card, and the chance."""
        sizes = tuple(layer.bit_count() for layer in self.layers)
        for sources, chance in _sources(sizes, self.mixed, count):
            yield tuple(self.layers[index] for index in sources), chance

    def bottoms(self) -> Iterator[tuple[City, Fraction, "InfectionDeck"]]:
        """Each card that may be at the bottom, its chance, and the deck without it."""
        mixed = tuple((start, min(stop, self.size - 1)) for start, stop in self.mixed)
        for sources, chance in self.upside_down().tops(1):
            for source in sources:
                share = chance / source.bit_count()
                for city in members(source):
                    layers = tuple(rest for layer in self.layers if (rest := layer & ~(1 << city)))
                    yield city, share, InfectionDeck(layers, mixed)

    def upside_down(self) -> "InfectionDeck":
        size = self.size
        return InfectionDeck(
            self.layers[::-1], tuple((size - stop, size - start) for start, stop in self.mixed)
        )

    def under(self, cards: Bits) -> "InfectionDeck":
        """The deck after Intensify has put `cards` on top."""
        if not cards:
            return self
        depth = cards.bit_count()
        mixed = tuple((start + depth, stop + depth) for start, stop in self.mixed)
        return InfectionDeck((cards, *self.layers), mixed)


@lru_cache(maxsize=64)
def _sources(
    sizes: tuple[int, ...], mixed: Spans, count: int
) -> tuple[tuple[tuple[int, ...], Fraction], ...]:
    places = [index for index, size in enumerate(sizes) for _ in range(size)]
    count = min(count, len(places))
    stops, piles, start = dict(mixed), [], 0
    while start < count:
        stop = max(stops.get(start, 0), start + 1)
        piles.append(Counter(places[start:stop]))
        start = stop
    return tuple(_draws(piles, count))


def _draws(piles: Sequence[Counter[int]], count: int) -> Iterator[tuple[tuple[int, ...], Fraction]]:
    """Each sequence of kinds that `count` cards off a stack of shuffled piles may form, and its chance."""
    if not count:
        yield (), Fraction(1)
        return
    top, *beneath = (+pile for pile in piles if pile.total())
    for kind, copies in top.items():
        for rest, chance in _draws([top - Counter([kind]), *beneath], count - 1):
            yield (kind, *rest), chance * Fraction(copies, top.total())
