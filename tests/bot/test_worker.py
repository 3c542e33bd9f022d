"""Who goes first in the worker, and what follows when it hangs."""

import asyncio
import os
import signal
import time
from contextlib import closing
from functools import partial

import pytest

from bot.runtime.worker import Worker, WorkerFailed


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


async def test_servers_take_turns():
    done = []

    async def think(guild):
        done.append(await worker.run(partial(int, guild), guild))

    with closing(Worker()) as worker:
        await asyncio.gather(*map(think, (1, 1, 1, 2, 2, 3)))
    assert done == [1, 2, 3, 1, 2, 1]


@pytest.mark.skipif(not hasattr(signal, "SIGSTOP"), reason="stops the worker with a signal")
async def test_a_stopped_worker_is_replaced_and_no_thought_is_forgotten(monkeypatch, caplog):
    with closing(Worker()) as worker:
        stopped = await worker.run(os.getpid)
        os.kill(stopped, signal.SIGSTOP)
        monkeypatch.setattr("bot.runtime.worker.TIME_LIMITS", (0.2, 600))
        answers = await asyncio.gather(worker.run(os.getpid), worker.run_when_idle(os.getpid))
    assert stopped not in answers
    assert "gave no answer" in caplog.text


async def test_a_thought_without_end_fails_alone_and_the_worker_is_stuck_until_one_succeeds(monkeypatch):
    with closing(Worker()) as worker:
        with monkeypatch.context() as patch:
            patch.setattr("bot.runtime.worker.TIME_LIMITS", (0.1, 0.1))
            for stuck in (False, True):
                with pytest.raises(WorkerFailed):
                    await worker.run(partial(time.sleep, 600))
                assert worker.stuck == stuck
        assert (await worker.run(int), worker.stuck) == (0, False)
