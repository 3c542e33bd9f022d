"""The terms for each cure: the cards that it lacks, where they may come from, and how soon."""

from functools import lru_cache
from math import comb
from typing import Final

from engine.advisor.player.collecting import Collection, collections
from engine.advisor.player.network.layers import ONE, Vector, times
from engine.advisor.player.network.terms import Terms
from engine.advisor.player.outlook import Outlook
from engine.advisor.player.travel import Reach, Routes
from engine.pieces import ACTIONS, Card, Role, Seat
from engine.world import CITIES_OF, Bits, Color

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


class Race:
    """How one uncured color stands, wherever the pawns are."""

    def __init__(
        self,
        color: Color,
        lead: Collection,
        rival: Collection | None,
        effort: float,
        vector: Vector,
        kept: Bits,
        need: float = 0.0,
        next_draw: float = 0.0,
    ) -> None:
        self.color = color
        self.lead = lead
        self.rival = rival
        """Another collection that is nearly as good."""
        self.effort = effort
        """The cards that the lead misses, each counted less if it is easy to get."""
        self.vector = vector
        self.kept = kept
        """The cards that are not to be spent."""
        self.need = need
        """The chance that the lead's own draws will never make the cure."""
        self.next_draw = next_draw
        """The chance that its next draw will."""


class Handover:
    def __init__(self, giver: Seat, card: Card, turn: int, actions: int, cure_turn: int) -> None:
        self.giver = giver
        self.card = card
        self.turn = turn
        self.actions = actions
        self.cure_turn = cure_turn
        """If this were the last card."""


