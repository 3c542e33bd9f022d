"""Generated positions on the edge of a win or a loss, and brute force through the engine to judge them."""

from functools import cache
from itertools import permutations
from random import Random

from msgspec.structs import replace

from engine import moves
from engine.legal import legal_actions, legal_events
from engine.pieces import CARD_NAMES, Role
from engine.rules import apply
from engine.state import Knowledge
from engine.world import CITIES, CITIES_OF, CITY_NAMES, COLOR_NAMES, COLOR_OF, DISTANCE, bits, members
from tests.positions import player, position


def _names(cards):
    return [CARD_NAMES[card] for card in cards]


def near_a_loss(seed, actions, events=()):
    """Three cities, which all the next Infection cards name, are full. No Epidemic is left."""
    rng = Random(seed)
    full = rng.sample([city for city in CITIES if DISTANCE[seed % 48][city] <= 3], 3)
    close = [city for city in CITIES if any(DISTANCE[city][each] <= 2 for each in full)]
    hand = _names(rng.sample(close, 2))
    roles = rng.sample([role.value for role in Role], 2)
    state = position(
        player(roles[0], CITY_NAMES[rng.choice(close)], [*hand, *events]),
        player(roles[1], CITY_NAMES[rng.choice(close)]),
        cubes={CITY_NAMES[city]: 3 for city in full},
        infections=_names(full),
        outbreaks=rng.choice([6, 7, 7]),
        cured=[COLOR_NAMES[COLOR_OF[full[0]]]] * (roles[0] != "Medic" != roles[1] and seed % 3 == 0),
    )
    cut = rng.choice([2, 2, 3])
    rest = state.infection_deck[3:]
    layers = (
        bits(full[:cut]),
        *[bits(full[cut:])] * (cut < 3),
        *(1 << city for city in rest[:4]),
        bits(rest[4:]),
    )
    return replace(state, actions_left=actions, knowledge=(Knowledge(layers),) * 3)


def near_a_win(seed, actions, events=()):
    """The team holds the last cure, but one card may be a teammate's."""
    rng = Random(seed)
    cards = rng.sample(members(CITIES_OF[0]), 6)
    roles = rng.sample([role.value for role in Role], 2)
    held = rng.choice([4, 4, 5]) - (roles[0] == "Scientist")
    places = [CITY_NAMES[rng.choice([*cards, cards[-1], cards[-1], 20])] for _ in range(3)]
    spare = _names(rng.sample(range(12, 48), rng.choice([0, 1, 7 - held - len(events)])))
    state = position(
        player(roles[0], places[0], [*_names(cards[:held]), *spare, *events]),
        player(roles[1], places[1], _names(cards[-1:])),
        stations=[places[2]],
        cured=COLOR_NAMES[1:],
    )
    return replace(state, actions_left=actions)


def travel_events(state, seats):
    events = (move for seat in seats for move in legal_events(state, seat))
    return [move for move in events if isinstance(move, moves.Airlift | moves.GovernmentGrant)]


def options(state):
    """The actions or the discards, and anybody's Airlift and Government Grant."""
    choices = legal_actions(state)
    if state.phase == "discard":
        seat = state.over_limit[0]
        choices = [moves.Discard(seat, card) for card in members(state.hands[seat])]
    return choices + travel_events(state, state.seats)


def ends_of_turn(start):
    """Every position that those can lead to."""
    seen, waiting = {start}, [start]
    while waiting:
        state = waiting.pop()
        if state.phase != "discard":
            yield state
        for move in options(state):
            if (after := apply(state, move)[0]) not in seen:
                seen.add(after)
                waiting.append(after)


def before_infect(state):
    """As after a draw that brought nothing."""
    return replace(state, phase="infect", step="infect", actions_left=0)


def _decks(state):
    """Each order of the top layer that the first seat cannot rule out."""
    deck = state.infection_deck
    top = next(layer for layer in state.knowledge[0].layers if layer & bits(deck))
    size = (top & bits(deck)).bit_count()
    return [bytes(order) + deck[size:] for order in permutations(deck[:size])]


@cache
def may_survive(state):
    """Whether some order of the cards, with some use of the first seat's Events, ends the Infect step."""
    if state.ending or state.phase == "actions":
        return state.ending in (None, "won")
    if state.phase == "arrange":
        top = state.infection_deck[:6]
        orders = [(*first, *(city for city in top if city not in first)) for first in permutations(top, 2)]
        return any(may_survive(apply(state, moves.Arrange(order))[0]) for order in orders)
    played = (apply(state, move)[0] for move in legal_events(state, 0))
    return any(map(may_survive, infected(state))) or any(map(may_survive, played))


def infected(state):
    """After the next Infection card, for each that it may be."""
    return [apply(replace(state, infection_deck=deck), moves.Infect())[0] for deck in _decks(state)]
