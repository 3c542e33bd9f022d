"""Background work: starting it, waking it and ending it."""

import asyncio
from collections.abc import Callable, Coroutine, Iterable
from typing import Any, TypeAlias

Sleep: TypeAlias = Callable[[float], Coroutine[Any, Any, None]]


async def cancel_all(tasks: Iterable[asyncio.Task[Any]]) -> None:
    """Returns once they have ended."""
    if canceled := [task for task in tasks if task.cancel()]:
        await asyncio.wait(canceled)


class Chore:
    """Work that runs once at a time, and never after it is closed."""

    def __init__(self, work: Callable[[], Coroutine[Any, Any, None]]) -> None:
        self._work, self._closed = work, False
        self._task: asyncio.Task[None] | None = None

    def start(self) -> None:
        if not self._closed and (self._task is None or self._task.done()):
            self._task = asyncio.create_task(self._work())

    async def close(self) -> None:
        self._closed = True
        await cancel_all([self._task] if self._task else [])


class Alarm:
    """Cuts a sleep short. If it has rung since `rung` was last cleared, no sleep begins."""

    def __init__(self, sleep: Sleep = asyncio.sleep) -> None:
        self._sleep, self.rung = sleep, False
        self.nap: asyncio.Task[None] | None = None

    def ring(self) -> None:
        self.rung = True
        if self.nap:
            self.nap.cancel()

    async def sleep(self, seconds: float) -> None:
        if not self.rung:
            self.nap = asyncio.create_task(self._sleep(seconds))
            try:
                await asyncio.wait([self.nap])
            finally:
                self.nap.cancel()
                self.nap = None
