"""Made-up turns on the edge of a loss or a win, with every means that a turn can have."""

from random import Random

from msgspec.structs import replace

from engine.pieces import ALL_EVENTS, CUBES_PER_COLOR, EPIDEMIC, HAND_LIMIT, MEDIC, Role, cards_to_cure
from engine.state import Knowledge, State
from engine.world import CITIES, CITIES_OF, CITY_COUNT, COLOR_OF, COLORS, DISTANCE, bits, members
from tools.training.selfplay import dealt


def tight(seed: int, actions: int, winning: bool = False) -> State:
    """The first seat is up. The next Infection cards are few and their cities full, or one cure is left."""
    rng = Random(seed)
    roles = rng.sample(list(Role), rng.choice([2, 3, 4, 4]))
    radius, middle = rng.choice([2, 3, 9]), rng.choice(CITIES)
    region = [city for city in CITIES if DISTANCE[middle][city] <= max(radius, 3)]
    *others, color = rng.sample(COLORS, 4)
    cured = bits(others if winning else others[: rng.randrange(3)])

    wanted = rng.sample(members(CITIES_OF[color]), 7)
    held = cards_to_cure(roles[0]) - rng.choice([0, 1, 1, 2] if winning else [0, 1, 4, 4])
    hands = [bits(wanted[:held]), *[0] * (len(roles) - 1)]
    for card in wanted[held : held + 2]:
        hands[rng.randrange(1, len(roles))] |= 1 << card
    stored, discard, unseen = None, 0, []
    for event in members(ALL_EVENTS):
        place, seat = rng.randrange(7), rng.randrange(len(roles))
        if place < 2 and hands[seat].bit_count() < HAND_LIMIT:
            hands[seat] |= 1 << event
        elif place == 2 and stored is None and Role.CONTINGENCY_PLANNER in roles:
            stored = event
        elif place == 3:
            unseen.append(event)
        else:
            discard |= 1 << event
    deck = [city for city in rng.sample(CITIES, CITY_COUNT) if not sum(hands) >> city & 1]
    for seat, hand in enumerate(hands):
        hands[seat] |= bits(deck.pop() for _ in range(rng.choice([0, 1, 7, 7]) - hand.bit_count()))
    pawns = [rng.choice([*region, *wanted[held : held + 2] * 5]) for _ in roles]
    pawns = [rng.choice([city, city, pawns[0]]) for city in pawns]

    full = rng.sample(region, min(rng.randrange(3, 8), len(region)))
    cubes = bytearray(len(COLORS) * CITY_COUNT)
    for city in [*full, *rng.sample(CITIES, rng.choice([0, 8, 20]))]:
        place = COLOR_OF[city] * CITY_COUNT
        room = CUBES_PER_COLOR - sum(cubes[place : place + CITY_COUNT])
        cubes[place + city] = cubes[place + city] or min(3 if city in full else rng.randrange(1, 4), room)
    for each in members(cured) if MEDIC in roles else []:
        cubes[each * CITY_COUNT + pawns[roles.index(MEDIC)]] = 0

    cut = rng.randrange(1, len(full))
    rest = [city for city in rng.sample(CITIES, CITY_COUNT) if city not in full]
    top, turned = (full, []) if rng.random() < 0.5 else (full[:cut], full[cut:])
    turned = [*turned, *rest[: rng.choice([0, 0, 12])]]
    rest = [city for city in rest if city not in turned]
    layers = [bits(top[:cut]), bits(top[cut:]), bits(rest[:3]), bits(rest[3:-3]), bits(rest[-3:])]
    count = rng.choice([0, 0, 1, 2])
    size = 1 if count == 2 else rng.choice([2, 4])
    cards = [*[EPIDEMIC] * count, *unseen, *deck[:8]]
    cards = [*rng.sample(cards[:size], size), *cards[size:]]
    return replace(
        dealt(0, 6, "tight"),
        roles=tuple(roles),
        active=0,
        pawns=tuple(pawns),
        hands=tuple(hands),
        stored=stored,
        player_deck=bytes(cards),
        player_discard=discard | bits(deck[8:]),
        piles=(len(cards) - size, size),
        cubes=bytes(cubes),
        supply=tuple(CUBES_PER_COLOR - sum(cubes[each * CITY_COUNT :][:CITY_COUNT]) for each in COLORS),
        cured=cured,
        stations=bits(
            rng.sample([*region, *pawns], rng.choice([1, 2])) + rng.sample(CITIES, rng.choice([0, 4]))
        ),
        outbreaks=rng.choice([2, 6, 7, 7]),
        epidemics=min(rng.choice([0, 3, 4, 5]), 6 - count),
        infection_deck=bytes([*top, *rest]),
        infection_discard=bytes(turned),
        knowledge=(Knowledge(tuple(filter(None, layers))),) * (len(roles) + 1),
        open_hands=True,
        actions_left=actions,
    )
