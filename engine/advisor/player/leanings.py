"""How the evaluator weighs the network against the rules of thumb, and what it adds to both.

The network learned from the games of a small search. The full search wins more when it is a little more
careful than that, and slower to part with its cards.
"""

from typing import Final

from msgspec import Struct

from engine.pieces import ALL_EVENTS, FREE_TRAVEL
from engine.state import State
from engine.world import ALL_CITIES, Bits

LONG: Final = 16
"""The turns left at which a station or an Event counts its weight. Only a station can count more."""


class Leanings(Struct, frozen=True):
    network: float
    """The share that counts of the network's log odds."""
    point: float
    """What a point of the rules of thumb counts, in log odds. The fields below are in such points."""
    tonight: float = 0.0
    """The share that is added to the cost of this turn's Infect step."""
    cube: float = 0.0
    """For each cube in the supply."""
    cure: float = 0.0
    station: float = 0.0
    city_card: float = 0.0
    travel_event: float = 0.0
    infection_event: float = 0.0


NEUTRAL: Final = Leanings(network=1.0, point=0.01)
"""The network has the say, and the rules of thumb only settle its small differences."""
CAREFUL: Final = Leanings(
    network=0.78,
    point=0.015,
    tonight=0.5,
    cube=1.2,
    cure=4.0,
    station=2.7,
    city_card=1.0,
    travel_event=4.0,
    infection_event=8.0,
)
"""Scaled so that plans lie about as far apart as with `NEUTRAL`: a price in log odds means the same."""


def leaning(leanings: Leanings, state: State, tonight: float, turns_left: int) -> float:
    """In points. `tonight` is the cost of this turn's Infect step."""
    supply: tuple[int, ...] = state.supply
    hands: tuple[Bits, ...] = state.hands
    held, time = sum(hands) | (0 if state.stored is None else 1 << state.stored), turns_left / LONG
    events = leanings.travel_event * (held & FREE_TRAVEL).bit_count()
    events += leanings.infection_event * (held & ALL_EVENTS & ~FREE_TRAVEL).bit_count()
    points = leanings.cube * sum(supply) - leanings.tonight * tonight
    points += leanings.cure * state.cured.bit_count() + leanings.station * time * state.stations.bit_count()
    return points + leanings.city_card * (held & ALL_CITIES).bit_count() + min(time, 1.0) * events
