"""Made-up turns on the edge of a loss or a win, with any roles, full hands, Events and Epidemics."""

from random import Random

from msgspec.structs import replace

from engine.pieces import (
    CONTINGENCY_PLANNER,
    CUBES_PER_COLOR,
    EPIDEMIC,
    EVENTS,
    HAND_LIMIT,
    MEDIC,
    Role,
    cards_to_cure,
)
from engine.state import Knowledge, State
from engine.world import CITIES, CITIES_OF, CITY_COUNT, COLOR_OF, COLORS, DISTANCE, City, Color, bits, members
from tools.training.selfplay import dealt


def tight_turn(seed: int, actions: int, last_cure: bool = False) -> State:
    """The first seat is up, often near a cure. The next Infection cards are few, and their cities full."""
    rng = Random(seed)
    roles = tuple(rng.sample(list(Role), rng.choice([2, 3, 4, 4])))
    radius, middle = rng.choice([3, 3, 9]), rng.choice(CITIES)
    region = [city for city in CITIES if DISTANCE[middle][city] <= radius]
    *others, color = rng.sample(COLORS, 4)
    state = replace(
        dealt(0, 6, "tight"),
        roles=roles,
        active=0,
        actions_left=actions,
        cured=bits(others if last_cure else others[: rng.randrange(3)]),
        outbreaks=rng.choice([2, 6, 7, 7]),
    )
    state = _with_cards(state, rng, color, rng.choice([0, 1, 1, 2] if last_cure else [0, 1, 4, 4]))
    offers = members(sum(state.hands[1:]) & CITIES_OF[color])
    cities = [rng.choice(region + offers * 3) for _ in roles]
    pawns = tuple(rng.choice([city, city, cities[0]]) for city in cities)
    stations = rng.sample([*region, *pawns], rng.choice([1, 2])) + rng.sample(CITIES, rng.choice([0, 4]))
    state = replace(state, pawns=pawns, stations=bits(stations))
    return _with_infections(state, rng, rng.sample(region, min(rng.randrange(3, 8), len(region))))


def _with_cards(state: State, rng: Random, color: Color, lacking: int) -> State:
    wanted, held = rng.sample(members(CITIES_OF[color]), 7), cards_to_cure(state.roles[0]) - lacking
    hands = [bits(wanted[:held])] + [0] * (len(state.roles) - 1)
    for card in wanted[held : held + 2]:
        hands[rng.choice(state.seats[1:])] |= 1 << card
    stored, unseen = None, []
    for event in EVENTS:
        place, seat = rng.randrange(7), rng.choice(state.seats)
        if place < 2 and hands[seat].bit_count() < HAND_LIMIT:
            hands[seat] |= 1 << event
        elif place == 2 and stored is None and CONTINGENCY_PLANNER in state.roles:
            stored = event
        elif place == 3:
            unseen.append(event)
    cities = [city for city in rng.sample(CITIES, CITY_COUNT) if not sum(hands) >> city & 1]
    for seat, hand in enumerate(hands):
        hands[seat] |= bits(cities.pop() for _ in range(rng.choice([0, HAND_LIMIT]) - hand.bit_count()))
    epidemics = rng.choice([0, 0, 1, 2])
    deck, top_pile = (
        [*[EPIDEMIC] * epidemics, *unseen, *cities[:8]],
        1 if epidemics == 2 else rng.choice([2, 4]),
    )
    placed = sum(hands) | bits(deck) | (0 if stored is None else 1 << stored)
    return replace(
        state,
        hands=tuple(hands),
        stored=stored,
        player_deck=bytes(deck),
        piles=(len(deck) - top_pile, top_pile),
        player_discard=bits(range(EPIDEMIC)) & ~placed,
        epidemics=min(rng.choice([0, 3, 4, 5]), 6 - epidemics),
    )


def _with_infections(state: State, rng: Random, full: list[City]) -> State:
    cubes, supply = bytearray(len(state.cubes)), [CUBES_PER_COLOR] * len(COLORS)
    medic = [city for city, role in zip(state.pawns, state.roles, strict=True) if role is MEDIC]
    for city in dict.fromkeys([*full, *rng.sample(CITIES, rng.choice([0, 8, 20]))]):
        color = COLOR_OF[city]
        if not (city in medic and state.is_cured(color)):
            count = min(3 if city in full else rng.randrange(1, 4), supply[color])
            cubes[color * CITY_COUNT + city], supply[color] = count, supply[color] - count
    cut, top = rng.randrange(1, len(full)), rng.choice([len(full), rng.randrange(1, len(full))])
    rest = [city for city in rng.sample(CITIES, CITY_COUNT) if city not in full]
    turned = [*full[top:], *(rest.pop() for _ in range(rng.choice([0, 0, 12])))]
    layers = full[:top][:cut], full[cut:top], rest[:3], rest[3:-3], rest[-3:]
    return replace(
        state,
        cubes=bytes(cubes),
        supply=tuple(supply),
        infection_deck=bytes([*full[:top], *rest]),
        infection_discard=bytes(turned),
        knowledge=(Knowledge(tuple(bits(layer) for layer in layers if layer)),) * (len(state.roles) + 1),
    )
