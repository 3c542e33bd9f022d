"""The position that a newcomer sits down to: one cure from winning, with both decks stacked.

Following the guide, turn 1 treats Miami and flies to Africa, turn 2 ends in an outbreak, turn 3 builds,
shares and draws an Epidemic together with One Quiet Night, and turn 5 cures. Nobody can treat both Miami and
Lima in time, so there is always an outbreak. Later draws are rich in yellow, for whoever has spent theirs.
"""

from itertools import chain

from engine.pieces import CARD_NAMES, MEDIC, SCIENTIST
from engine.record.start import Player, Start, read_start
from engine.state import State
from engine.world import CITY_NAMES, YELLOW

LEARNER, TEAMMATE = 0, 1
UNCURED = YELLOW

_PLAYERS = [
    Player(SCIENTIST, "Atlanta", ["Los Angeles", "Santiago", "Algiers", "Cairo"]),
    Player(MEDIC, "Buenos Aires", ["Khartoum", "Osaka"]),
]
_DRAWS = [
    ("Bogotá", "Tokyo"),
    ("Essen", "Delhi"),
    ("One Quiet Night", "Epidemic"),
    ("Lagos", "Seoul"),
    ("Mexico City", "Madrid"),
    ("Kinshasa", "Moscow"),
    ("Lima", "Buenos Aires"),
    ("Sydney", "Milan"),
    ("Johannesburg", "Washington"),
    ("Epidemic", "Taipei"),
    ("Miami", "São Paulo"),
    ("London", "Tehran"),
]
"""A pair for each turn. Only the learner ever holds an Event."""
_CUBES = {
    "yellow": {"Miami": 3, "Lima": 3, "Lagos": 3, "Khartoum": 1},
    "blue": {"Paris": 1, "St. Petersburg": 1},
    "black": {"Mumbai": 1},
    "red": {"Beijing": 1, "Jakarta": 1},
}
_INFECTED = ["Lagos", "Khartoum", "St. Petersburg", "Mumbai", "Beijing", "Tehran", "Sydney", "Milan", "Seoul"]
_NEXT_INFECTED = ["Miami", "Paris", "Jakarta", "Lima"]
_STRUCK = ["Manila", "Johannesburg"]
"""The bottom of the Infection deck."""


def opening() -> State:
    deck = list(chain(*_DRAWS))
    dealt = {*deck, *chain(*(player.hand for player in _PLAYERS))}
    others = [city for city in CITY_NAMES if city not in (*_INFECTED, *_NEXT_INFECTED, *_STRUCK)]
    return read_start(
        Start(
            players=_PLAYERS,
            active=LEARNER + 1,
            cubes={city: {color: n} for color, cities in _CUBES.items() for city, n in cities.items()},
            stations=["Atlanta"],
            cured=["blue", "black", "red"],
            outbreaks=0,
            epidemics=2,
            player_deck=deck,
            player_discard=[card for card in CARD_NAMES if card not in dealt],
            infection_deck=[*_NEXT_INFECTED, *others, *_STRUCK],
            infection_discard=_INFECTED,
        )
    )
