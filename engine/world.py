"""The map. A city is its position in `cities.json`; stored games rely on that order."""

from collections.abc import Iterable
from importlib.resources import files
from typing import TypeAlias

import msgspec
import networkx as nx

City: TypeAlias = int
Color: TypeAlias = int
Bits: TypeAlias = int
"""A set of cities, cards or colors: bit `n` is set when `n` is a member."""

COLOR_NAMES = ("blue", "yellow", "black", "red")
COLORS = BLUE, YELLOW, BLACK, RED = range(4)


def bits(items: Iterable[int]) -> Bits:
    result = 0
    for item in items:
        result |= 1 << item
    return result


def members(group: Bits) -> list[int]:
    """The members in rising order, which sorts cities by color and then by name."""
    result = []
    while group:
        lowest = group & -group
        result.append(lowest.bit_length() - 1)
        group ^= lowest
    return result


class _Row(msgspec.Struct):
    name: str
    color: str
    population: int
    links: list[str]


_ROWS = msgspec.json.decode(files("engine").joinpath("cities.json").read_bytes(), type=list[_Row])

CITY_COUNT = len(_ROWS)
CITIES = range(CITY_COUNT)
CITY_NAMES = tuple(row.name for row in _ROWS)
POPULATION = tuple(row.population for row in _ROWS)
COLOR_OF = tuple(COLOR_NAMES.index(row.color) for row in _ROWS)
CITIES_OF = tuple(bits(city for city in CITIES if COLOR_OF[city] == color) for color in COLORS)
ALL_CITIES = bits(CITIES)
ATLANTA = CITY_NAMES.index("Atlanta")

ROUTES = tuple((city, CITY_NAMES.index(name)) for city, row in enumerate(_ROWS) for name in row.links)
"""Each connection, once."""
MAP: "nx.Graph[City]" = nx.Graph(ROUTES)

# By name, so that chained outbreaks always resolve in the same order.
NEIGHBORS = tuple(tuple(sorted(MAP[city], key=CITY_NAMES.__getitem__)) for city in CITIES)
NEIGHBORHOOD = tuple(bits((city, *NEIGHBORS[city])) for city in CITIES)
DISTANCE = tuple(
    tuple(drives[other] for other in CITIES)
    for drives in (nx.single_source_shortest_path_length(MAP, city) for city in CITIES)
)
