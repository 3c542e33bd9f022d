"""Who goes first in the worker."""

import asyncio
from contextlib import closing
from functools import partial

from bot.runtime.worker import Worker


async def test_spare_work_takes_turns_and_a_computers_turn_waits_for_one_piece_at_most():
    done, begun = [], asyncio.Event()

    async def think(run, name, pieces):
        for _ in range(pieces):
            begun.set()
            done.append(await run(partial(str, name)))

    with closing(Worker()) as worker:
        spare = [asyncio.create_task(think(worker.run_when_idle, name, 2)) for name in ("review", "deal")]
        await begun.wait()
        await asyncio.gather(think(worker.run, "turn", 2), *spare)
    assert done == ["review", "turn", "turn", "deal", "review", "deal"]
