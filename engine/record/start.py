"""A position as a record spells it, and the checks that it is possible."""

from collections.abc import Mapping, Sequence
from typing import Any

from msgspec import Struct

from engine import names
from engine.deal import HAND_SIZES, pile_sizes, piles_left, turn_start
from engine.infection import CITY_LIMIT
from engine.pieces import (
    CARD_NAMES,
    CONTINGENCY_PLANNER,
    CUBES_PER_COLOR,
    DIFFICULTIES,
    EPIDEMIC,
    EVENTS,
    HAND_LIMIT,
    LOSING_OUTBREAK,
    STATIONS,
    Card,
    Role,
)
from engine.record.fields import ANY_CARD, all_named, named, require, spelled
from engine.state import State
from engine.world import CITIES, CITY_NAMES, COLOR_NAMES, COLORS, City, Color, bits, members


class Player(Struct, forbid_unknown_fields=True):
    role: str
    city: str
    hand: list[str]
    stored: str | None = None


class Start(Struct):
    players: list[Player]
    active: int
    cubes: dict[str, dict[str, int]]
    stations: list[str]
    cured: list[str]
    outbreaks: int
    epidemics: int
    player_deck: list[str]
    player_discard: list[str]
    infection_deck: list[str]
    infection_discard: list[str]


def read_start(start: Start) -> State:
    require(len(start.players) in HAND_SIZES, "start.players", f"needs 2 to 4, not {len(start.players)}")
    require(1 <= start.active <= len(start.players), "start.active", f"there is no seat {start.active}")
    roles: list[Role] = []
    pawns, hands, stored = [], [], None
    places: dict[str, list[Card]] = {}
    for index, player in enumerate(start.players):
        field = f"start.players[{index}]"
        role = named(names.ROLE, player.role, f"{field}.role")
        require(role not in roles, f"{field}.role", f"{role} appears twice")
        roles.append(role)
        pawns.append(named(names.CITY, player.city, f"{field}.city"))
        places[f"{field}.hand"] = hand = _read_hand(player.hand, f"{field}.hand")
        hands.append(bits(hand))
        if player.stored is not None:
            stored = named(ANY_CARD, player.stored, f"{field}.stored")
            allowed = stored in EVENTS and role is CONTINGENCY_PLANNER
            require(allowed, f"{field}.stored", "only the Contingency Planner stores, and only an Event")
            places[f"{field}.stored"] = [stored]

    deck = all_named(ANY_CARD, start.player_deck, "start.player_deck")
    discard = all_named(ANY_CARD, start.player_discard, "start.player_discard")
    _each_once(places | {"start.player_deck": deck, "start.player_discard": discard})
    missing = sorted(set(CITIES).difference(deck, discard, *places.values()))
    require(not missing, "start.player_deck", f"City cards missing: {', '.join(spelled(missing))}")

    infections = all_named(names.CITY, start.infection_deck, "start.infection_deck")
    turned = all_named(names.CITY, start.infection_discard, "start.infection_discard")
    _each_once({"start.infection_deck": infections, "start.infection_discard": turned})

    stations = set(all_named(names.CITY, start.stations, "start.stations"))
    require(1 <= len(stations) <= STATIONS, "start.stations", f"needs 1 to 6, not {len(stations)}")
    cured = set(all_named(names.COLOR, start.cured, "start.cured"))
    require(len(cured) < len(COLORS), "start.cured", "with four cures the game is already won")
    require(0 <= start.outbreaks < LOSING_OUTBREAK, "start.outbreaks", f"needs 0 to 7, not {start.outbreaks}")
    fits = 0 <= start.epidemics <= max(DIFFICULTIES.values()) - deck.count(EPIDEMIC)
    require(fits, "start.epidemics", "resolved Epidemics and those in the deck must come to 0 to 6")
    return turn_start(
        roles=roles,
        pawns=pawns,
        hands=hands,
        stored=stored,
        active=start.active - 1,
        cubes=_read_cubes(start.cubes),
        stations=bits(stations),
        cured=bits(cured),
        outbreaks=start.outbreaks,
        epidemics=start.epidemics,
        player_deck=deck,
        piles=_piles(deck, len(roles), start.epidemics),
        # A resolved Epidemic is out of the game wherever its card was laid.
        player_discard=bits(card for card in discard if card != EPIDEMIC),
        infection_deck=infections,
        infection_discard=turned,
    )


