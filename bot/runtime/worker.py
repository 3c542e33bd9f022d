"""The process in which the computer thinks and replays are drawn, so that neither delays a game."""

import asyncio
import logging
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import TypeVar

log = logging.getLogger(__name__)
T = TypeVar("T")


def _prepare() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the bot's to handle.
    if hasattr(os, "nice"):
        os.nice(5)
    threading.Thread(target=_die_with_parent, daemon=True).start()


def _die_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent
    parent.join()
    os._exit(0)


class Worker:
    """Starts at the first thought, so that a bot does not pay for it before."""

    def __init__(self) -> None:
        self._pool: ProcessPoolExecutor | None = None
        self._thoughts = 0
        self._idle = asyncio.Event()
        self._spare_time = asyncio.Lock()

    async def run_when_idle(self, thought: Callable[[], T]) -> T:
        """For a thought that holds up no game. Such thoughts take turns."""
        async with self._spare_time:
            while self._thoughts:
                await self._idle.wait()
            return await self.run(thought)

    async def run(self, thought: Callable[[], T]) -> T:
        self._thoughts += 1
        self._idle.clear()
        try:
            return await self._attempt(thought)
        except BrokenProcessPool:
            log.warning("The worker process died; a new one repeats the thought")
            return await self._attempt(thought)
        finally:
            self._thoughts -= 1
            if not self._thoughts:
                self._idle.set()

    async def _attempt(self, thought: Callable[[], T]) -> T:
        pool = self._pool = self._pool or ProcessPoolExecutor(
            1, multiprocessing.get_context("spawn"), _prepare
        )
        try:
            return await asyncio.get_running_loop().run_in_executor(pool, thought)
        except BrokenProcessPool:
            if self._pool is pool:
                self.close()
            raise

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown(wait=False, cancel_futures=True)
            self._pool = None
