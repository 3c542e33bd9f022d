"""The worth of a position at the end of a turn: cures, hands, stations and pawns, less the danger."""

from engine.advisor.player.heuristic.cures import CureWorth, Way
from engine.advisor.player.heuristic.danger import Bill, Cost, Prices
from engine.advisor.player.heuristic.weights import Weights
from engine.advisor.player.outlook import Outlook
from engine.advisor.player.travel import FARTHEST, Routes, routes_with
from engine.pieces import ALL_EVENTS, EVENTS, Card, Seat
from engine.state import State
from engine.world import ALL_CITIES, CITIES_OF, COLORS, NEIGHBORHOOD, Bits, City, members


class CardWorth:
    """The part of a position's worth that depends only on the cards."""

    def __init__(self, worth: float, colors: list[list[Way]]) -> None:
        self.worth = worth
        self.colors = colors
        """The ways to each cure still to find."""


class Estimate:
    """It remembers what it has worked out."""

    def __init__(self, outlook: Outlook, weights: Weights) -> None:
        self.view, self.weights = outlook.view, weights
        self.cures = CureWorth(outlook, weights)
        self.specialist: Seat = outlook.specialist
        time = (self.view.deck_size // 2) / 12
        kept = time**weights.event_fade
        if outlook.planner >= 0:
            kept *= weights.planner_discount
        worths = (
            weights.airlift,
            weights.forecast,
            weights.government_grant,
            weights.one_quiet_night,
            weights.resilient_population,
        )
        self.events: dict[Card, float] = {
            card: worth * kept for card, worth in zip(EVENTS, worths, strict=True)
        }
        self.network: float = weights.network * time**weights.network_fade
        self.pawn_station: float = weights.pawn_station
        self.pawn_company: float = weights.pawn_company
        self.guard: float = weights.guard
        self.station: float = weights.station
        nearness = [weights.approach_decay**actions for actions in range(FARTHEST + 1)]
        self.station_approach: list[float] = [weights.station_approach * near for near in nearness]
        shares = [
            weights.approach
            * weights.approach_wait**wait
            * (weights.medic_approach if seat == outlook.medic else 1.0)
            for seat, wait in enumerate(outlook.waits)
        ]
        self.approach: list[list[float]] = [[share * near for near in nearness] for share in shares]
        """By pawn and distance: the share of a threat that the pawn can be expected to remove."""
        self._holdings: dict[tuple[tuple[Bits, ...], Bits, Card | None], CardWorth] = {}
        self._hands: dict[tuple[Bits, Bits], float] = {}
        self.danger = Prices(outlook, self._pace() ** weights.haste, weights)

    def _pace(self) -> float:
        """Above 1 when the cures are ahead of the clock."""
        view, work = self.view, 0.0
        for color in COLORS:
            if not view.is_cured(color):
                work += 1 + len(self.cures.ways(view.hands, color)[0].gains)
        return (view.deck_size // 2 + 2) / (1.5 * work + 2)

    def worth(self, state: State) -> float:
        pawns: tuple[City, ...] = state.pawns
        holdings, routes = self.holdings(state), routes_with(state.stations)
        board = self.danger.board(state.cubes, state.cured)
        worth = holdings.worth - board.tonight - board.lasting - self.network * routes.remoteness
        worth -= self.station * state.stations.bit_count()
        for ways in holdings.colors:
            best = self.cures.worth(ways[0], pawns, routes)
            if len(ways) > 1:
                best = max(best, self.cures.worth(ways[1], pawns, routes))
            worth += best
        if self.specialist >= 0:
            worth += self.guarded(board, pawns[self.specialist])
        return worth + self.readiness(board, pawns, routes)

    def guarded(self, board: Bill, city: City) -> float:
        """What the Quarantine Specialist saves from this city."""
        saved, covered = 0.0, NEIGHBORHOOD[city]
        for threat in board.threats:
            if covered >> threat.city & 1:
                saved += threat.tonight + self.guard * threat.lasting
        return saved

    def readiness(self, board: Bill, pawns: tuple[City, ...], routes: Routes) -> float:
        """Credit for pawns near the worst cities, stations and each other."""
        worth = 0.0
        for threat in board.hot:
            worth += self.approached(threat, pawns, routes)
        previous = pawns[-1]
        for city in pawns:
            worth -= self.pawn_station * routes.to_station[city]
            worth -= self.pawn_company * routes.free(previous)[city]
            previous = city
        return worth

    def approached(self, threat: Cost, pawns: tuple[City, ...], routes: Routes) -> float:
        actions, approach, best, seat = routes.free(threat.city), self.approach, 0.0, 0
        for city in pawns:
            share = approach[seat][actions[city]]
            if share > best:
                best = share
            seat += 1  # noqa: SIM113 - enumerate is measurably slower in this, the hottest loop.
        return threat.lasting * (best + self.station_approach[routes.to_station[threat.city]])

    def holdings(self, state: State) -> CardWorth:
        key = (state.hands, state.cured, state.stored)
        holdings = self._holdings.get(key)
        if holdings is None:
            hands, cured, stored = key
            worth = cured.bit_count() * self.cures.cured + (0.0 if stored is None else self.events[stored])
            for hand in hands:
                worth += self.hand_worth(hand, cured)
            colors = [self.cures.ways(hands, color) for color in COLORS if not cured >> color & 1]
            holdings = self._holdings[key] = CardWorth(worth, colors)
        return holdings

    def hand_worth(self, hand: Bits, cured: Bits) -> float:
        """Apart from its ways: cards are flights, and a full hand soon loses some."""
        worth = self._hands.get((hand, cured))
        if worth is None:
            weights, size = self.weights, hand.bit_count()
            needed = sum(
                [(hand & CITIES_OF[color]).bit_count() for color in COLORS if not cured >> color & 1]
            )
            worth = weights.card * (hand & ALL_CITIES).bit_count() + weights.uncured_card * needed
            worth -= weights.sixth_card * (size > 5) + weights.seventh_card * (size > 6)
            worth -= weights.crowding * max(needed - 5, 0)
            for event in members(hand & ALL_EVENTS):
                worth += self.events[event]
            self._hands[hand, cured] = worth
        return worth
