"""The terms for where the pawns stand: near the worst cities, the stations and each other."""

from typing import Final

import numpy as np

from engine.advisor.player.core import terms
from engine.advisor.player.core.bitsets import CITIES_OF, DISTANCE, members
from engine.advisor.player.core.compiling import jit
from engine.advisor.player.core.cubes import placed
from engine.advisor.player.core.moves import ALL_CURED
from engine.advisor.player.core.records import NOBODY, Position
from engine.advisor.player.core.terms import Appraisal, add, clear, steps
from engine.pieces import ACTIONS, Seat
from engine.world import CITY_COUNT, City

NEARNESS: Final = 0.6 ** np.arange(16)


@jit
def measure_stations(sheet: Appraisal, at: Position) -> None:
    clear(sheet, terms.STATIONS, terms.OUTBREAKS)
    steps(sheet, terms.STATIONS, at.stations.bit_count() - 1, 1.0)
    for city in range(CITY_COUNT):
        sheet.to_station[city] = CITY_COUNT
    for station in members(at.stations):
        add(sheet, terms.STATION_CITY + station, 1.0)
        for city in range(CITY_COUNT):
            sheet.to_station[city] = min(sheet.to_station[city], int(DISTANCE[station * CITY_COUNT + city]))
    total = 0
    for one in range(CITY_COUNT):
        row, shuttle, actions = one * CITY_COUNT, sheet.to_station[one] + 1, 0
        for other in range(CITY_COUNT):
            trip = min(int(DISTANCE[row + other]), shuttle + sheet.to_station[other])
            sheet.trips[row + other] = np.int8(trip)
            actions += trip
        sheet.remoteness[one] = actions / CITY_COUNT
        total += 0 if one % 4 else actions
    remoteness = total * 4 / CITY_COUNT / CITY_COUNT - 2
    add(sheet, terms.REMOTENESS, remoteness)
    add(sheet, terms.REMOTENESS + 1, remoteness * sheet.outlook.left / 12)


@jit
def free(sheet: Appraisal, one: City, other: City) -> int:
    """Actions, by driving and at most one shuttle flight."""
    return int(sheet.trips[one * CITY_COUNT + other] + 0)


@jit
def reach(sheet: Appraisal, at: Position, seat: Seat, city: City) -> int:
    """With a flight, where that is faster."""
    actions = min(free(sheet, at.pawns[seat], city), sheet.anywhere[seat])
    for card in members(sheet.fares[seat]):
        actions = min(actions, free(sheet, card, city) + 1)
    return actions


@jit
def measure_pawns(sheet: Appraisal, at: Position) -> None:
    table = sheet.outlook.table
    clear(sheet, terms.RESPONDER, terms.COUNT)
    for seat in range(table.players):
        city, role, wait = at.pawns[seat], table.roles[seat], sheet.outlook.waits[seat]
        anywhere, station = CITY_COUNT, sheet.to_station[city]
        if seat == table.expert:
            station = min(station, 1)
            anywhere = station + 1 if sheet.fares[seat] else anywhere
        for card in members(sheet.fares[seat]):
            anywhere = min(anywhere, free(sheet, city, card) + 1)
            station = min(station, min(free(sheet, city, card), sheet.to_station[card]) + 1)
        sheet.anywhere[seat], sheet.station[seat] = anywhere, station
        add(sheet, terms.PAWN_TO_STATION + wait, sheet.to_station[city] / 3)
        add(sheet, terms.ROLE_TO_STATION + role, sheet.to_station[city] / 3)
        add(sheet, terms.PAWN_CITY + city, 1.0)
        add(sheet, terms.PAWN_REMOTENESS, sheet.remoteness[city] / 2)
        steps(sheet, terms.ANYWHERE + 4 * wait, min(anywhere, 4) - 1, 1.0)
        work = 0.0
        for place in range(sheet.threat_count):
            work += 2 * sheet.threats[place].heat * NEARNESS[free(sheet, city, sheet.threats[place].city)]
        add(sheet, terms.ROLE_NEAR + role, work)
        add(sheet, terms.WAIT_NEAR + wait, work)
        previous = at.pawns[seat - 1 if seat else table.players - 1]
        add(sheet, terms.COMPANY, free(sheet, city, previous) / (3 * table.players))
        if table.researcher != NOBODY:
            apart = free(sheet, city, at.pawns[table.researcher])
            add(sheet, terms.COMPANY + 1, apart / (3 * table.players - 3))
    for color in members(ALL_CURED ^ at.cured):
        add(sheet, terms.RACE_CUBES + sheet.races[color].missing, placed(at, color) / 8)
        drives = 0
        for city in members(CITIES_OF[color]):
            drives += sheet.to_station[city]
        add(sheet, terms.UNCOVERED, drives / CITY_COUNT)
    _responses(sheet, at)


@jit
def _responses(sheet: Appraisal, at: Position) -> None:
    """Who could treat each of the worst cities first. The very worst has first call on a pawn."""
    table, busy = sheet.outlook.table, 0
    for place in range(sheet.threat_count):
        threat = sheet.threats[place]
        city, heat, nearest = threat.city, threat.heat, 9
        for seat in range(table.players):
            nearest = min(nearest, free(sheet, at.pawns[seat], city))
        answered = spare = False
        seat = table.active
        for wait in range(table.players):
            seat = seat + 1 if seat + 1 < table.players else 0
            actions = reach(sheet, at, seat, city)
            if not wait:
                add(sheet, terms.URGENT + min(actions, ACTIONS), threat.urgency)
                add(sheet, terms.PERIL + min(actions, ACTIONS), threat.peril)
            if seat == table.dispatcher:
                actions = min(actions, nearest + 1)
            if actions < ACTIONS and not busy >> seat & 1:
                busy, answered = busy | 1 << seat, True
                add(sheet, terms.RESPONDER + 4 * wait + actions, heat)
                add(sheet, terms.MEDIC_RESPONDER, heat * (seat == table.medic))
                add(sheet, terms.SWEEPING_RESPONDER + actions, heat * (seat == table.medic or threat.cured))
                break
            if actions < ACTIONS and not spare:
                spare = True
                add(sheet, terms.BUSY_RESPONDER + wait, heat)
        if not answered and not spare:
            add(sheet, terms.UNANSWERED + min(nearest - ACTIONS, 2), heat)
        add(sheet, terms.REMOTE, heat * sheet.to_station[city] / 3)
        add(sheet, terms.REMOTE + 1, heat * nearest / 3)
