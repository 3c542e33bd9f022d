"""The terms for the cubes on the map, given the chances of their cities' cards."""

from typing import Final

from engine.advisor.player.network.layers import Vector, times
from engine.advisor.player.network.terms import Terms
from engine.advisor.player.outbreaks import HEAT, HOT_SPOTS, infected, of_color, outbreak
from engine.advisor.player.outlook import Outlook
from engine.infection import CITY_LIMIT
from engine.pieces import CUBES_PER_COLOR, LOSING_OUTBREAK
from engine.world import CITIES_OF, CITY_COUNT, COLOR_OF, NEIGHBORS, Bits, City, Color, bits, members

OUTBREAK_MARGIN: Final = 0.4
CUBE_MARGIN: Final = 0.7
"""Roughly what remains of the risk of a loss with each outbreak, or cube, that there is to spare."""


class Draws:
    """The chances that one card is drawn: in this turn's Infect step, the next, the two after, and later."""

    def __init__(self, chances: list[float]) -> None:
        self.tonight: float = chances[0]
        self.next: float = chances[1]
        self.soon: float = chances[2] + chances[3]
        self.late: float = sum(chances[4:], 0.0)
        self.ahead: float = self.next + 0.8 * self.soon + 0.4 * self.late

    def spread(self, rows: list[Vector]) -> Vector:
        total = times(rows[0], self.tonight) + times(rows[1], self.next)
        return total + times(rows[2], self.soon) + times(rows[3], self.late)


class Threat:
    """One color's cubes in one city."""

    def __init__(self, city: City, cured: int, heat: float, urgency: float = 0.0, peril: float = 0.0) -> None:
        self.city = city
        self.cured = cured
        self.heat = heat
        self.urgency = urgency
        """The outbreaks to expect in the next turn's Infect step."""
        self.peril = peril
        """And how near they may bring a loss."""


class Board:
    """The cubes of one color, or of all."""

    def __init__(self, vector: Vector, threats: list[Threat]) -> None:
        self.vector = vector
        self.threats = threats


