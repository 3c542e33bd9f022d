"""The terms for each cure: the cards that it lacks, where they may come from, and how soon."""

from functools import lru_cache
from math import comb
from typing import Final

from engine.advisor.player.network.clock import Clock
from engine.advisor.player.network.layers import ONE, Vector, times
from engine.advisor.player.network.terms import Terms
from engine.advisor.player.travel import Reach, Routes
from engine.pieces import ACTIONS, DISPATCHER, RESEARCHER, Card, Role, Seat, cards_to_cure
from engine.view import View
from engine.world import CITIES_OF, Bits, Color, members

LAST_CARD: Final = 0
LAST_TWO: Final = 1
"""Teammates hold both cards that are missing."""
ONE_OF_TWO: Final = 2
EARLY: Final = 3
SECOND: Final = 4
"""The hand-over after the nearest."""
RIVAL: Final = 5
"""A hand-over to the second best collector."""
NEVER: Final = 99
ROLE_NUMBERS: Final = {role: number for number, role in enumerate(Role)}


class Collection:
    """One player's cards of one color, and those that teammates could hand over."""

    def __init__(self, seat: Seat, missing: int, offers: list[tuple[Seat, Card]], effort: float) -> None:
        self.seat = seat
        self.missing = missing
        self.offers = offers
        self.effort = effort
        """The missing cards, each counted less if it is easy to get."""


class Race:
    """How one uncured color stands, wherever the pawns are."""

    def __init__(self, color: Color, lead: Collection, rival: Collection, vector: Vector, kept: Bits) -> None:
        self.color = color
        self.lead = lead
        self.rival = rival
        self.vector = vector
        self.kept = kept
        """The cards that are not to be spent."""


class Handover:
    def __init__(self, giver: Seat, card: Card, turn: int, actions: int, cure_turn: int) -> None:
        self.giver = giver
        self.card = card
        self.turn = turn
        self.actions = actions
        self.cure_turn = cure_turn
        """If this were the last card."""


