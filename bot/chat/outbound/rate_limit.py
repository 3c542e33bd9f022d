"""Keeps under Discord's 50 requests a second.

discord.py learns of that limit only by breaking it, and 10,000 refusals in ten minutes get an address banned.
"""

import asyncio
from time import perf_counter

MOST_A_SECOND = 45
BURST = 5
"""Small, because two large bursts that are sent a second apart may arrive together."""


class RateLimit:
    def __init__(self) -> None:
        self._next = 0.0

    async def wait(self) -> None:
        """Returns when one more request may be made."""
        # simcord's virtual clock stands still between taps, and a wait for a lock would stop it altogether.
        # So this reads the real clock, and books its moment before it sleeps.
        now = perf_counter()
        moment = max(self._next, now - (BURST - 1) / MOST_A_SECOND)
        self._next = moment + 1 / MOST_A_SECOND
        if moment > now:
            await asyncio.sleep(moment - now)
