"""Setting up a game."""

from collections.abc import Iterable, Mapping, Sequence
from hashlib import blake2b
from itertools import accumulate
from random import Random

from msgspec.structs import replace

from engine.pieces import ACTIONS, CUBES_PER_COLOR, EPIDEMIC, EVENTS, Card, Role, Seat
from engine.state import Knowledge, State
from engine.world import (
    ALL_CITIES,
    ATLANTA,
    CITIES,
    CITY_COUNT,
    COLOR_OF,
    COLORS,
    POPULATION,
    Bits,
    City,
    Color,
    bits,
    members,
)

HAND_SIZES = {2: 4, 3: 3, 4: 2}
FIRST_CUBES = (3, 3, 3, 2, 2, 2, 1, 1, 1)


def deal(roles: Sequence[Role], epidemics: int, rng: Random, *, open_hands: bool = True) -> State:
    """A new game for these roles, in seat order."""
    infections = rng.sample(CITIES, CITY_COUNT)
    infected = infections[: len(FIRST_CUBES)]
    cards = [*CITIES, *EVENTS]
    rng.shuffle(cards)
    hands = [bits(cards.pop() for _ in range(HAND_SIZES[len(roles)])) for _ in roles]
    piles = [[*cards[index::epidemics], EPIDEMIC] for index in range(epidemics)]  # Larger piles first.
    for pile in piles:
        rng.shuffle(pile)
    largest = [largest_city(hand) for hand in hands]
    first = max(
        range(len(roles)), key=lambda seat: 0 if (city := largest[seat]) is None else POPULATION[city]
    )
    return turn_start(
        roles=roles,
        pawns=[ATLANTA] * len(roles),
        hands=hands,
        active=first,
        cubes={(city, COLOR_OF[city]): count for city, count in zip(infected, FIRST_CUBES, strict=True)},
        stations=1 << ATLANTA,
        player_deck=[card for pile in piles for card in pile],
        piles=pile_sizes(len(roles), epidemics),
        infection_deck=infections[len(infected) :],
        infection_discard=infected,
        open_hands=open_hands,
        told=bits(city for city in [largest[first]] if city is not None),
    )


def pile_sizes(seats: int, epidemics: int) -> tuple[int, ...]:
    """Of the Player deck's piles as the rules stack them, each with its Epidemic; bottom first."""
    cards = CITY_COUNT + len(EVENTS) - seats * HAND_SIZES[seats]
    return tuple((cards + height) // epidemics + 1 for height in range(epidemics))


def piles_left(stacked: Sequence[int], cards: int) -> tuple[int, ...]:
    """What a deck with so many cards left has of these piles; bottom first."""
    beneath = accumulate(stacked, initial=0)
    return tuple(
        min(size, cards - below) for size, below in zip(stacked, beneath, strict=False) if below < cards
    )


def with_hands(opening: State, *, open_hands: bool) -> State:
    """The same deal, for a table that plays with open or with private hands."""
    return replace(opening, open_hands=open_hands)


def intensified(pile: Iterable[City], key: str, epidemic: int) -> tuple[City, ...]:
    """A discard pile as the deal with this secret key shuffles it at this Epidemic, top first.

    Each city has a rank of its own, so a card more or less in the pile leaves the others' order as it is.
    """
    return tuple(sorted(pile, key=lambda city: blake2b(f"{key} {epidemic} {city}".encode()).digest()))


def largest_city(hand: Bits) -> City | None:
    return max(members(hand & ALL_CITIES), key=POPULATION.__getitem__, default=None)


def tied_for_start(hands: Sequence[Bits], first: Seat) -> Seat | None:
    """The seat whose largest city is as populous as the starting player's, and may be handed the start."""
    sizes = [0 if (city := largest_city(hand)) is None else POPULATION[city] for hand in hands]
    return next((seat for seat in range(first + 1, len(hands)) if sizes[seat] == sizes[first]), None)


def turn_start(
    *,
    roles: Sequence[Role],
    pawns: Sequence[City],
    hands: Sequence[Bits],
    active: Seat,
    cubes: Mapping[tuple[City, Color], int],
    stations: Bits,
    player_deck: Sequence[Card],
    piles: Sequence[int],
    infection_deck: Sequence[City],
    infection_discard: Sequence[City],
    stored: Card | None = None,
    cured: Bits = 0,
    outbreaks: int = 0,
    epidemics: int = 0,
    player_discard: Bits = 0,
    open_hands: bool = True,
    told: Bits = 0,
) -> State:
    """The state at the beginning of a turn, with nothing known of the Infection deck's order."""
    board = bytes(cubes.get((city, color), 0) for color in COLORS for city in CITIES)
    return State(
        roles=tuple(roles),
        pawns=tuple(pawns),
        stored=stored,
        active=active,
        step="actions",
        phase="actions",
        ending=None,
        actions_left=ACTIONS,
        operations_flown=False,
        epidemics_waiting=0,
        infected=0,
        quiet_night=False,
        forecaster=None,
        cubes=board,
        supply=tuple(CUBES_PER_COLOR - sum(board[c * CITY_COUNT : (c + 1) * CITY_COUNT]) for c in COLORS),
        stations=stations,
        cured=cured,
        outbreaks=outbreaks,
        epidemics=epidemics,
        player_discard=player_discard,
        infection_discard=bytes(infection_discard),
        open_hands=open_hands,
        told=told,
        hands=tuple(hands),
        player_deck=bytes(player_deck),
        infection_deck=bytes(infection_deck),
        piles=tuple(piles),
        knowledge=(Knowledge((bits(infection_deck),)),) * (len(roles) + 1),
    )
