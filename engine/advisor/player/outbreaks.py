"""About what a city's Infection card would do."""

from engine.infection import infect_city
from engine.state import State
from engine.world import COLOR_OF, City

BY_CUBES = (0.0, 0.06, 0.3, 1.0)
"""Roughly how bad it is to bring a city to so many."""


def draw_cost(state: State, city: City) -> float:
    after = infect_city(state, city, 1, [])
    if after.ending:
        return 100.0
    cubes = after.count(city, COLOR_OF[city])
    return 2.0 * (after.outbreaks - state.outbreaks) or BY_CUBES[cubes] * (after.cubes != state.cubes)
