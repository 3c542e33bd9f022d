"""Ways for the cards to fall in the rest of a turn: all of them where they are few, or seeded samples."""

from collections.abc import Iterator, Sequence
from itertools import chain, cycle, islice, permutations, product
from math import ceil, perm, prod
from random import Random
from typing import Any

import numpy as np

from engine.advisor.decks import epidemic_chances
from engine.advisor.player.core.decks import RATES
from engine.advisor.player.core.records import Future, dtype_of
from engine.view import View
from engine.world import CITY_COUNT, Bits, bits, members


def futures(view: View, count: int) -> Any:
    """About `count` of them. The next draw, if one is to come, must be possible."""
    rng, drawing = Random(view.unseen + view.infected), view.step == "actions"
    rows = []
    for epidemics, chance in epidemic_chances(view).items() if drawing else [(0, 1)]:
        wanted = max(ceil(count * chance), count // 3)
        falls = list(_infections(view, epidemics + view.epidemics_waiting, wanted, rng))
        falls *= max(wanted // len(falls), 1) if drawing else 1
        hands = _dealt(members(view.unseen), (2 - epidemics) * drawing, rng)
        for (struck, infected), cards in zip(falls, hands, strict=False):
            rows.append(future(float(chance) / len(falls), epidemics, bits(cards), struck, infected))
    return np.array(rows, dtype_of(Future))


def future(chance: float, epidemics: int, cards: Bits, struck: Sequence[int], infected: Sequence[int]) -> Any:
    return chance, epidemics, cards, (*struck, -1, -1)[:2], len(infected), (*infected, 0, 0, 0, 0)[:4]


def _infections(
    view: View, epidemics: int, wanted: int, rng: Random
) -> Iterator[tuple[Sequence[int], Sequence[int]]]:
    """The cities that Epidemics strike, and those of the Infect step."""
    layers, discard = list(view.layers), bits(view.infection_discard)
    if view.step == "intensify":
        layers, discard = [discard, *layers], 0
    bottoms = _orders(layers[::-1], epidemics, wanted, rng)
    for number in range(epidemics):  # A number past the cities stands for the one that is struck.
        layers, discard = [discard | 1 << CITY_COUNT + number, *layers], 0
    skipped = view.quiet_night and not view.infected
    tops = _orders(
        layers, 0 if skipped else int(RATES[view.epidemics + epidemics]) - view.infected, wanted, rng
    )
    few = len(bottoms) * len(tops) <= wanted
    pairs = list(product(bottoms, tops) if few else islice(zip(cycle(bottoms), cycle(tops)), wanted))
    for struck, top in [pair for pair in pairs if set(pair[0]).isdisjoint(pair[1])] or pairs:
        yield struck, [card if card < CITY_COUNT else struck[card - CITY_COUNT] for card in top]


def _orders(layers: Sequence[Bits], count: int, wanted: int, rng: Random) -> list[tuple[int, ...]]:
    """For the first `count` cards of these layers: every order, or `wanted` of them."""
    parts = []
    for layer in layers:
        if taken := min(count, layer.bit_count()):
            parts.append((members(layer), taken))
            count -= taken
    if prod(perm(len(cards), taken) for cards, taken in parts) <= wanted:
        return [tuple(chain(*each)) for each in product(*[permutations(*part) for part in parts])]
    samples = zip(*[_dealt(cards, taken, rng) for cards, taken in parts], strict=True)
    return [tuple(chain(*each)) for each in islice(samples, wanted)]


def _dealt(cards: list[int], count: int, rng: Random) -> Iterator[list[int]]:
    """Hand after hand. No card comes again before the others have, so a few hands make a fair average."""
    while True:
        cards = sorted(cards, key=lambda _: rng.random())
        for start in range(0, max(len(cards) - count, 0) + 1, count or 1):
            yield cards[start : start + count]
