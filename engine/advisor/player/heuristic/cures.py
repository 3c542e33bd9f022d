"""What the cards in hand are worth: how near each cure is, and which hand-overs would bring it nearer."""

from math import comb

from engine.advisor.player.heuristic.weights import Weights
from engine.advisor.player.travel import FARTHEST, Routes
from engine.pieces import ACTIONS, DISPATCHER, RESEARCHER, Card, Seat, cards_to_cure
from engine.view import View
from engine.world import CITIES_OF, COLORS, Bits, City, Color, members

HOPELESS = 150.0
"""The cost of a color with too few cards left for its cure."""


class Collection:
    """One player's cards of one color, and those that teammates could hand over."""

    def __init__(self, seat: Seat, worth: float, gains: list[float], offers: list[tuple[Seat, Card]]) -> None:
        self.seat = seat
        self.worth = worth
        self.gains = gains
        """What each missing card would add, in turn."""
        self.offers = offers


class Cures:
    def __init__(self, view: View, weights: Weights) -> None:
        self.weights = weights
        self.needs: list[int] = [cards_to_cure(role) for role in view.roles]
        self.researcher: Seat = view.roles.index(RESEARCHER) if RESEARCHER in view.roles else -1
        self.unseen: list[int] = [(view.unseen & CITIES_OF[color]).bit_count() for color in COLORS]
        steps = [
            weights.missing_0,
            weights.missing_1,
            weights.missing_2,
            weights.missing_3,
            weights.missing_4,
        ]
        self.progress: list[float] = [sum(steps[missing:], 0.0) for missing in range(len(steps) + 1)]
        self.cured: float = self.progress[0] + weights.cure
        self.shortfalls: list[list[list[float]]] = [
            [self._shortfalls(view, seat, color) for seat in view.seats] for color in COLORS
        ]
        self.station_trip: float = weights.station_trip
        self.station_near: float = weights.station_near
        reach = range(FARTHEST + 1)
        farthest = weights.dispatcher_reach if DISPATCHER in view.roles else FARTHEST
        self.meeting: list[list[float]] = [
            [_meeting(min(one, other), min(max(one, other), farthest), weights) for other in reach]
            for one in reach
        ]
        self.visit: list[float] = [
            weights.researcher_base + weights.researcher_near * weights.researcher_decay ** min(far, farthest)
            for far in reach
        ]
        self._collections: dict[tuple[Bits, ...], list[Collection]] = {}

    def _shortfalls(self, view: View, seat: Seat, color: Color) -> list[float]:
        """By cards missing: the cost of those that the seat's own draws will not supply."""
        weights, unseen, total = self.weights, self.unseen[color], view.unseen.bit_count()
        players, turns = len(view.roles), view.deck_size // 2
        first = (seat - view.active - (view.step != "actions")) % players
        # Cards drawn after a player's last actions cannot be cured with.
        draws = 2 * len(range(first, turns + 1 - players, players))
        chance = min(1.0, weights.draw_share * draws / max(view.deck_size, total, 1))
        drawn = [
            comb(unseen, n) * chance**n * (1 - chance) ** (unseen - n) for n in range(min(unseen, 5) + 1)
        ]
        price = weights.shortfall * (12 / (turns + 2)) ** weights.shortfall_rise
        return [
            price * sum(likely * (missing - n) for n, likely in enumerate(drawn[:missing]))
            for missing in range(len(self.progress))
        ]

    def collections(self, hands: tuple[Bits, ...], color: Color) -> list[Collection]:
        """The one or two most promising ways to an uncured color's cure."""
        cities = CITIES_OF[color]
        held = tuple([hand & cities for hand in hands])
        key = (color, *held)
        found = self._collections.get(key)
        if found is None:
            found = self._collections[key] = self._collect(held, color)
        return found

    def _collect(self, held: tuple[Bits, ...], color: Color) -> list[Collection]:
        weights = self.weights
        cards = [(seat, card) for seat, hand in enumerate(held) for card in members(hand)]
        missing = [max(self.needs[seat] - hand.bit_count(), 0) for seat, hand in enumerate(held)]
        ranked: list[tuple[float, Collection]] = []
        for seat, short in enumerate(missing):
            costs = self.shortfalls[color][seat]
            worths = [self.progress[left] - costs[left] for left in range(short, -1, -1)]
            gains = [worths[n + 1] - worths[n] for n in range(short)]
            offers = [offer for offer in cards if offer[0] != seat] if short else []
            worth = worths[0]
            if short:
                spare = len(cards) + self.unseen[color] - self.needs[seat]
                worth -= HOPELESS if spare < 0 else weights.scarcity * weights.scarcity_decay**spare
                rival = min([left for other, left in enumerate(missing) if other != seat])
                worth += weights.runner_up * self.progress[max(rival, short)] * short / 5
            credits = [
                self.visit[2] if giver == self.researcher else self.meeting[1][3] for giver, _ in offers
            ]
            ranked.append((worth + _credit(credits, gains), Collection(seat, worth, gains, offers)))
        ranked.sort(key=lambda entry: -entry[0])
        return [collection for promise, collection in ranked[:2] if promise > ranked[0][0] - 3]

    def worth(self, collection: Collection, pawns: tuple[City, ...], routes: Routes) -> float:
        """With credit for how near the hand-overs and a station are."""
        city, gains = pawns[collection.seat], collection.gains
        if not gains:
            return collection.worth - self.station_trip * min(routes.to_station[city], 5)
        worth = collection.worth
        if len(gains) == 1:
            worth -= self.station_near * routes.to_station[city]
        if collection.offers:
            credits = [
                self.nearness(pawns[giver], giver, card, city, routes) for giver, card in collection.offers
            ]
            worth += _credit(credits, gains)
        return worth

    def nearness(self, origin: City, giver: Seat, card: Card, taker_city: City, routes: Routes) -> float:
        """The share of a hand-over that is as good as done."""
        if giver == self.researcher:
            return self.visit[routes.free(taker_city)[origin]]
        actions = routes.free(card)
        return self.meeting[actions[origin]][actions[taker_city]]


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
