"""Keeps track of what each watcher can deduce about the Infection deck.

The deck is a stack of `layers`, top first: sets of cards, each in unknown order. Drawing changes
nothing here, since a layer's present cards are those still in the deck. A Forecast that the watcher
did not see may move cards between layers, so its places are noted as a `mixed` span. Spans are
heights above the deck's original bottom, which neither drawing nor stacking shifts.

A second Forecast that covers only a part of the first one's span is `merged` with it. That forgets a little,
and never claims too much. A game has no third.
"""

from itertools import accumulate, pairwise

from engine.pieces import Seat
from engine.state import Knowledge, State
from engine.world import bits


def _height(state: State) -> int:
    # Each Epidemic took one card from the bottom.
    return len(state.infection_deck) + state.epidemics


def _beneath(known: Knowledge, cards: int, height: int) -> Knowledge:
    """What is known of the part of the deck that holds `cards` and ends at `height`."""
    return Knowledge(
        tuple(layer & cards for layer in known.layers if layer & cards),
        tuple((low, min(high, height)) for low, high in known.mixed if low + 1 < height),
        known.merged,
    )


def after_intensify(state: State) -> tuple[Knowledge, ...]:
    deck, top = bits(state.infection_deck), bits(state.infection_discard)
    below = (_beneath(known, deck, _height(state)) for known in state.knowledge)
    return tuple(Knowledge((top, *known.layers), known.mixed, known.merged) for known in below)


def after_forecast(state: State, seat: Seat, order: bytes) -> tuple[Knowledge, ...]:
    """`seat` has seen the top cards, which now lie in `order`."""
    top = _height(state)
    bottom = top - len(order)
    rest = bits(state.infection_deck[len(order) :])
    result = []
    for watcher, known in enumerate(state.knowledge):
        if state.open_hands or watcher == seat:
            below = _beneath(known, rest, bottom)
            result.append(Knowledge((*(1 << city for city in order), *below.layers), below.mixed))
        else:
            apart = tuple(span for span in known.mixed if span[1] <= bottom)
            low = min((bottom, *(span[0] for span in known.mixed if span[1] > bottom)))
            merged = max(low, state.epidemics) < bottom
            result.append(Knowledge(known.layers, ((low, top), *apart), merged))
    return tuple(result)


def from_the_top(state: State, watcher: int) -> Knowledge:
    """What a watcher knows of the cards that are in the deck now, with its spans counted from the top."""
    known, deck, height = state.knowledge[watcher], bits(state.infection_deck), _height(state)
    spans = ((max(height - high, 0), height - max(low, state.epidemics)) for low, high in known.mixed)
    return Knowledge(
        tuple(layer & deck for layer in known.layers if layer & deck),
        tuple((start, stop) for start, stop in spans if stop - start > 1),
        known.merged,
    )


def pooled(first: Knowledge, second: Knowledge) -> Knowledge:
    """Two watchers' knowledge from the top: for each stretch of the deck, that of whoever knows it better."""
    cuts = sorted(_cuts(first) & _cuts(second))
    best = [
        max((_stretch(known, start, stop) for known in (first, second)), key=_sharpness)
        for start, stop in pairwise(cuts)
    ]
    return Knowledge(
        tuple(layer for part in best for layer in part.layers),
        tuple(span for part in best for span in part.mixed),
        first.merged and second.merged,
    )


def _depths(known: Knowledge) -> list[int]:
    return list(accumulate((layer.bit_count() for layer in known.layers), initial=0))


def _cuts(known: Knowledge) -> set[int]:
    """The depths that no card can have crossed."""
    return {depth for depth in _depths(known) if not any(start < depth < stop for start, stop in known.mixed)}


def _stretch(known: Knowledge, start: int, stop: int) -> Knowledge:
    layers = zip(known.layers, _depths(known), strict=False)
    return Knowledge(
        tuple(layer for layer, depth in layers if start <= depth < stop),
        tuple(span for span in known.mixed if start <= span[0] < stop),
    )


def _sharpness(known: Knowledge) -> tuple[int, int]:
    return -sum(stop - start for start, stop in known.mixed), len(known.layers)
