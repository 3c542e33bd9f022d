"""Counts the seconds in which this process is awake. The system clock has no part in it."""

import asyncio
import sys
import time
from collections.abc import Callable
from contextvars import Context, copy_context

BEAT_SECONDS = 0.25
ASLEEP_AFTER = 1.0
"""Seconds without a beat. The process was stopped, or too stuck to answer anybody."""


def real_time() -> float:
    """Seconds that go on while the machine sleeps, and that nobody can set."""
    if sys.platform == "win32":
        return time.perf_counter()
    return time.clock_gettime(getattr(time, "CLOCK_BOOTTIME", time.CLOCK_MONOTONIC))


class Stopwatch:
    """The monotonic clock, without the stretches in which a beat on the event loop failed to come.

    simcord gives the bot's context a virtual monotonic clock, which may jump days. A jump is not sleep, and
    beats on that clock would make it crawl. So the time is read inside that context, and beats outside it.
    """

    def __init__(self, on_waking: Callable[[float], None]) -> None:
        """`on_waking` is told how many seconds each sleep took."""
        self._on_waking, self._loop = on_waking, asyncio.get_running_loop()
        self._inside = copy_context()
        self._lost = 0.0
        self._last = self._look()
        self._beat()

    def _look(self) -> tuple[float, float, float]:
        return self._inside.run(time.monotonic), Context().run(time.monotonic), real_time()

    def read(self) -> float:
        # Deadlines may be served before the first beat after a sleep, so every reading looks for one.
        before, self._last = self._last, self._look()
        counted, between_beats, real = (now - then for now, then in zip(self._last, before, strict=True))
        if between_beats > ASLEEP_AFTER:
            self._lost += min(counted, between_beats)
        if counted and real > ASLEEP_AFTER:
            self._loop.call_soon(self._on_waking, real, context=self._inside.copy())
        return self._last[0] - self._lost

    def _beat(self) -> None:
        self.read()
        self._timer = Context().run(self._loop.call_later, BEAT_SECONDS, self._beat)

    def close(self) -> None:
        self._timer.cancel()
