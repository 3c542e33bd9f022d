"""The data that compiled code works on. Each class here only declares the fields of a NumPy record."""

from functools import cache
from typing import Annotated, Any, Final, TypeAlias, get_args, get_origin

import numpy as np

from engine.pieces import Seat
from engine.world import CITY_COUNT, Bits, City

Four: TypeAlias = Annotated[list[int], 4]
"""By seat, or by color."""
NOBODY: Final = -1
NOWHERE: Final = CITY_COUNT
"""A pawn's place, from which it protects no city."""
LAYERS: Final = 56
PILES: Final = 9
MOST_MOVES: Final = 14
ACTING, STRIKING, INTENSIFYING, INFECTING = range(4)
"""The steps of a turn. `STRIKING` is an Epidemic's infection of the bottom city."""


@cache
def dtype_of(kind: Any) -> Any:
    """`Annotated[list[int], 4]` is four integers in a row."""
    if get_origin(kind) is Annotated:
        items, length = get_args(kind)
        return np.dtype((dtype_of(get_args(items)[0]), (length,)))
    if kind is int:
        return np.dtype(np.int64)
    if kind is float or issubclass(kind, np.generic):
        return np.dtype(kind)
    return np.dtype([(name, dtype_of(hint)) for name, hint in kind.__annotations__.items()], align=True)


def blank(kind: type, count: int = 1) -> Any:
    return np.zeros(count, dtype_of(kind))


class Table:
    """What no move changes."""

    players: int
    active: Seat
    roles: Four
    """As places in `Role`."""
    cure_cards: Four
    planner: Seat
    dispatcher: Seat
    medic: Seat
    expert: Seat
    specialist: Seat
    researcher: Seat


class Position:
    """What the moves of a turn change."""

    pawns: Four
    hands: Four
    ones: Four
    """By color, the cities with at least one cube. Likewise `twos` and `threes`."""
    twos: Four
    threes: Four
    stations: Bits
    cured: Bits
    stored: Bits
    discarded: Bits
    outbreaks: int
    actions: int
    flown: int
    """The Operations Expert's flight has been used."""
    broken: Four
    """By color, the cities that have broken out since the position was encoded."""


class Decks:
    """What a View knows of the cards to come."""

    step: int
    epidemics: int
    waiting: int
    """Epidemics that are drawn and not begun."""
    epidemics_in_game: int
    infected: int
    quiet: int
    discard: Bits
    mixed_from: int
    mixed_to: int
    """The depths between which a Forecast may put the Infection cards in any order."""
    unseen: Bits
    hidden: int
    """How many of those are in hands."""
    size: int
    """Of the Player deck."""
    height: int
    layers: Annotated[list[Bits], LAYERS]
    """The Infection deck, bottom first, up to `height`. A layer may be empty."""
    pile_cards: Annotated[list[int], PILES]
    pile_epidemics: Annotated[list[int], PILES]


class Future:
    """One way for the cards to fall in the rest of a turn."""

    chance: float
    epidemics: int
    """Among the two cards drawn."""
    cards: Bits
    struck: Annotated[list[City], 2]
    infections: int
    """How many of `infected` are turned. -1 stops before the Infect step."""
    infected: Four


class Branch:
    """The rest of a turn, part of the way through."""

    position: Position
    decks: Decks
    events: Bits
    withheld: Bits
    """The Events that are not played before the next step."""


class Node:
    """A position that a search has reached."""

    position: Position
    odds: float
    """The network's log odds of winning."""
    worth: float
    places: int
    """The pawns' cities, as one number."""
    length: int
    moves: Annotated[list[int], MOST_MOVES]


class Scope:
    """The moves that a search may make."""

    holders: Bits
    """The seats whose Events may be played."""
    movable: Bits
    shareable: Four
    """By teammate, the cards that may pass between it and the active seat."""
    goals: Bits
    """Where a flight to anywhere is tried, besides pawns and stations."""
    thorough: int
    """It leaves out no way to pay for a move."""


class Draws:
    """The chances that a card is drawn: in this turn's Infect step, the next, the two after, and later."""

    now: float
    next: float
    soon: float
    late: float
    ahead: float


class Outlook:
    """The turns and cards to come, at the end of some turn. From there, the next turn is turn 0."""

    table: Table
    """Its active seat is that turn's."""
    drawn: int
    left: int
    """Turns."""
    waits: Four
    """Each seat's next turn."""
    unseen: Four
    pool: int
    """The cards among which the unseen ones lie."""
    cards: Four
    """By seat, those still to be drawn in time for a cure."""
    epidemic: Annotated[list[float], 16]
    """The chance of one in this turn, and in each later one."""
    bottom: Bits
    flow: Annotated[list[float], 4]
    """By color, the Infection cards to expect in this turn and the next three."""
    layer_of: Annotated[list[int], CITY_COUNT]
    draws: Annotated[list[Draws], 2 * (LAYERS + 2)]
    """Two for each layer: the second is for a city that the Quarantine Specialist guards."""
    chances: Annotated[list[float], 16]
    """Working space."""


class Threat:
    """One color's cubes in one city."""

    city: City
    cured: int
    heat: float
    urgency: float
    """The outbreaks to expect in the next turn's Infect step."""
    peril: float
    """And how near they may bring a loss."""


class Race:
    """How one uncured color stands, wherever the pawns are."""

    lead: Seat
    missing: int
    offers: Bits
    """The cards that teammates could hand the lead."""
    rival: Seat
    """Another collector who is nearly as good."""
    effort: float
    """The missing cards, each counted less if it is easy to get."""
    kept: Bits
    """The cards that are not to be spent."""
    need: float
    """The chance that the lead's own draws will never make the cure."""
    next_draw: float
    """The chance that its next draw will."""


class Handover:
    giver: Seat
    card: City
    turn: int
    actions: int
    cure_turn: int
    """If this were the last card."""
