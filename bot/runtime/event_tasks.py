"""Work that the gateway starts, and that must not outlive the database."""

import asyncio
from collections.abc import Awaitable, Callable

from bot.runtime.tasks import cancel_all


class EventTasks:
    """What a stop cuts short or turns away is found later, like anything that happens during downtime."""

    def __init__(self) -> None:
        self._tasks: set[asyncio.Task[object]] = set()
        self._closed = False

    async def run(self, work: Callable[[], Awaitable[None]]) -> None:
        if self._closed:
            return
        task = asyncio.current_task()
        assert task
        self._tasks.add(task)
        try:
            await work()
        finally:
            self._tasks.discard(task)

    async def close(self) -> None:
        self._closed = True
        await cancel_all(self._tasks)
