"""What comes in the box besides the map: cards, roles and the numbers that limit them."""

from enum import StrEnum
from typing import TypeAlias

from engine.world import CITY_NAMES, bits

Card: TypeAlias = int
"""A City card has its city's number; the Events and the Epidemic follow."""
Seat: TypeAlias = int
"""Counted from 0. Only records count from 1."""

CARD_NAMES = (
    *CITY_NAMES,
    "Airlift",
    "Forecast",
    "Government Grant",
    "One Quiet Night",
    "Resilient Population",
    "Epidemic",
)
EVENTS = AIRLIFT, FORECAST, GOVERNMENT_GRANT, ONE_QUIET_NIGHT, RESILIENT_POPULATION = range(48, 53)
EPIDEMIC = 53
ALL_EVENTS = bits(EVENTS)
FREE_TRAVEL = bits((AIRLIFT, GOVERNMENT_GRANT))

ACTIONS = 4
HAND_LIMIT = 7
CUBES_PER_COLOR = 24
STATIONS = 6
LOSING_OUTBREAK = 8
FORECAST_DEPTH = 6
INFECTION_RATES = (2, 2, 2, 3, 3, 4, 4)
DIFFICULTIES = {"introductory": 4, "standard": 5, "heroic": 6}
"""The number of Epidemics at each difficulty."""


class Role(StrEnum):
    CONTINGENCY_PLANNER = "Contingency Planner"
    DISPATCHER = "Dispatcher"
    MEDIC = "Medic"
    OPERATIONS_EXPERT = "Operations Expert"
    QUARANTINE_SPECIALIST = "Quarantine Specialist"
    RESEARCHER = "Researcher"
    SCIENTIST = "Scientist"


# Plain names, because reading an enum's attribute is slow enough to show in a search.
(
    CONTINGENCY_PLANNER,
    DISPATCHER,
    MEDIC,
    OPERATIONS_EXPERT,
    QUARANTINE_SPECIALIST,
    RESEARCHER,
    SCIENTIST,
) = Role


def cards_to_cure(role: Role) -> int:
    return 4 if role is SCIENTIST else 5
