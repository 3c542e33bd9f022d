"""Everything that the player notices about a position: each name is the place of its first term.

A term is an amount, a flag, or one of the steps of a scale. Any change here, or in how a term is measured,
needs new weights.
"""

from typing import Annotated, Final

import numpy as np

from engine.advisor.player.core.compiling import jit
from engine.advisor.player.core.records import Handover, Outlook, Position, Race, Threat
from engine.world import CITY_COUNT, Bits

_sizes: list[int] = []


def _next(size: int) -> int:
    _sizes.append(size)
    return sum(_sizes) - size


# The clock and the table.
TURNS_LEFT = _next(26)
EPIDEMICS_LEFT = _next(7)
PLAYERS = _next(3)
ROLE = _next(7)
ROLE_SHARE = _next(7)
ROLE_WAIT = _next(7 * 4)
DRAWN = _next(2)
INFECTIONS = _next(9)

# The stations.
STATIONS = _next(6)
STATION_CITY = _next(CITY_COUNT)
REMOTENESS = _next(2)

# The cubes: by count, then by when the city's card may come.
OUTBREAKS = _next(8)
CUBES = _next(3 * 8)
CURED_CUBES = _next(3 * 3)
CITY_CUBES = _next(CITY_COUNT)
STRAY_CUBES = _next(3)
GUARDED_CUBES = _next(3)
CHAIN = _next(4)
SPILL = _next(4)
LINKS = _next(2)
CLUSTER = _next(2)
FATAL = _next(3)
HARM = _next(3 * 3)
STRUCK = _next(4)
PRESSURE = _next(4)
SUPPLY = _next(14)
SHORTAGE = _next(4)
LAST_CUBES = _next(2 * 7)
ERADICATED = _next(2)
MEDIC_SWEEP = _next(1)

# The cards. The leading collection of each color goes by the cards that it lacks.
CURED = _next(4)
MISSING = _next(6)
OFFERS = _next(6 * 4)
RESEARCHER_OFFERS = _next(6 * 4)
SHORTFALL = _next(9)
NEXT_DRAW = _next(2)
SPARE = _next(6)
RUNNER_UP = _next(6)
COLLECTOR_WAIT = _next(3)
COLLECTOR_ROLE = _next(7)
COLLECTOR_LOAD = _next(4)
HAND_SIZE = _next(8)
KEPT = _next(8)
FARES = _next(5)
ROLE_FARES = _next(7)
OVERFLOW = _next(4)
EVENT = _next(5)
EVENT_TIME = _next(5)
STORED = _next(1)
RETRIEVABLE = _next(5)
PLANNER_EVENTS = _next(1)

# The pawns and the worst cities: by a pawn's place in the turn order, then by distance.
RESPONDER = _next(4 * 4)
MEDIC_RESPONDER = _next(1)
SWEEPING_RESPONDER = _next(4)
BUSY_RESPONDER = _next(4)
UNANSWERED = _next(3)
URGENT = _next(5)
PERIL = _next(5)
REMOTE = _next(2)

# The pawns among the stations and each other.
ROLE_NEAR = _next(7)
WAIT_NEAR = _next(4)
ANYWHERE = _next(4 * 4)
PAWN_TO_STATION = _next(4)
ROLE_TO_STATION = _next(7)
PAWN_REMOTENESS = _next(1)
PAWN_CITY = _next(CITY_COUNT)
COMPANY = _next(2)
UNCOVERED = _next(1)
RACE_CUBES = _next(6)

# The pawns' errands. A hand-over goes by the six kinds of collection that it can help.
NEXT_DRAW_STATION = _next(3)
STATION_TRIP = _next(7)
CURE_TURN = _next(7)
STATION_NEAR = _next(3)
SLACK = _next(3 * 10)
RESCUE = _next(2)
RELAYED_TURN = _next(2 * 10)
NEEDED_TURN = _next(2 * 7)
NEEDED_ACTIONS = _next(2 * 9)
HANDOVER_TURN = _next(6 * 7)
NEARER = _next(6 * 4)
FARTHER = _next(6 * 6)
DISPATCHED = _next(6 * 4)
VISIT_TURN = _next(6 * 5)
VISIT = _next(6 * 6)

COUNT: Final = sum(_sizes)
HOT_SPOTS: Final = 5
"""How many of the worst cities the pawns are measured against."""
MOST_UNITS: Final = 384


class Appraisal:
    """The terms of the position that was measured last. Only what the next one changes is worked out anew."""

    terms: Annotated[list[np.float32], COUNT]
    outlook: Outlook
    last: Position
    guarded: Bits
    to_station: Annotated[list[int], CITY_COUNT]
    trips: Annotated[list[np.int8], CITY_COUNT * CITY_COUNT]
    """The actions from one city to another without a card."""
    remoteness: Annotated[list[float], CITY_COUNT]
    """The mean of those from each city."""
    threats: Annotated[list[Threat], HOT_SPOTS + 1]
    """The hottest first."""
    threat_count: int
    races: Annotated[list[Race], 4]
    ignored: Bits
    """Colors whose errands are left out, to see what they are worth."""
    fares: Annotated[list[Bits], 4]
    """By seat, the cards that can be spared for a flight."""
    anywhere: Annotated[list[int], 4]
    """By seat, the actions to any city at all."""
    station: Annotated[list[int], 4]
    """And to a station, if need be a new one."""
    handovers: Annotated[list[Handover], 13]
    counted: Annotated[list[np.int32], COUNT]
    """The terms as `units` has them."""
    changes: Annotated[list[np.int32], COUNT]
    places: Annotated[list[np.int32], COUNT + 1]
    units: Annotated[list[np.int32], MOST_UNITS]
    active: Annotated[list[np.int16], MOST_UNITS]
    clock: float
    diseases: float
    """The log odds, against a win, of losing in each of these two ways."""


@jit
def add(sheet: Appraisal, term: int, amount: float) -> None:
    sheet.terms[term] += np.float32(amount)


@jit
def steps(sheet: Appraisal, term: int, level: int, amount: float) -> None:
    """Each step of a scale includes those below it, so that rare values learn from near ones."""
    for step in range(term, term + level + 1):
        sheet.terms[step] += np.float32(amount)


@jit
def clear(sheet: Appraisal, first: int, stop: int) -> None:
    for term in range(first, stop):
        sheet.terms[term] = np.float32(0)
