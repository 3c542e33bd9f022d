"""The table message of two games that differ only in hidden cards."""

from random import Random

import pytest

from bot.host import requests
from engine import moves
from engine.pieces import CARD_NAMES, EVENTS, Role
from engine.world import CITIES, CITY_NAMES, COLOR_OF, NEIGHBORS
from tests.bot.features.table import ANA, as_sent, opened
from tests.positions import c, player, position

ROLES = list(Role)


async def tables(file, state, road):
    """With each count of actions left: words, controls in their order, alt text and picture."""
    shown = []
    async with opened(file) as game:
        await game.begin_at(state)
        for step in (*road, None):
            page = await game.table_page()
            shown.append((await as_sent(page), await page.file.make()))
            if step is not None:
                await game.submit(ANA, requests.Play((moves.Drive(0, step),)))
    return shown


@pytest.mark.parametrize("seed", range(len(ROLES)))
async def test_the_table_is_the_same_whatever_is_hidden(tmp_path, seed):
    rng = Random(seed)
    road = [c("Atlanta")]
    while len(road) < 5:
        road.append(rng.choice(sorted(NEIGHBORS[road[-1]])))
    roles = [ROLES[(seed + seat) % len(ROLES)] for seat in range(3)]
    places = ["Atlanta", CITY_NAMES[road[1]], CITY_NAMES[road[3]]]
    cubes = {city: rng.randint(1, 3) for city in rng.sample(CITY_NAMES, 8)}
    # Cards that allow a cure, building, sharing and flights on this road, and cards that allow none of it.
    useful = list(dict.fromkeys([*road, *(city for city in CITIES if COLOR_OF[city] == COLOR_OF[road[0]])]))[
        :9
    ]
    idle = rng.sample([city for city in CITIES if city not in useful], 11)
    seen = []
    for number, held in enumerate(([*useful[:6], EVENTS[seed % 5], *useful[6:], EVENTS[seed % 5 - 1]], idle)):
        hands = [[CARD_NAMES[card] for card in hand] for hand in (held[:7], held[7:9], held[9:])]
        draws = [CARD_NAMES[card] for card in EVENTS if card not in held]
        state = position(*map(player, roles, places, hands), draws=draws, cubes=cubes, open_hands=False)
        seen.append(await tables(tmp_path / f"{number}.db", state, road[1:]))
    assert seen[0] == seen[1]
    assert len({picture for _, picture in seen[0]}) == len(road)