class Cures:
    def __init__(self, outlook: Outlook, terms: Terms) -> None:
        self.terms, self.outlook = terms, outlook
        self.roles: list[int] = [ROLE_NUMBERS[role] for role in outlook.view.roles]
        self._races: dict[tuple[Bits, ...], Race] = {}

    def race(self, hands: tuple[Bits, ...], color: Color) -> Race:
        cities = CITIES_OF[color]
        key = (*[hand & cities for hand in hands], color)
        race = self._races.get(key)
        if race is None:
            race = self._races[key] = self._measure(key[:-1], color)
        return race

    def _easy(self, held: tuple[Bits, ...], seat: Seat) -> int:
        """The cards that the Researcher could give."""
        researcher = self.outlook.researcher
        return 0 if researcher < 0 or researcher == seat else held[researcher].bit_count()

    def _effort(self, held: tuple[Bits, ...], way: Collection) -> float:
        outlook, missing = self.outlook, way.missing
        easy, wait = min(self._easy(held, way.seat), missing), outlook.waits[way.seat]
        effort = missing - 0.6 * easy - 0.2 * (min(len(way.offers), missing) - easy)
        return effort - 0.01 * outlook.draws[way.seat] + (0.001 * wait if wait < outlook.left else NEVER)

    def _measure(self, held: tuple[Bits, ...], color: Color) -> Race:
        terms, outlook = self.terms, self.outlook
        ways = collections(held, outlook.needs)
        ranked = sorted([(self._effort(held, way), way.seat) for way in ways])
        effort, lead, second = ranked[0][0], ways[ranked[0][1]], ways[ranked[1][1]]
        rival = second if second.offers and second.missing <= 3 and ranked[1][0] < effort + 0.5 else None
        seat, missing, offered, unseen = lead.seat, lead.missing, len(lead.offers), outlook.unseen[color]
        vector = terms.missing[missing] + terms.collector_role[self.roles[seat]]
        if missing < len(terms.collector_wait):
            vector += times(terms.collector_wait[missing], self.outlook.waits[seat] / 2)
        if not missing:
            return Race(color, lead, rival, effort, vector, held[seat])
        easy, spare = self._easy(held, seat), sum(held).bit_count() + unseen - outlook.needs[seat]
        vector += terms.offers[missing][min(offered, missing, 3)] + terms.runner_up[5 - second.missing]
        vector += terms.researcher_offers[missing][min(easy, missing, 3)]
        vector += terms.spare[5 - max(0, min(spare + 1, 5))]
        own, team = outlook.draws[seat], sum(outlook.draws)
        all_own = _shortfall(outlook.pool, unseen, own, missing)
        early_own = _shortfall(outlook.pool, unseen, min(own, 4), missing)
        helped = _shortfall(outlook.pool, unseen, own, missing - offered)
        hopeless = _shortfall(outlook.pool, unseen, team, missing - offered)[0]
        measures = [
            all_own[0],
            all_own[1],
            early_own[0],
            _shortfall(outlook.pool, unseen, own, missing - easy)[1],
            helped[0],
            helped[1],
            2 * hopeless,
            2.0 * (hopeless > 0.999 or effort > NEVER / 2),
            all_own[0] * _shortfall(outlook.pool, unseen, outlook.draws[second.seat], second.missing)[0],
        ]
        for row, measure in zip(terms.shortfall, measures, strict=True):
            vector += times(row, measure)
        if effort < 2.5 or spare < 3:
            kept = sum(held)
        else:
            kept = sum([hand for hand in held if hand.bit_count() > 1])
        next_draw = 1 - _shortfall(outlook.pool, unseen, min(own, 2), missing)[0]
        vector += times(terms.next_draw[seat == outlook.active and not outlook.drawn], 2 * next_draw)
        return Race(color, lead, rival, effort, vector, kept, all_own[0], next_draw)

    def logistics(self, race: Race, pawns: list[Reach], routes: Routes, rescue: bool) -> Vector:
        """The terms that depend on the pawns. `rescue` says that an Event could save a journey."""
        terms, outlook, lead = self.terms, self.outlook, race.lead
        missing, station = lead.missing, pawns[lead.seat].station
        if not missing:
            turn = outlook.acts(lead.seat, 0 if rescue else station, 0)
            walk = routes.to_station[pawns[lead.seat].city]
            vector = terms.station_trip[min(station, 6)] + terms.cure_turn[min(turn, 6)]
            vector += (
                terms.station_near[0] * (walk * ONE // 4) + terms.slack[0][_lateness(turn, outlook.left)]
            )
            return vector + terms.rescue[0] if rescue else vector
        vector = 0
        if missing <= 2:
            vector += terms.station_near[missing] * (station * ONE // 4)
            vector += times(terms.next_draw_station[min(station // 2, 2)], 2 * race.next_draw)
        if not lead.offers or (missing > 3 and race.effort > 3):
            return vector
        if missing == 1:
            stage = LAST_CARD
        elif missing == 2:
            stage = LAST_TWO if len(lead.offers) > 1 else ONE_OF_TWO
        else:
            stage = EARLY
        handovers = self.handovers(race, lead, pawns, routes)
        first, several = handovers[0], int(missing > 1)
        vector += self._progress(first, lead.seat, stage, pawns)
        needed = terms.needed_turn[several][6 if first.turn >= outlook.left else min(first.turn, 5)]
        vector += times(needed + terms.needed_actions[several][min(first.actions, 8)], race.need)
        if missing > 1 and len(handovers) > 1:
            vector += self._progress(handovers[1], lead.seat, SECOND, pawns)
        if missing <= len(handovers):
            turn = handovers[missing - 1].cure_turn
            for earlier in handovers[: missing - 1]:
                turn += 0 if earlier.giver == self.outlook.researcher else outlook.players
            vector += terms.relayed_turn[several][min(turn, 9)]
            vector += terms.slack[min(missing, 2)][_lateness(turn, outlook.left)]
            if rescue:
                vector += terms.rescue[1]
        rival = race.rival
        if rival is not None:
            vector += self._progress(self.handovers(race, rival, pawns, routes)[0], rival.seat, RIVAL, pawns)
        return vector

    def handovers(self, race: Race, way: Collection, pawns: list[Reach], routes: Routes) -> list[Handover]:
        """Nearest first."""
        found = [
            self._handover(giver, card, race.kept >> card & 1, way, pawns, routes)
            for giver, card in way.offers
        ]
        if len(found) > 1:
            found.sort(key=_remoteness)
        return found

    def _handover(
        self, giver: Seat, card: Card, kept: int, way: Collection, pawns: list[Reach], routes: Routes
    ) -> Handover:
        outlook, taker = self.outlook, way.seat
        one, other = pawns[giver], pawns[taker]
        if giver == self.outlook.researcher:
            going, coming = one.to(other.city), other.to(one.city)
            gives, takes = outlook.acts(giver, going, 0), outlook.acts(taker, coming, 0)
            actions, fetching = one.free[other.city], 1
            cured_after_giving = outlook.acts(taker, 0, gives) + other.station // ACTIONS * outlook.players
            cured_after_taking = outlook.acts(taker, coming + way.missing + routes.to_station[one.city], 0)
            onward = other.station
        else:
            if kept:
                going, coming = one.to(card), other.to(card)
            else:  # The card may be counted among the fares.
                going, coming = one.free[card], other.free[card]
            gives = outlook.acts(giver, going, outlook.after_arrival(taker, coming))
            takes = outlook.acts(taker, coming, outlook.after_arrival(giver, going))
            actions, fetching = one.free[card] + other.free[card] + 2, min(going, coming) + 1
            onward = routes.to_station[card]
            cured_after_giving = outlook.acts(taker, 0, gives) + onward // ACTIONS * outlook.players
            cured_after_taking = outlook.acts(taker, coming + 1 + onward, takes + (onward + 1) // ACTIONS)
        turn, cured = min(gives, takes), min(cured_after_giving, cured_after_taking)
        if self.outlook.dispatcher >= 0:
            party = self.outlook.dispatcher == giver or self.outlook.dispatcher == taker
            together = outlook.acts(self.outlook.dispatcher, fetching - 1 + party, 0)
            turn = min(turn, outlook.acts(giver, 0, together), outlook.acts(taker, 0, together))
            cured = min(
                cured, outlook.acts(taker, 0, together + party) + (onward + 1) // ACTIONS * outlook.players
            )
        return Handover(giver, card, turn, actions, cured)

    def _progress(self, handover: Handover, taker: Seat, stage: int, pawns: list[Reach]) -> Vector:
        terms, late = self.terms, handover.turn >= self.outlook.left
        if handover.giver == self.outlook.researcher:
            apart = min(handover.actions, 5 if self.outlook.dispatcher < 0 else 2)
            return terms.visit_turn[stage][4 if late else min(handover.turn, 3)] + terms.visit[stage][apart]
        going, coming = pawns[handover.giver].free[handover.card], pawns[taker].free[handover.card]
        vector = terms.handover_turn[stage][6 if late else min(handover.turn, 5)]
        nearer = min(going, coming, 3)
        if self.outlook.dispatcher >= 0:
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


def _remoteness(handover: Handover) -> int:
    return handover.turn + handover.actions