class Cures:
    def __init__(self, view: View, turn: int, clock: Clock, terms: Terms) -> None:
        self.terms, self.clock = terms, clock
        roles = view.roles
        self.roles: list[int] = [ROLE_NUMBERS[role] for role in roles]
        self.needs: list[int] = [cards_to_cure(role) for role in roles]
        self.researcher: Seat = roles.index(RESEARCHER) if RESEARCHER in roles else -1
        self.dispatcher: Seat = roles.index(DISPATCHER) if DISPATCHER in roles else -1
        self._unseen: list[int] = [(view.unseen & cities).bit_count() for cities in CITIES_OF]
        self._pool: int = max(view.deck_size, view.unseen.bit_count())
        # Cards drawn after a player's last actions cannot be cured with.
        first, players = int(view.step != "actions"), clock.players
        self._draws: list[int] = [0] * players
        for drawing in range(first, turn + clock.left + 1 - players):
            self._draws[(view.active + drawing) % players] += 2
        self._races: dict[tuple[Bits, ...], Race] = {}

    def race(self, hands: tuple[Bits, ...], color: Color) -> Race:
        cities = CITIES_OF[color]
        key = (*[hand & cities for hand in hands], color)
        race = self._races.get(key)
        if race is None:
            race = self._races[key] = self._measure(key[:-1], color)
        return race

    def _collection(self, held: tuple[Bits, ...], cards: list[tuple[Seat, Card]], seat: Seat) -> Collection:
        missing = max(self.needs[seat] - held[seat].bit_count(), 0)
        offers = [offer for offer in cards if offer[0] != seat] if missing else []
        easy = 0 if self.researcher in (-1, seat) else min(held[self.researcher].bit_count(), missing)
        effort = missing - 0.6 * easy - 0.2 * (min(len(offers), missing) - easy) - 0.01 * self._draws[seat]
        wait = self.clock.waits[seat]
        return Collection(seat, missing, offers, effort + (0.001 * wait if wait < self.clock.left else NEVER))

    def _measure(self, held: tuple[Bits, ...], color: Color) -> Race:
        terms = self.terms
        cards = [(seat, card) for seat, hand in enumerate(held) for card in members(hand)]
        ways = sorted([self._collection(held, cards, seat) for seat in range(len(held))], key=_effort)
        lead, rival = ways[0], ways[1]
        seat, missing, offered, unseen = lead.seat, lead.missing, len(lead.offers), self._unseen[color]
        vector = terms.missing[missing] + terms.collector_role[self.roles[seat]]
        if missing < len(terms.collector_wait):
            vector += times(terms.collector_wait[missing], self.clock.waits[seat] / 2)
        if not missing:
            return Race(color, lead, rival, vector, held[seat])
        easy = 0 if self.researcher in (-1, seat) else held[self.researcher].bit_count()
        vector += terms.offers[missing][min(offered, missing, 3)] + terms.runner_up[5 - rival.missing]
        vector += terms.researcher_offers[missing][min(easy, missing, 3)]
        vector += terms.spare[5 - max(0, min(len(cards) + unseen - self.needs[seat] + 1, 5))]
        own, team = self._draws[seat], sum(self._draws)
        all_own = _shortfall(self._pool, unseen, own, missing)
        early_own = _shortfall(self._pool, unseen, min(own, 4), missing)
        helped = _shortfall(self._pool, unseen, own, missing - offered)
        hopeless = _shortfall(self._pool, unseen, team, missing - offered)[0]
        measures = [
            all_own[0],
            all_own[1],
            early_own[0],
            _shortfall(self._pool, unseen, own, missing - easy)[1],
            helped[0],
            helped[1],
            2 * hopeless,
            2.0 * (hopeless > 0.999 or lead.effort > NEVER / 2),
            all_own[0] * _shortfall(self._pool, unseen, self._draws[rival.seat], rival.missing)[0],
        ]
        for row, measure in zip(terms.shortfall, measures, strict=True):
            vector += times(row, measure)
        if lead.effort < 2.5 or len(cards) + unseen < self.needs[seat] + 3:
            kept = sum(held)
        else:
            kept = sum([hand for hand in held if hand.bit_count() > 1])
        return Race(color, lead, rival, vector, kept)

    def logistics(self, race: Race, pawns: list[Reach], routes: Routes, rescue: bool) -> Vector:
        """The terms that depend on the pawns. `rescue` says that an Event could save a journey."""
        terms, clock, lead = self.terms, self.clock, race.lead
        missing, station = lead.missing, pawns[lead.seat].station
        if not missing:
            turn = clock.acts(lead.seat, 0 if rescue else station, 0)
            walk = routes.to_station[pawns[lead.seat].city]
            vector = terms.station_trip[min(station, 6)] + terms.cure_turn[min(turn, 6)]
            vector += terms.station_near[0] * (walk * ONE // 4) + terms.slack[0][_lateness(turn, clock.left)]
            return vector + terms.rescue[0] if rescue else vector
        vector = terms.station_near[missing] * (station * ONE // 4) if missing <= 2 else 0
        if not lead.offers or (missing > 3 and lead.effort > 3):
            return vector
        if missing == 1:
            stage = LAST_CARD
        elif missing == 2:
            stage = LAST_TWO if len(lead.offers) > 1 else ONE_OF_TWO
        else:
            stage = EARLY
        handovers = self.handovers(lead, pawns, routes)
        vector += self._progress(handovers[0], lead.seat, stage, pawns)
        if missing > 1 and len(handovers) > 1:
            vector += self._progress(handovers[1], lead.seat, SECOND, pawns)
        if missing <= len(handovers):
            turn = handovers[missing - 1].cure_turn
            for earlier in handovers[: missing - 1]:
                turn += 0 if earlier.giver == self.researcher else clock.players
            vector += terms.slack[min(missing, 2)][_lateness(turn, clock.left)]
            if rescue:
                vector += terms.rescue[1]
        rival = race.rival
        if rival.offers and rival.missing <= 3 and rival.effort < lead.effort + 0.5:
            vector += self._progress(self.handovers(rival, pawns, routes)[0], rival.seat, RIVAL, pawns)
        return vector

    def handovers(self, way: Collection, pawns: list[Reach], routes: Routes) -> list[Handover]:
        """Nearest first."""
        found = [self._handover(giver, card, way, pawns, routes) for giver, card in way.offers]
        if len(found) > 1:
            found.sort(key=_remoteness)
        return found

    def _handover(
        self, giver: Seat, card: Card, way: Collection, pawns: list[Reach], routes: Routes
    ) -> Handover:
        clock, taker = self.clock, way.seat
        one, other = pawns[giver], pawns[taker]
        if giver == self.researcher:
            going, coming = one.to(other.city), other.to(one.city)
            gives, takes = clock.acts(giver, going, 0), clock.acts(taker, coming, 0)
            actions, fetching = one.free[other.city], 1
            cured_after_giving = clock.acts(taker, 0, gives) + other.station // ACTIONS * clock.players
            cured_after_taking = clock.acts(taker, coming + way.missing + routes.to_station[one.city], 0)
            onward = other.station
        else:
            if way.effort < 2.5:
                going, coming = one.to(card), other.to(card)
            else:  # The card may be counted among the fares.
                going, coming = one.free[card], other.free[card]
            gives = clock.acts(giver, going, clock.after_arrival(taker, coming))
            takes = clock.acts(taker, coming, clock.after_arrival(giver, going))
            actions, fetching = one.free[card] + other.free[card] + 2, min(going, coming) + 1
            onward = routes.to_station[card]
            cured_after_giving = clock.acts(taker, 0, gives) + onward // ACTIONS * clock.players
            cured_after_taking = clock.acts(taker, coming + 1 + onward, takes + (onward + 1) // ACTIONS)
        turn, cured = min(gives, takes), min(cured_after_giving, cured_after_taking)
        if self.dispatcher >= 0:
            party = self.dispatcher == giver or self.dispatcher == taker
            together = clock.acts(self.dispatcher, fetching - 1 + party, 0)
            turn = min(turn, clock.acts(giver, 0, together), clock.acts(taker, 0, together))
            cured = min(
                cured, clock.acts(taker, 0, together + party) + (onward + 1) // ACTIONS * clock.players
            )
        return Handover(giver, card, turn, actions, cured)

    def _progress(self, handover: Handover, taker: Seat, stage: int, pawns: list[Reach]) -> Vector:
        terms, late = self.terms, handover.turn >= self.clock.left
        if handover.giver == self.researcher:
            apart = min(handover.actions, 5 if self.dispatcher < 0 else 2)
            return terms.visit_turn[stage][4 if late else min(handover.turn, 3)] + terms.visit[stage][apart]
        going, coming = pawns[handover.giver].free[handover.card], pawns[taker].free[handover.card]
        vector = terms.handover_turn[stage][6 if late else min(handover.turn, 5)]
        nearer = min(going, coming, 3)
        if self.dispatcher >= 0:
            return vector + terms.dispatched[stage][nearer] + terms.farther[stage][min(max(going, coming), 2)]
        return vector + terms.nearer[stage][nearer] + terms.farther[stage][min(max(going, coming), 5)]


@lru_cache(maxsize=20_000)
def _shortfall(pool: int, wanted: int, draws: int, missing: int) -> tuple[float, float]:
    """The chance that `draws` cards of `pool` hold fewer than `missing` wanted ones, and the mean lack."""
    chances = [
        comb(wanted, got) * comb(pool - wanted, draws - got) / comb(pool, draws)
        for got in range(min(missing, draws + 1))
    ]
    return sum(chances, 0.0), sum([likely * (missing - got) for got, likely in enumerate(chances)], 0.0)


def _lateness(turn: int, left: int) -> int:
    """0 with plenty of turns to spare, 7 in the very last turn, and more after the end."""
    return max(0, min(turn - left + 8, 9))


def _effort(way: Collection) -> float:
    return way.effort


def _remoteness(handover: Handover) -> int:
    return handover.turn + handover.actions