class Danger:
    def __init__(self, outlook: Outlook, terms: Terms) -> None:
        view, coming, turn = outlook.view, outlook.chances, outlook.turn
        self.terms, self.outlook = terms, outlook
        self._outbreaks_left: int = LOSING_OUTBREAK - view.outbreaks
        guarded_turns = outlook.waits[outlook.specialist] + 1 if outlook.specialist >= 0 else 0
        self.draws: list[Draws] = [Draws([0.0] * 5)] * CITY_COUNT
        self._guarded_draws = list(self.draws)
        self._flow = [0.0] * len(CITIES_OF)
        """By color, the cards to expect in this turn and the next three."""
        for cards, chances in coming.groups:
            ahead = chances[turn:] + [0.0] * turn
            draws, guarded = Draws(ahead), Draws([0.0] * guarded_turns + ahead[guarded_turns:])
            for city in members(cards):
                self.draws[city], self._guarded_draws[city] = draws, guarded
                self._flow[COLOR_OF[city]] += draws.tonight + draws.next + draws.soon
        self._bottom: Bits = coming.bottom
        self._struck: float = (
            sum(coming.epidemic[turn : turn + 3], 0.0) * 8 / max(self._bottom.bit_count(), 8)
        )
        self._epidemic_now: float = coming.epidemic[turn]
        self._epidemic_soon: float = coming.epidemic[turn + 1] + coming.epidemic[turn + 2]
        self._boards: dict[tuple[bytes, Bits, Bits], Board] = {}
        self._colors: dict[tuple[bytes, Color, int, Bits], Board] = {}
        self._cities: dict[tuple[City, int, int, int, int, int], Vector] = {}

    def board(self, cubes: bytes, cured: Bits, guarded: Bits) -> Board:
        """With only the hottest threats, worst first."""
        board = self._boards.get((cubes, cured, guarded))
        if board is None:
            vector = 0
            threats: list[Threat] = []
            for color in range(len(CITIES_OF)):
                part = self.color(cubes, color, cured, guarded)
                vector += part.vector
                threats += part.threats
            threats.sort(key=_coolness)
            board = self._boards[cubes, cured, guarded] = Board(vector, threats[:HOT_SPOTS])
        return board

    def color(self, all_cubes: bytes, color: Color, cured: Bits, guarded: Bits) -> Board:
        cubes = of_color(all_cubes, color)
        key = (cubes, color, cured >> color & 1, guarded and guarded & bits(infected(cubes)))
        board = self._colors.get(key)
        if board is None:
            board = self._colors[key] = self._measure(cubes, color, key[2], key[3])
        return board

    def _measure(self, cubes: bytes, color: Color, cured: int, guarded: Bits) -> Board:
        terms, placed = self.terms, sum(cubes)
        supply, flow = CUBES_PER_COLOR - placed, self._flow[color]
        vector = terms.last_cubes[cured][min(placed, 6)] + terms.supply[max(13 - supply, 0)]
        if cured and not placed:
            time = self.outlook.left / 12
            return Board(vector + times(terms.eradicated[0], flow / 3) + times(terms.eradicated[1], time), [])
        threats = []
        spilled_tonight = spilled_soon = fatal_tonight = fatal_next = fatal_soon = 0.0
        breaks_tonight = breaks_next = breaks_later = 0.0
        deadly: Bits = 0
        scarce: float = 0.5 * 0.75**supply
        for city in infected(cubes):
            count = cubes[city]
            if COLOR_OF[city] != color:
                vector += terms.stray_cubes[count - 1]
                threats.append(Threat(city, cured, (0.02 + scarce) * count))
                continue
            safe = guarded >> city & 1
            draws = self._guarded_draws[city] if safe else self.draws[city]
            chain, brink, spilled = outbreak(cubes, city)
            last = chain >= self._outbreaks_left or spilled + CITY_LIMIT - count > supply
            if last and not safe:
                deadly |= 1 << city
            vector += self._city(city, count, chain, brink, cured, safe, draws)
            heat = HEAT[count] * (draws.ahead + 0.1) * (0.5 + 0.5 * chain) + scarce * count
            if count < CITY_LIMIT:
                threats.append(Threat(city, cured, heat))
                continue
            by_outbreaks: float = OUTBREAK_MARGIN ** max(self._outbreaks_left - chain, 0)
            by_cubes: float = CUBE_MARGIN ** max(supply + 1 - spilled, 0)
            peril = 2 * draws.next * max(by_outbreaks, by_cubes)
            threats.append(Threat(city, cured, heat, draws.next * chain, peril))
            vector += self._harm(draws, (by_outbreaks, by_cubes, self._aftermath(cubes, city, guarded)))
            breaks_tonight += draws.tonight * chain
            breaks_next += draws.next * chain
            breaks_later += (draws.soon + draws.late / 2) * chain
            spilled_tonight += draws.tonight * spilled
            spilled_soon += (draws.next + draws.soon) * spilled
            if last:
                fatal_tonight += draws.tonight
                fatal_next += draws.next
                fatal_soon += draws.soon
        if fatal_tonight or fatal_next or fatal_soon:
            vector += times(terms.fatal[0], 2 * fatal_tonight) + times(terms.fatal[1], fatal_next)
            vector += times(terms.fatal[2], fatal_soon)
        vector += self._pressure(breaks_tonight, breaks_next, breaks_later)
        vector += self._epidemic(
            color, CITIES_OF[color] if supply < CITY_LIMIT else deadly, supply - spilled_tonight
        )
        shortage = _shortage(supply - flow - spilled_tonight - spilled_soon / 2)
        vector += times(terms.shortage[0], _shortage(supply - flow / 4 - spilled_tonight))
        vector += times(terms.shortage[1], shortage)
        if cured:
            vector += times(terms.shortage[2], shortage) + times(
                terms.medic_sweep[0], (self.outlook.medic >= 0) * placed / 8
            )
        else:
            vector += times(terms.shortage[3], placed * flow / 30)
        return Board(vector, threats)

    def _aftermath(self, cubes: bytes, city: City, guarded: Bits) -> float:
        """The cards to expect soon of the neighbors that an outbreak would leave full."""
        cards = 0.0
        for neighbor in NEIGHBORS[city]:
            if cubes[neighbor] >= CITY_LIMIT - 1 and COLOR_OF[neighbor] == COLOR_OF[city]:
                draws = self._guarded_draws[neighbor] if guarded >> neighbor & 1 else self.draws[neighbor]
                cards += draws.tonight + draws.next
        return cards / self._outbreaks_left

    def _harm(self, draws: Draws, harms: tuple[float, float, float]) -> Vector:
        """How near one city's outbreak would bring a loss, by when its card may come."""
        vector = 0
        for rows, harm in zip(self.terms.harm, harms, strict=True):
            vector += times(rows[0], 4 * harm * draws.tonight) + times(rows[1], 2 * harm * draws.next)
            vector += times(rows[2], 2 * harm * draws.soon)
        return vector

    def _pressure(self, tonight: float, next_night: float, later: float) -> Vector:
        """The outbreaks to expect, against those that are left."""
        if not (tonight or next_night or later):
            return 0
        rows, share = self.terms.pressure, 2 / self._outbreaks_left
        first = min(share * tonight, 2.0)
        vector = times(rows[0], share * tonight) + times(rows[1], share * next_night)
        return vector + times(rows[2], share * later) + times(rows[3], first * first / 2)

    def _epidemic(self, color: Color, deadly: Bits, supply: float) -> Vector:
        """An Epidemic's own three cubes: in a `deadly` city they end the game."""
        rows, each = self.terms.struck, 4 / max(self._bottom.bit_count(), 1)
        now, soon = self._epidemic_now * each, self._epidemic_soon * each
        short = _shortage(supply - CITY_LIMIT) * (self._bottom & CITIES_OF[color]).bit_count()
        vector = times(rows[0], now * short) + times(rows[1], soon * short)
        if fatal := (self._bottom & deadly).bit_count():
            vector += times(rows[2], now * fatal) + times(rows[3], soon * fatal)
        return vector

    def _city(
        self, city: City, count: int, chain: int, brink: int, cured: int, safe: int, draws: Draws
    ) -> Vector:
        key = (city, count, chain, brink, cured, safe)
        vector = self._cities.get(key)
        if vector is None:
            terms, rows = self.terms, self.terms.cubes[count - 1]
            early = draws.tonight + draws.next
            vector = (
                draws.spread(rows) + times(rows[4], 0.5) + times(rows[5], early * (draws.soon + draws.late))
            )
            vector += times(rows[6], self._struck * (self._bottom >> city & 1) / 2)
            vector += times(rows[7], min(self.outlook.left, 12) / 24)
            vector += times(terms.city_cubes[city], count / 3)
            if cured:
                rows = terms.cured_cubes[count - 1]
                vector += times(rows[0], 0.5) + times(rows[1], draws.tonight) + times(rows[2], draws.ahead)
            if safe:
                vector += terms.guarded_cubes[count - 1]
            if count == CITY_LIMIT:
                vector += draws.spread(terms.chain) * (chain - 1) + draws.spread(terms.spill) * brink
                links = len(NEIGHBORS[city]) / 4
                vector += times(terms.links[0], links * draws.tonight) + times(
                    terms.links[1], links * draws.ahead
                )
            elif count == CITY_LIMIT - 1:
                risk = (draws.tonight + draws.ahead) / 2
                vector += times(terms.cluster[0], risk * (chain - 1)) + times(terms.cluster[1], risk * brink)
            self._cities[key] = vector
        return vector


def _shortage(supply: float) -> float:
    near: float = 0.75**supply if supply > 0 else 1 - supply / 6
    return 2 * near


def _coolness(threat: Threat) -> float:
    return -threat.heat
