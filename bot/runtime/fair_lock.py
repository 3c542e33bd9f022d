"""A lock at which servers take turns, however much one of them asks for."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from weakref import WeakValueDictionary


class FairLock:
    def __init__(self) -> None:
        self._lock = asyncio.Lock()
        self._servers = WeakValueDictionary[int, asyncio.Lock]()

    @asynccontextmanager
    async def of(self, guild: int) -> AsyncIterator[None]:
        """Each other server has one turn at most before this one's next."""
        async with self._servers.setdefault(guild, asyncio.Lock()), self._lock:
            yield
