"""What the cards in hand are worth: how near each cure is, and which hand-overs would bring it nearer."""

from functools import lru_cache
from math import comb

from engine.advisor.player.collecting import Collection, collections
from engine.advisor.player.heuristic.weights import Weights
from engine.advisor.player.outlook import Outlook
from engine.advisor.player.travel import FARTHEST, Routes
from engine.pieces import ACTIONS, Card, Seat
from engine.world import CITIES_OF, Bits, City, Color

HOPELESS = 150.0
"""The cost of a color with too few cards left for its cure."""


class Way:
    """A collection with its worth."""

    def __init__(self, collection: Collection, worth: float, gains: list[float]) -> None:
        self.seat: Seat = collection.seat
        self.offers: list[tuple[Seat, Card]] = collection.offers
        self.worth = worth
        self.gains = gains
        """What each missing card would add, in turn."""


class CureWorth:
    def __init__(self, outlook: Outlook, weights: Weights) -> None:
        self.outlook, self.weights = outlook, weights
        self.researcher: Seat = outlook.researcher
        steps = [
            weights.missing_0,
            weights.missing_1,
            weights.missing_2,
            weights.missing_3,
            weights.missing_4,
        ]
        self.progress: list[float] = [sum(steps[missing:], 0.0) for missing in range(len(steps) + 1)]
        self.cured: float = self.progress[0] + weights.cure
        self.station_trip: float = weights.station_trip
        self.station_near: float = weights.station_near
        meeting, visit = _nearness(weights, outlook.dispatcher >= 0)
        self.meeting: list[list[float]] = meeting
        self.visit: list[float] = visit
        self._price: float = (
            weights.shortfall * (12 / (outlook.view.turns_left + 1)) ** weights.shortfall_rise
        )
        self._ways: dict[tuple[Bits, ...], list[Way]] = {}

    def ways(self, hands: tuple[Bits, ...], color: Color) -> list[Way]:
        """The one or two most promising ways to an uncured color's cure."""
        cities = CITIES_OF[color]
        held = tuple([hand & cities for hand in hands])
        key = (color, *held)
        found = self._ways.get(key)
        if found is None:
            found = self._ways[key] = self._collect(held, color)
        return found

    def _collect(self, held: tuple[Bits, ...], color: Color) -> list[Way]:
        weights, outlook = self.weights, self.outlook
        unseen, everyone = outlook.unseen[color], collections(held, outlook.needs)
        ranked: list[tuple[float, Way]] = []
        for collection in everyone:
            seat, short = collection.seat, collection.missing
            lacks = _lacks(unseen, min(1.0, weights.draw_share * outlook.draws[seat] / max(outlook.pool, 1)))
            worths = [self.progress[left] - self._price * lacks[left] for left in range(short, -1, -1)]
            gains = [worths[n + 1] - worths[n] for n in range(short)]
            worth = worths[0]
            if short:
                spare = sum(held).bit_count() + unseen - outlook.needs[seat]
                worth -= HOPELESS if spare < 0 else weights.scarcity * weights.scarcity_decay**spare
                rival = min([other.missing for other in everyone if other.seat != seat])
                worth += weights.runner_up * self.progress[max(rival, short)] * short / 5
            credits = [
                self.visit[2] if giver == self.researcher else self.meeting[1][3]
                for giver, _ in collection.offers
            ]
            ranked.append((worth + _credit(credits, gains), Way(collection, worth, gains)))
        ranked.sort(key=lambda entry: -entry[0])
        return [way for promise, way in ranked[:2] if promise > ranked[0][0] - 3]

    def worth(self, way: Way, pawns: tuple[City, ...], routes: Routes) -> float:
        """With credit for how near the hand-overs and a station are."""
        city, gains = pawns[way.seat], way.gains
        if not gains:
            return way.worth - self.station_trip * min(routes.to_station[city], 5)
        worth = way.worth
        if len(gains) == 1:
            worth -= self.station_near * routes.to_station[city]
        if way.offers:
            credits = [self.nearness(pawns[giver], giver, card, city, routes) for giver, card in way.offers]
            worth += _credit(credits, gains)
        return worth

    def nearness(self, origin: City, giver: Seat, card: Card, taker_city: City, routes: Routes) -> float:
        """The share of a hand-over that is as good as done."""
        if giver == self.researcher:
            return self.visit[routes.free(taker_city)[origin]]
        actions = routes.free(card)
        return self.meeting[actions[origin]][actions[taker_city]]


@lru_cache(maxsize=4096)
def _lacks(unseen: int, chance: float) -> list[float]:
    """By cards missing: how many of them the seat's own draws will not supply."""
    drawn = [comb(unseen, n) * chance**n * (1 - chance) ** (unseen - n) for n in range(min(unseen, 5) + 1)]
    return [
        sum([likely * (missing - n) for n, likely in enumerate(drawn[:missing])], 0.0) for missing in range(6)
    ]


@lru_cache(maxsize=8)
def _nearness(weights: Weights, dispatcher: bool) -> tuple[list[list[float]], list[float]]:
    """By distances, the share that is as good as done of a hand-over, and of one by the Researcher."""
    reach, farthest = range(FARTHEST + 1), weights.dispatcher_reach if dispatcher else FARTHEST
    meeting = [
        [_meeting(min(one, other), min(max(one, other), farthest), weights) for other in reach]
        for one in reach
    ]
    return meeting, [
        weights.researcher_base + weights.researcher_near * weights.researcher_decay ** min(far, farthest)
        for far in reach
    ]


def _meeting(nearer: int, farther: float, weights: Weights) -> float:
    share: float = weights.handover_near * weights.handover_first**nearer * weights.handover_second**farther
    return weights.handover_base + (share if farther < ACTIONS else share * weights.handover_late)


def _credit(credits: list[float], gains: list[float]) -> float:
    if len(credits) > 1:
        credits.sort(reverse=True)
    total = 0.0
    for index in range(min(len(credits), len(gains))):
        total += credits[index] * gains[index]
    return total
