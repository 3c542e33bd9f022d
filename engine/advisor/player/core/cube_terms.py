"""The terms for the cubes on the map, given the chances of their cities' cards."""

from typing import Final

import numpy as np

from engine.advisor.player.core import terms
from engine.advisor.player.core.bitsets import CITIES_OF, NEIGHBORHOOD, members
from engine.advisor.player.core.compiling import jit
from engine.advisor.player.core.cubes import cubes_in, placed
from engine.advisor.player.core.records import NOBODY, Draws, Position
from engine.advisor.player.core.terms import HOT_SPOTS, Appraisal, add, clear, steps
from engine.infection import CITY_LIMIT
from engine.pieces import CUBES_PER_COLOR, LOSING_OUTBREAK
from engine.world import Bits, City, Color

HEAT: Final = np.array([0.0, 0.06, 0.3, 1.0])
"""By cubes, roughly how much a city calls for a visit."""
OUTBREAK_MARGIN: Final = 0.4 ** np.arange(LOSING_OUTBREAK + 1)
CUBE_MARGIN: Final = 0.7 ** np.arange(CUBES_PER_COLOR + 2)
"""Roughly what remains of the risk of a loss with so many outbreaks, or cubes, to spare."""
SCARCITY: Final = 0.5 * 0.75 ** np.arange(CUBES_PER_COLOR + 1)


@jit
def measure_cubes(sheet: Appraisal, at: Position) -> None:
    clear(sheet, terms.OUTBREAKS, terms.CURED)
    steps(sheet, terms.OUTBREAKS, at.outbreaks, 1.0)
    sheet.threat_count = 0
    outlook, outbreaks_left = sheet.outlook, LOSING_OUTBREAK - at.outbreaks
    for color in range(4):
        cubes, cured, flow = placed(at, color), at.cured >> color & 1, outlook.flow[color]
        supply = CUBES_PER_COLOR - cubes
        steps(sheet, terms.LAST_CUBES + 7 * cured, min(cubes, 6), 1.0)
        steps(sheet, terms.SUPPLY, max(13 - supply, 0), 1.0)
        if cured and not cubes:
            add(sheet, terms.ERADICATED, flow / 3)
            add(sheet, terms.ERADICATED + 1, outlook.left / 12)
            continue
        spilled_now = spilled_soon = breaks_now = 0.0
        deadly = 0
        for city in members(at.ones[color]):
            count = cubes_in(at, city, color)
            if not CITIES_OF[color] >> city & 1:
                add(sheet, terms.STRAY_CUBES + count - 1, 1.0)
                _note_threat(sheet, city, cured, (0.02 + SCARCITY[supply]) * count, 0.0, 0.0)
                continue
            draws = _draws(sheet, city)
            chain, brink, spilled = _outbreak(at, city, color)
            last = chain >= outbreaks_left or spilled + CITY_LIMIT - count > supply
            deadly |= last << city
            _city(sheet, city, count, chain, brink, cured)
            heat = HEAT[count] * (draws.ahead + 0.1) * (0.5 + 0.5 * chain) + SCARCITY[supply] * count
            if count < CITY_LIMIT:
                _note_threat(sheet, city, cured, heat, 0.0, 0.0)
                continue
            by_outbreaks = OUTBREAK_MARGIN[max(outbreaks_left - chain, 0)]
            by_cubes = CUBE_MARGIN[max(supply + 1 - spilled, 0)]
            peril = 2 * draws.next * max(by_outbreaks, by_cubes)
            _note_threat(sheet, city, cured, heat, draws.next * chain, peril)
            aftermath = 0.0  # The cards to expect soon of the neighbors that it would leave full.
            for neighbor in members((NEIGHBORHOOD[city] ^ 1 << city) & at.twos[color] & CITIES_OF[color]):
                aftermath += _draws(sheet, neighbor).now + _draws(sheet, neighbor).next
            _by_turn(sheet, terms.HARM, draws, 2 * by_outbreaks)
            _by_turn(sheet, terms.HARM + 3, draws, 2 * by_cubes)
            _by_turn(sheet, terms.HARM + 6, draws, 2 * aftermath / outbreaks_left)
            _by_turn(sheet, terms.FATAL, draws, 1.0 if last else 0.0)
            breaks = 2 * chain / outbreaks_left
            add(sheet, terms.PRESSURE + 1, draws.next * breaks)
            add(sheet, terms.PRESSURE + 2, (draws.soon + draws.late / 2) * breaks)
            breaks_now += draws.now * breaks
            spilled_now += draws.now * spilled
            spilled_soon += (draws.next + draws.soon) * spilled
        add(sheet, terms.PRESSURE, breaks_now)
        add(sheet, terms.PRESSURE + 3, min(breaks_now, 2.0) * min(breaks_now, 2.0) / 2)
        deadly = CITIES_OF[color] if supply < CITY_LIMIT else deadly & ~sheet.guarded
        _epidemic(sheet, color, deadly, supply - spilled_now)
        shortage = _shortage(supply - flow - spilled_now - spilled_soon / 2)
        add(sheet, terms.SHORTAGE, _shortage(supply - flow / 4 - spilled_now))
        add(sheet, terms.SHORTAGE + 1, shortage)
        add(sheet, terms.SHORTAGE + 3 - cured, shortage if cured else cubes * flow / 30)
        add(sheet, terms.MEDIC_SWEEP, cured * (outlook.table.medic != NOBODY) * cubes / 8)


