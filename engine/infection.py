"""Placing cubes, and the outbreaks that follow."""

from collections import deque

from msgspec.structs import replace

from engine.effects import changed
from engine.facts import Ended, Fact, Infected, Outbreak, Protection, Spared
from engine.pieces import LOSING_OUTBREAK, MEDIC
from engine.state import Ending, Position, State
from engine.world import CITY_COUNT, COLOR_OF, NEIGHBORS, City, Color

CITY_LIMIT = 3


def protection(position: Position, city: City, color: Color) -> Protection | None:
    """What keeps cubes of this color out of this city, if anything does."""
    if position.cured >> color & 1:
        if position.is_eradicated(color):
            return "eradicated"
        if MEDIC in position.roles and position.pawns[position.roles.index(MEDIC)] == city:
            return "medic"
    return "quarantine" if position.quarantined >> city & 1 else None


def infect_city(state: State, city: City, count: int, facts: list[Fact]) -> State:
    """Resolve one Infection card: `count` cubes, and any chain of outbreaks."""
    color = COLOR_OF[city]
    offset = color * CITY_COUNT
    cubes, supply, outbreaks = bytearray(state.cubes), state.supply[color], state.outbreaks
    ending: Ending | None = None
    chain: deque[tuple[City, City | None]] = deque()
    broken_out = 0
    source: City | None = None
    targets: tuple[City, ...] = (city,)
    while True:
        for target in targets:
            if broken_out >> target & 1:
                continue
            if reason := protection(state, target, color):
                facts.append(Spared(target, color, reason))
                continue
            present = cubes[offset + target]
            wanted = min(count, CITY_LIMIT - present)
            if added := min(wanted, supply):
                cubes[offset + target] += added
                supply -= added
                facts.append(Infected(target, color, added, present + added, source))
            if added < wanted:
                ending = "cubes"
                break
            if present + count > CITY_LIMIT:
                broken_out |= 1 << target
                chain.append((target, source))
        if ending or not chain:
            break
        source, cause = chain.popleft()
        outbreaks += 1
        facts.append(Outbreak(source, color, outbreaks, cause))
        if outbreaks == LOSING_OUTBREAK:
            ending = "outbreaks"
            break
        targets, count = NEIGHBORS[source], 1
    state = replace(
        state, cubes=bytes(cubes), supply=changed(state.supply, color, supply), outbreaks=outbreaks
    )
    if ending:
        facts.append(Ended(ending, color if ending == "cubes" else None))
        return replace(state, phase="over", ending=ending)
    return state
