"""Keeps track of what each watcher can deduce about the Infection deck.

The deck is a stack of `layers`, top first: sets of cards, each in unknown order. Drawing changes
nothing here, since a layer's present cards are those still in the deck. A Forecast that the watcher
did not see may move cards between layers, so its places are noted as a `mixed` span. Spans are
heights above the deck's original bottom, which neither drawing nor stacking shifts.
"""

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
    )


def after_intensify(state: State) -> tuple[Knowledge, ...]:
    deck, top = bits(state.infection_deck), bits(state.infection_discard)
    below = (_beneath(known, deck, _height(state)) for known in state.knowledge)
    return tuple(Knowledge((top, *known.layers), known.mixed) for known in below)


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
            # Overlapping spans merge, which forgets a little and never claims too much.
            apart = tuple(span for span in known.mixed if span[1] <= bottom)
            low = min((bottom, *(span[0] for span in known.mixed if span[1] > bottom)))
            result.append(Knowledge(known.layers, ((low, top), *apart)))
    return tuple(result)
