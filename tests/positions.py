"""Made-up positions, written by name."""

import json

from msgspec.structs import replace

from engine.names import CARD
from engine.pieces import CARD_NAMES
from engine.record import replay
from engine.world import CITY_NAMES, COLOR_NAMES, COLOR_OF


def c(name):
    """A city's or card's number."""
    return CARD.find(name)


def player(role, city="Atlanta", hand=(), stored=None):
    return {"role": role, "city": city, "hand": list(hand), "stored": stored}


def position(
    *players, draws=(), infections=(), bottom=(), cubes=None, deck_size=None, open_hands=True, **start
):
    """A state at the start of the first player's turn.

    `draws` and `infections` top their decks, `bottom` ends the Infection deck, and the other cities
    fill both. `cubes` maps a city to a count of its own color, or to counts by color. `deck_size`
    moves the rest of the Player deck to the discard pile. `start` sets any other field of a record's start.
    """
    players = players or (player("Scientist"), player("Researcher"))
    discard = list(start.pop("player_discard", ()))
    placed = {*draws, *discard, *(card for seat in players for card in seat["hand"])}
    deck = [*draws, *(name for name in CARD_NAMES[:48] if name not in placed)]
    if deck_size is not None:
        deck, discard = deck[:deck_size], discard + deck[deck_size:]
    turned = {*infections, *bottom, *start.get("infection_discard", ())}
    fields = {
        "players": players,
        "active": 1,
        "cubes": {
            city: count if isinstance(count, dict) else {COLOR_NAMES[COLOR_OF[c(city)]]: count}
            for city, count in (cubes or {}).items()
        },
        "stations": ["Atlanta"],
        "cured": [],
        "outbreaks": 0,
        "epidemics": 0,
        "player_deck": deck,
        "player_discard": discard,
        "infection_deck": [*infections, *(name for name in CITY_NAMES if name not in turned), *bottom],
        "infection_discard": [],
    }
    state = replay(json.dumps({"format": 1, "start": fields | start, "moves": []}).encode()).start
    return replace(state, open_hands=open_hands)
