"""About what a city's Infection card would do, worked out faster than the rules can."""

from functools import lru_cache
from typing import Final

from engine.infection import CITY_LIMIT, protection
from engine.state import Position
from engine.world import CITY_COUNT, COLOR_OF, NEIGHBORS, City, Color

HOT_SPOTS: Final = 5
"""How many of the worst cities the pawns are measured against."""
HEAT: Final = (0.0, 0.06, 0.3, 1.0)
"""By cubes, roughly how much a city calls for a visit."""


def of_color(cubes: bytes, color: Color) -> bytes:
    """By city."""
    return cubes[color * CITY_COUNT : (color + 1) * CITY_COUNT]


@lru_cache(maxsize=4096)
def infected(cubes: bytes) -> list[City]:
    """Given the cubes of one color."""
    return [city for city in range(CITY_COUNT) if cubes[city]]


@lru_cache(maxsize=4096)
def outbreak(cubes: bytes, city: City) -> tuple[int, int, int]:
    """Cities that break out, cities that fill up, and cubes placed, given the cubes of the city's color."""
    chain, brink, spilled = [city], 0, 0
    for source in chain:
        for neighbor in NEIGHBORS[source]:
            count = cubes[neighbor]
            if neighbor == city:
                continue
            if count < CITY_LIMIT:
                spilled += 1
                brink += count == CITY_LIMIT - 1
            elif neighbor not in chain:
                chain.append(neighbor)
    return len(chain), brink, spilled


def draw_cost(position: Position, city: City) -> float:
    """Roughly how bad it is if this city's card is drawn."""
    color = COLOR_OF[city]
    if protection(position, city, color):
        return 0.0
    cubes = of_color(position.cubes, color)
    return 2.0 * outbreak(cubes, city)[0] if cubes[city] == CITY_LIMIT else HEAT[cubes[city] + 1]
