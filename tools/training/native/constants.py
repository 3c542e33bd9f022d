"""The map, the rules' numbers and the places of the terms, written out as C++."""

from itertools import count
from typing import Any

from engine import deal, infection, pieces, world
from engine.advisor.player import draw_chances, options, outbreaks
from engine.advisor.player.network import cures, danger, layers, readiness
from engine.advisor.player.network.terms import Terms, term_count

TERMS = term_count()
FIRST_UNITS, SECOND_UNITS = 64, 32
"""Of one member. Multiples of 16."""
PLAIN = Terms(layers.packed([0] * index + [1]) for index in count())
"""With a unit to each term, a position's vector is simply the list of its terms."""

SHARED = {
    "int": (
        (pieces, "ACTIONS HAND_LIMIT CUBES_PER_COLOR STATIONS LOSING_OUTBREAK FORECAST_DEPTH"),
        (pieces, "INFECTION_RATES AIRLIFT FORECAST GOVERNMENT_GRANT ONE_QUIET_NIGHT RESILIENT_POPULATION"),
        (world, "CITY_COUNT COLOR_OF ATLANTA"),
        (cures, "LAST_CARD LAST_TWO ONE_OF_TWO EARLY SECOND RIVAL NEVER"),
        (deal, "FIRST_CUBES"),
        (infection, "CITY_LIMIT"),
        (draw_chances, "HORIZON"),
        (outbreaks, "HOT_SPOTS"),
        (layers, "ONE"),
    ),
    "Bits": (
        (pieces, "ALL_EVENTS FREE_TRAVEL"),
        (world, "ALL_CITIES CITIES_OF NEIGHBORHOOD"),
        (options, "HUBS"),
    ),
    "uint8_t": ((world, "DISTANCE"),),
    "double": ((outbreaks, "HEAT"), (readiness, "NEARNESS"), (danger, "OUTBREAK_MARGIN CUBE_MARGIN")),
}


def header(members: int) -> str:
    lines = [
        _constant(kind, name, getattr(module, name))
        for kind, sources in SHARED.items()
        for module, names in sources
        for name in names.split()
    ]
    lowest = [0] * TERMS
    places = [_constant("int", name, _places(rows, lowest)) for name, rows in vars(PLAIN).items()]
    numbers = {
        "MEMBERS": members,
        "TERMS": TERMS,
        "FIRST_UNITS": FIRST_UNITS,
        "SECOND_UNITS": SECOND_UNITS,
        "LOWEST_STEP": lowest,
    }
    numbers |= {role.name: number for role, number in cures.ROLE_NUMBERS.items()}
    lines += [_constant("int", name, value) for name, value in numbers.items()]
    return "\n".join([*lines, "namespace term {", *places, "}\n"])


def _places(rows: Any, lowest: list[int]) -> Any:
    """The number of each row's own term. `lowest` gets the first of the steps that the row includes."""
    if isinstance(rows, list):
        return [_places(row, lowest) for row in rows]
    term = rows.bit_length() // 32
    lowest[term] = (rows & -rows).bit_length() // 32
    return term


def _constant(kind: str, name: str, value: Any) -> str:
    sizes, level = "", [value]
    while isinstance(level[0], list | tuple):
        sizes += f"[{max(map(len, level))}]"
        level = [item for row in level for item in row]
    return f"constexpr {kind} {name}{sizes} = {str(value).translate(str.maketrans('[]()', '{}{}'))};"
