"""Keeps under Discord's 50 requests a second.

discord.py learns of that limit only by breaking it, and 10,000 refusals in ten minutes get an address banned.
"""

import asyncio

MOST_A_SECOND = 45
BURST = 5
"""Small, because two large bursts that are sent a second apart may arrive together."""


class Pace:
    def __init__(self) -> None:
        self._line = asyncio.Lock()
        self._next = 0.0

    async def wait(self) -> None:
        """Returns when one more request may be made."""
        now = asyncio.get_running_loop().time
        async with self._line:
            if (early := self._next - now()) > 0:
                await asyncio.sleep(early)
            self._next = max(self._next, now() - (BURST - 1) / MOST_A_SECOND) + 1 / MOST_A_SECOND