def _piles(deck: list[Card], seats: int, drawn: int) -> Sequence[int]:
    """The piles that the rules stack, if the deck's Epidemics lie in them. A made-up deck is one pile."""
    if (epidemics := drawn + deck.count(EPIDEMIC)) not in DIFFICULTIES.values():
        return [len(deck)]
    stacked, rest = pile_sizes(seats, epidemics), deck
    for size, left in zip(stacked, piles_left(stacked, len(deck)), strict=False):
        rest, pile = rest[:-left], rest[-left:]
        if not (left == size) <= pile.count(EPIDEMIC) <= 1:
            return [len(deck)]
    return [len(deck)] if rest else stacked


def _read_hand(written: list[str], field: str) -> list[Card]:
    hand = all_named(ANY_CARD, written, field)
    require(EPIDEMIC not in hand, field, "nobody can hold an Epidemic")
    require(len(hand) <= HAND_LIMIT, field, f"{len(hand)} cards are over the limit of seven")
    return hand


def _each_once(places: Mapping[str, list[Card]]) -> None:
    seen: dict[Card, str] = {}
    for field, cards in places.items():
        for card in cards:
            if card != EPIDEMIC:
                first = seen.get(card)
                require(first is None, field, f"{CARD_NAMES[card]} appears twice (first in {first})")
                seen[card] = field


def _read_cubes(written: dict[str, dict[str, int]]) -> dict[tuple[City, Color], int]:
    cubes: dict[tuple[City, Color], int] = {}
    for name, counts in written.items():
        city = named(names.CITY, name, "start.cubes")
        field = f"start.cubes.{CITY_NAMES[city]}"
        for color_name, count in counts.items():
            color = named(names.COLOR, color_name, field)
            require(0 <= count <= CITY_LIMIT, field, f"a city holds up to 3 cubes of a color, not {count}")
            require((city, color) not in cubes, field, f"{COLOR_NAMES[color]} appears twice")
            cubes[city, color] = count
    for color in COLORS:
        total = sum(cubes.get((city, color), 0) for city in CITIES)
        require(total <= CUBES_PER_COLOR, "start.cubes", f"{total} {COLOR_NAMES[color]} cubes, of only 24")
    return cubes


def write_position(state: State) -> dict[str, Any]:
    """A state in the shape of a record's `start`."""
    counts = (
        {COLOR_NAMES[c]: state.count(city, c) for c in COLORS if state.count(city, c)} for city in CITIES
    )
    stored = None if state.stored is None else CARD_NAMES[state.stored]
    return {
        "players": [
            {
                "role": role.value,
                "city": CITY_NAMES[pawn],
                "hand": spelled(members(hand)),
                "stored": stored if role is CONTINGENCY_PLANNER else None,
            }
            for role, pawn, hand in zip(state.roles, state.pawns, state.hands, strict=True)
        ],
        "active": state.active + 1,
        "cubes": {name: cubes for name, cubes in zip(CITY_NAMES, counts, strict=True) if cubes},
        "stations": spelled(members(state.stations)),
        "cured": [COLOR_NAMES[color] for color in members(state.cured)],
        "outbreaks": state.outbreaks,
        "epidemics": state.epidemics,
        "player_deck": spelled(state.player_deck),
        "player_discard": spelled(members(state.player_discard)),
        "infection_deck": spelled(state.infection_deck),
        "infection_discard": spelled(state.infection_discard),
    }