@jit
def _draws(sheet: Appraisal, city: City) -> Draws:
    return sheet.outlook.draws[2 * sheet.outlook.layer_of[city] + (sheet.guarded >> city & 1)]


@jit
def _outbreak(at: Position, city: City, color: Color) -> tuple[int, int, int]:
    """About how many cities break out, how many fill up, and how many cubes are placed."""
    chain, done, brink, spilled = 1 << city, 0, 0, 0
    while chain != done:
        sources, done = chain & ~done, chain
        for source in members(sources):
            neighbors = NEIGHBORHOOD[source] & ~(1 << source | 1 << city)
            spilled += (neighbors & ~at.threes[color]).bit_count()
            brink += (neighbors & at.twos[color] & ~at.threes[color]).bit_count()
            chain |= neighbors & at.threes[color]
    return chain.bit_count(), brink, spilled


@jit
def _note_threat(sheet: Appraisal, city: City, cured: int, heat: float, urgency: float, peril: float) -> None:
    place = sheet.threat_count
    while place and sheet.threats[place - 1].heat < heat:
        sheet.threats[place] = sheet.threats[place - 1]
        place -= 1
    threat = sheet.threats[place]
    threat.city, threat.cured, threat.heat, threat.urgency, threat.peril = city, cured, heat, urgency, peril
    sheet.threat_count = min(sheet.threat_count + 1, HOT_SPOTS)


@jit
def _by_turn(sheet: Appraisal, term: int, draws: Draws, amount: float) -> None:
    add(sheet, term, 2 * amount * draws.now)
    add(sheet, term + 1, amount * draws.next)
    add(sheet, term + 2, amount * draws.soon)


@jit
def _spread(sheet: Appraisal, term: int, draws: Draws, amount: float) -> None:
    add(sheet, term, amount * draws.now)
    add(sheet, term + 1, amount * draws.next)
    add(sheet, term + 2, amount * draws.soon)
    add(sheet, term + 3, amount * draws.late)


@jit
def _city(sheet: Appraisal, city: City, count: int, chain: int, brink: int, cured: int) -> None:
    outlook, draws, term = sheet.outlook, _draws(sheet, city), terms.CUBES + 8 * (count - 1)
    _spread(sheet, term, draws, 1.0)
    add(sheet, term + 4, 0.5)
    add(sheet, term + 5, (draws.now + draws.next) * (draws.soon + draws.late))
    if outlook.bottom >> city & 1:
        epidemics = outlook.epidemic[0] + outlook.epidemic[1] + outlook.epidemic[2]
        add(sheet, term + 6, epidemics * 4 / max(outlook.bottom.bit_count(), 8))
    add(sheet, term + 7, min(outlook.left, 12) / 24)
    add(sheet, terms.CITY_CUBES + city, count / 3)
    add(sheet, terms.GUARDED_CUBES + count - 1, float(sheet.guarded >> city & 1))
    if cured:
        term = terms.CURED_CUBES + 3 * (count - 1)
        add(sheet, term, 0.5)
        add(sheet, term + 1, draws.now)
        add(sheet, term + 2, draws.ahead)
    if count == CITY_LIMIT:
        _spread(sheet, terms.CHAIN, draws, chain - 1.0)
        _spread(sheet, terms.SPILL, draws, float(brink))
        links = (NEIGHBORHOOD[city].bit_count() - 1) / 4
        add(sheet, terms.LINKS, links * draws.now)
        add(sheet, terms.LINKS + 1, links * draws.ahead)
    elif count == CITY_LIMIT - 1:
        risk = (draws.now + draws.ahead) / 2
        add(sheet, terms.CLUSTER, risk * (chain - 1))
        add(sheet, terms.CLUSTER + 1, risk * brink)


@jit
def _epidemic(sheet: Appraisal, color: Color, deadly: Bits, supply: float) -> None:
    """An Epidemic's own three cubes: in a `deadly` city they end the game."""
    chances, bottom = sheet.outlook.epidemic, sheet.outlook.bottom
    each = 4 / max(bottom.bit_count(), 1)
    now, soon = chances[0] * each, (chances[1] + chances[2]) * each
    short = _shortage(supply - CITY_LIMIT) * (bottom & CITIES_OF[color]).bit_count()
    add(sheet, terms.STRUCK, now * short)
    add(sheet, terms.STRUCK + 1, soon * short)
    add(sheet, terms.STRUCK + 2, now * (bottom & deadly).bit_count())
    add(sheet, terms.STRUCK + 3, soon * (bottom & deadly).bit_count())


@jit
def _shortage(supply: float) -> float:
    return 2 * (float(0.75**supply) if supply > 0 else 1 - supply / 6)
