import pytest

from benchmarks.taps.games import count_words, play_turn
from benchmarks.taps.sandbox import sandbox
from engine.moves import Drive, Treat
from engine.pieces import ACTIONS
from engine.world import COLOR_OF
from tests.positions import c, player, position
from tests.simulated import dealing


async def shortest(*turn, cubes=None):
    def choose(table, _):
        return turn if table.state.actions_left == ACTIONS else ()

    state = position(player("Scientist"), player("Researcher"), player("Medic", "Lima"), cubes=cubes)
    async with sandbox() as box:
        with dealing(state):
            start = await box.begin(0, "open")
        end, way = await play_turn(box, start, choose)
    assert way.moment.table.state == end.table.state
    assert end.table.state.active == 1
    return way


async def test_a_journey_takes_one_menu_and_end_turn():
    way = await shortest(*(Drive(0, c(city)) for city in ("Washington", "New York", "London", "Essen")))
    assert (way.cost, len(way.taps)) == (3, 2)


async def test_another_order_counts_if_it_leaves_the_same_position():
    there_and_back = Drive(0, c("Chicago")), Drive(0, c("Atlanta"))
    detour = await shortest(
        *there_and_back, Treat(COLOR_OF[c("Atlanta")]), Drive(0, c("Miami")), cubes={"Atlanta": 1}
    )
    # Treat, a menu, End turn and its warning of unused actions. Step by step it would take eight.
    assert detour.cost <= 5


@pytest.mark.parametrize(
    ("text", "words"),
    [("**Turn 3 · Medic**", 3), ("-# <@12> passes <t:1800000000:R>.", 3), ("⚡ 🔵 São Paulo — 2", 3)],
)
def test_words(text, words):
    assert count_words(text) == words
