"""The process in which the computer thinks and replays are drawn, so that neither delays a game."""

import asyncio
import logging
import multiprocessing
import os
import signal
import threading
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import TypeVar

from bot.runtime.fair_lock import FairLock
from engine.advisor.player import core
from engine.language import speaking, spoken

log = logging.getLogger(__name__)
T = TypeVar("T")
TIME_LIMITS = (20, 60)
"""Seconds for a thought, and for its repeat by a new process. The longest take a few."""
COMPILING_LIMITS = (900,)
"""Seconds for compiling the computer player, which a small, busy machine needs minutes for."""
STUCK_FOR = 180
"""Seconds for which failures count as the present state. Whatever is still owed is tried again sooner."""


class WorkerFailed(Exception):
    """Two processes in a row have died or hung over one thought."""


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


def _think(thought: Callable[[], T], language: str) -> T:
    with speaking(language):
        return thought()


class Worker:
    """Starts at the first thought, so that a bot does not pay for it before."""

    def __init__(self) -> None:
        self._pool: ProcessPoolExecutor | None = None
        self._thoughts = 0
        self._idle = asyncio.Event()
        self._spare_time, self._turns = asyncio.Lock(), FairLock()
        self._failures, self._failed_at = 0, 0.0
        """Of thoughts in a row."""
        self._checked, self._checking = False, asyncio.Lock()
        self._compiler: asyncio.Task[None] | None = None

    @property
    def stuck(self) -> bool:
        return self._failures > 1 and time.monotonic() < self._failed_at + STUCK_FOR

    async def is_compiling(self) -> bool:
        """Whether thoughts must wait for the computer player to be compiled. The first call begins that."""
        async with self._checking:
            if not self._checked and not await self._insist(core.is_compiled, TIME_LIMITS):
                self._compiler = asyncio.create_task(self._compile())
            self._checked = True
        return self._compiler is not None

    async def _compile(self) -> None:
        log.info("Compiling the computer player, once for this release and machine")
        try:
            await self._insist(core.load, COMPILING_LIMITS)
        except Exception:
            log.exception("The computer player could not be compiled")
            self._checked = False
        finally:
            self._compiler = None
            self._end_process()  # The next one is without the compiler's memory.

    async def run_when_idle(self, thought: Callable[[], T]) -> T:
        """For a thought that holds up no game. Such thoughts take turns."""
        async with self._spare_time:
            while self._thoughts:
                await self._idle.wait()
            return await self.run(thought)

    async def run(self, thought: Callable[[], T], guild: int = 0) -> T:
        """Servers take turns. The thoughts that name none count as one more server's."""
        self._thoughts += 1
        self._idle.clear()
        try:
            async with self._turns.of(guild):
                if await self.is_compiling() and self._compiler:
                    await asyncio.wait([self._compiler])
                return await self._insist(thought, TIME_LIMITS)
        finally:
            self._thoughts -= 1
            if not self._thoughts:
                self._idle.set()

    async def _insist(self, thought: Callable[[], T], limits: tuple[int, ...]) -> T:
        for seconds in limits:
            self._pool = self._pool or ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _prepare)
            try:
                async with asyncio.timeout(seconds):
                    result = await asyncio.get_running_loop().run_in_executor(
                        self._pool, _think, thought, spoken()
                    )
            except BrokenProcessPool:
                log.warning("The worker process died, and is replaced")
            except TimeoutError:
                log.warning("The worker process gave no answer in %s s, and is replaced", seconds)
            else:
                self._failures = 0
                return result
            self._end_process()
        self._failures, self._failed_at = self._failures + 1, time.monotonic()
        raise WorkerFailed

    def close(self) -> None:
        if self._compiler:
            self._compiler.cancel()
        self._end_process()

    def _end_process(self) -> None:
        if self._pool:
            # The pool has no public way to end a process that hangs, and would wait for it at exit.
            for process in list(self._pool._processes.values()):
                process.kill()
            self._pool.shutdown(wait=False, cancel_futures=True)
            self._pool = None
