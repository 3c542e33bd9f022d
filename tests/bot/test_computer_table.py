"""The computers' own game on a deal."""

import asyncio
from contextlib import closing
from functools import partial

from bot.runtime.worker import Worker
from engine.advisor.player.all_seats import play_on
from engine.deal import intensified
from tests.positions import c, player, position


async def test_a_spare_thought_waits_for_all_that_somebody_is_waiting_for():
    done = []

    async def think(run, *names):
        for name in names:
            done.append(await run(partial(str, name)))

    with closing(Worker()) as worker:
        await asyncio.gather(think(worker.run, "seat", "hint"), think(worker.run_when_idle, "spare"))
    assert done == ["seat", "hint", "spare"]


def test_the_computers_get_the_deals_own_shuffle():
    turned = ["Lima", "Paris", "Cairo", "Tokyo", "Essen"]
    start = position(
        player("Scientist"), player("Medic"), draws=["Epidemic"], bottom=["Osaka"], infection_discard=turned
    )
    state, turn = start, 1
    while turn == 1:
        state, turn = play_on(state, turn, "key")
    order = intensified(map(c, [*turned, "Osaka"]), "key", 1)
    assert (turn, tuple(state.infection_discard + state.infection_deck[:4])) == (2, order)
