"""Each Infection card's chance of being drawn in the coming turns, estimated quickly."""

from engine.pieces import INFECTION_RATES
from engine.view import View
from engine.world import CITY_COUNT, Bits, bits, members

HORIZON = 9


class DrawChances:
    """Turn 0 is the one under way. Only the next Epidemic's reshuffle is foreseen."""

    def __init__(self, view: View) -> None:
        self._view = view
        drawn = view.step != "actions"
        self.nights: int = view.deck_size // 2 + drawn
        """Infect steps still to come."""
        self.groups: list[tuple[Bits, list[float]]] = []
        """Cards that share their chances, with the chance for each turn."""
        self.bottom: Bits = view.layers[-1] if view.layers else 0
        self.epidemic: list[float] = [0.0] * drawn + _epidemic_chances(view)
        """The chance of an Epidemic in each turn."""

        layers, discard = list(view.layers), bits(view.infection_discard)
        if view.step in ("intensify", "epidemic"):
            layers, discard = [discard, *layers], 0
        rates = [view.rate] * HORIZON
        rates[0] -= view.infected
        if view.quiet_night:
            rates[1 if view.infected else 0] = 0
        turns = min(HORIZON, self.nights)
        spans, depth = [(discard, -discard.bit_count())], 0
        for layer in layers:
            spans.append((layer, depth))
            depth += layer.bit_count()
        faster = INFECTION_RATES[min(view.epidemics + 1, len(INFECTION_RATES) - 1)]
        for cards, start in spans:
            if cards:
                chances = self._chances(start, cards.bit_count(), discard.bit_count(), rates[:turns], faster)
                self.groups.append((cards, chances + [0.0] * (HORIZON - turns)))

    def _chances(self, start: int, size: int, discarded: int, rates: list[int], faster: int) -> list[float]:
        """For a card among `size` that lie `start` cards deep; the discard pile lies at negative depths."""
        chances = [0.0] * len(rates)
        calm, turned = 1.0, 0
        for turn, rate in enumerate(rates):
            struck = min(calm, self.epidemic[turn])
            before = _share(turned - start, size)
            if struck > 0:
                pile, again, so_far = discarded + turned + 1, 0, 0.0
                for later in range(turn, len(rates)):
                    again += faster if rates[later] else 0
                    by_now = before * _share(again, pile)
                    if again > pile:
                        by_now += _share(turned + again - pile - start, size) - before
                    chances[later] += struck * (by_now - so_far)
                    so_far = by_now
                calm -= struck
            turned += rate
            chances[turn] += calm * (_share(turned - start, size) - before)
        return chances

    def without(self, turn: int) -> "DrawChances":
        """The same, but that one turn's Infect step does no harm."""
        calm = DrawChances(self._view)
        calm.groups = [
            (cards, [*chances[:turn], 0.0, *chances[turn + 1 :]]) for cards, chances in self.groups
        ]
        return calm

    def from_turn(self, turn: int, patience: float) -> tuple[list[float], list[float]]:
        """By city: the chance of a draw in `turn`, and the draws after it, discounted by `patience`."""
        tonight, later = [0.0] * CITY_COUNT, [0.0] * CITY_COUNT
        for cards, chances in self.groups:
            draws = 0.0
            for chance in reversed(chances[turn + 1 :]):
                draws = (draws + chance) * patience
            for city in members(cards):
                tonight[city], later[city] = chances[turn], draws
        return tonight, later


def _share(part: int, whole: int) -> float:
    return 0.0 if part <= 0 else 1.0 if part >= whole else part / whole


def _epidemic_chances(view: View) -> list[float]:
    cards = [epidemics / size for size, epidemics in view.piles for _ in range(size)]
    return [sum(cards[2 * turn : 2 * turn + 2], 0.0) for turn in range(HORIZON)]
