"""All the terms of a position at the end of a turn, as one vector."""

from engine.advisor.player.network import readiness
from engine.advisor.player.network.cures import Cures
from engine.advisor.player.network.danger import Board, Danger
from engine.advisor.player.network.hands import Holdings
from engine.advisor.player.network.layers import ONE, Vector, times
from engine.advisor.player.network.terms import Terms
from engine.advisor.player.outlook import Outlook
from engine.advisor.player.travel import Reach, Routes, routes_with
from engine.pieces import (
    CUBES_PER_COLOR,
    INFECTION_RATES,
    Card,
    Seat,
)
from engine.state import State
from engine.world import CITY_COUNT, NEIGHBORHOOD, Bits, City, members


class Stations:
    """What is known of one set of stations."""

    def __init__(self, stations: Bits, outlook: Outlook, terms: Terms) -> None:
        self.routes: Routes = routes_with(stations)
        remoteness = self.routes.remoteness - 2
        self.vector: Vector = terms.stations[stations.bit_count() - 1] + times(
            terms.remoteness[0], remoteness
        )
        self.vector += times(terms.remoteness[1], remoteness * outlook.left / 12)
        self.vector += sum([terms.station_city[city] for city in members(stations)])
        self.direct: dict[Bits, list[int]] = {}
        self.pawns: dict[int, tuple[Reach, Vector]] = {}


class Appraisal:
    """It remembers what it has worked out."""

    def __init__(self, outlook: Outlook, terms: Terms) -> None:
        self.outlook, self.terms = outlook, terms
        self.cures = Cures(outlook, terms)
        self.danger = Danger(outlook, terms)
        self._setting: Vector = self._table() + self._infections()
        self._holdings: dict[tuple[tuple[Bits, ...], Bits, Card | None], Holdings] = {}
        self._stations: dict[Bits, Stations] = {}

    def vector(self, state: State) -> Vector:
        terms, cures, waits = self.terms, self.cures, self.outlook.waits
        holdings, board, stations = self.holdings(state), self.board(state), self.stations(state)
        vector, routes = self._setting + holdings.vector + board.vector + stations.vector, stations.routes
        cities: tuple[City, ...] = state.pawns
        pawns = []
        for seat, city in enumerate(cities):
            pawn, place = self._pawn(stations, seat, city, holdings.fares[seat])
            vector += place + readiness.nearness(pawn, cures.roles[seat], waits[seat], board.threats, terms)
            pawns.append(pawn)
        uncovered = 0.0
        supply: tuple[int, ...] = state.supply
        for race in holdings.races:
            vector += cures.logistics(race, pawns, routes, holdings.rescue)
            vector += terms.race_cubes[race.lead.missing] * (
                (CUBES_PER_COLOR - supply[race.color]) * ONE // 8
            )
            uncovered += routes.color_to_station[race.color]
        vector += times(terms.remoteness[2], uncovered / 4) + readiness.company(
            pawns, self.outlook.researcher, terms
        )
        return vector + readiness.response(board.threats, pawns, routes, self.outlook, terms)

    def board(self, state: State) -> Board:
        guarded = NEIGHBORHOOD[state.pawns[self.outlook.specialist]] if self.outlook.specialist >= 0 else 0
        return self.danger.board(state.cubes, state.cured, guarded)

    def holdings(self, state: State) -> Holdings:
        key = (state.hands, state.cured, state.stored)
        holdings = self._holdings.get(key)
        if holdings is None:
            holdings = self._holdings[key] = Holdings(state, self.cures)
        return holdings

    def stations(self, state: State) -> Stations:
        stations = self._stations.get(state.stations)
        if stations is None:
            stations = self._stations[state.stations] = Stations(state.stations, self.outlook, self.terms)
        return stations

    def pawns(self, state: State) -> list[Reach]:
        stations, fares = self.stations(state), self.holdings(state).fares
        return [self._pawn(stations, seat, state.pawns[seat], fares[seat])[0] for seat in state.seats]

    def _pawn(self, stations: Stations, seat: Seat, city: City, fares: Bits) -> tuple[Reach, Vector]:
        key = (fares * CITY_COUNT + city) * 4 + seat
        known = stations.pawns.get(key)
        if known is None:
            terms, routes = self.terms, stations.routes
            if fares not in stations.direct:
                stations.direct[fares] = routes.direct(fares)
            pawn = Reach(routes, city, fares, stations.direct[fares], seat == self.outlook.expert)
            rows = (
                terms.pawn_to_station[self.outlook.waits[seat]]
                + terms.role_to_station[self.cures.roles[seat]]
            )
            vector = times(rows, routes.to_station[city] / 3) + terms.pawn_city[city]
            vector += times(terms.pawn_remoteness[0], sum(pawn.free) / CITY_COUNT / 2)
            vector += terms.anywhere[self.outlook.waits[seat]][min(pawn.anywhere, 4) - 1]
            known = stations.pawns[key] = pawn, vector
        return known

    def _table(self) -> Vector:
        terms, outlook, roles = self.terms, self.outlook, self.cures.roles
        vector = terms.turns_left[min(outlook.left, 25)] + terms.outbreaks[outlook.view.outbreaks]
        vector += terms.players[outlook.players - 2] + terms.drawn[outlook.drawn]
        for role, wait in zip(roles, outlook.waits, strict=True):
            vector += terms.role[role] + times(terms.role_share[role], outlook.left / outlook.players / 5)
            vector += terms.role_wait[role][wait]
        return vector

    def _infections(self) -> Vector:
        view, terms, chances = (
            self.outlook.view,
            self.terms,
            self.outlook.chances.epidemic[self.outlook.turn :],
        )
        coming = min(view.epidemics_in_game - view.epidemics, len(INFECTION_RATES) - 1 - view.epidemics)
        rates = INFECTION_RATES[view.epidemics : view.epidemics + coming + 1]
        discarded = len(view.infection_discard)
        measures = [
            view.rate - 2.0,
            sum(rates) / len(rates) * self.outlook.left / 25,
            chances[0],
            chances[1],
            chances[2] + chances[3],
            min(discarded, 16) / 8,
            (chances[0] + chances[1]) * 4 / (discarded + 3),
            float(view.quiet_night and not self.outlook.turn),
            len(view.known_top) / 4,
        ]
        vector = terms.epidemics_left[coming]
        for row, measure in zip(terms.infections, measures, strict=True):
            vector += times(row, measure)
        return vector
