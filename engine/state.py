"""A position in the game. Immutable, and cheap to copy and hash."""

from typing import Literal, TypeAlias

from msgspec import Struct

from engine.pieces import (
    ALL_EVENTS,
    CONTINGENCY_PLANNER,
    CUBES_PER_COLOR,
    HAND_LIMIT,
    INFECTION_RATES,
    QUARANTINE_SPECIALIST,
    Card,
    Role,
    Seat,
)
from engine.world import CITY_COUNT, NEIGHBORHOOD, Bits, City, Color

Step: TypeAlias = Literal["actions", "intensify", "epidemic", "infect"]
Phase: TypeAlias = Literal["actions", "intensify", "epidemic", "infect", "discard", "arrange", "over"]
Ending: TypeAlias = Literal["won", "outbreaks", "cubes", "cards"]


class Knowledge(Struct, frozen=True, gc=False):
    """What one watcher can deduce about the order of the Infection deck (see `knowledge.py`)."""

    layers: tuple[Bits, ...]
    mixed: tuple[tuple[int, int], ...] = ()
    merged: bool = False


class Position(Struct, frozen=True, gc=False, kw_only=True):
    """The part of a game that everyone at the table can see."""

    roles: tuple[Role, ...]
    pawns: tuple[City, ...]
    stored: Card | None
    """The Contingency Planner's Event."""
    active: Seat
    step: Step
    """Where the turn stands, and goes on after a discard or a Forecast."""
    phase: Phase
    """What must happen next: the step, or what interrupts it."""
    ending: Ending | None
    actions_left: int
    operations_flown: bool
    epidemics_waiting: int
    """Drawn, and not begun."""
    infected: int
    """Cards turned so far in this Infect step."""
    quiet_night: bool
    forecaster: Seat | None
    cubes: bytes
    """Indexed by `color * CITY_COUNT + city`."""
    supply: tuple[int, ...]
    stations: Bits
    cured: Bits
    outbreaks: int
    epidemics: int
    player_discard: Bits
    infection_discard: bytes
    """Oldest first."""
    open_hands: bool
    told: Bits
    """Cards that their holders have shown to the table."""

    @property
    def seats(self) -> range:
        return range(len(self.roles))

    @property
    def rate(self) -> int:
        return INFECTION_RATES[self.epidemics]

    @property
    def quarantined(self) -> Bits:
        if QUARANTINE_SPECIALIST not in self.roles:
            return 0
        return NEIGHBORHOOD[self.pawns[self.roles.index(QUARANTINE_SPECIALIST)]]

    def count(self, city: City, color: Color) -> int:
        return self.cubes[color * CITY_COUNT + city]

    def has_station(self, city: City) -> bool:
        return self.stations >> city & 1 == 1

    def is_cured(self, color: Color) -> bool:
        return self.cured >> color & 1 == 1

    def is_eradicated(self, color: Color) -> bool:
        return self.cured >> color & 1 == 1 and self.supply[color] == CUBES_PER_COLOR

    def events_in(self, seat: Seat, hand: Bits) -> Bits:
        """The Events at a seat's disposal, given its hand."""
        if self.stored is not None and self.roles[seat] is CONTINGENCY_PLANNER:
            return hand & ALL_EVENTS | 1 << self.stored
        return hand & ALL_EVENTS


class State(Position, frozen=True, gc=False, kw_only=True):
    """The whole truth. Only the host and the rules hold one; all others get a View."""

    hands: tuple[Bits, ...]
    player_deck: bytes
    """Top first."""
    infection_deck: bytes
    """Top first."""
    piles: tuple[int, ...]
    """The sizes of the Epidemic piles as they were stacked, bottom first."""
    knowledge: tuple[Knowledge, ...]
    """One for each seat, then one for onlookers."""

    @property
    def over_limit(self) -> list[Seat]:
        return [seat for seat, hand in enumerate(self.hands) if hand.bit_count() > HAND_LIMIT]
