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
        self._lost = 0.0
        """The time that stalls of the event loop have cost. It puts off every booking alike."""

    def _now(self) -> float:
        return perf_counter() - self._lost

    async def wait(self) -> None:
        """Returns when one more request may be made."""
        # simcord's virtual clock stands still between taps, and a wait for a lock would stop it altogether.
        # So this reads the real clock, and books its moment before it sleeps.
        leeway, lost = (BURST - 1) / MOST_A_SECOND, None
        moment = max(self._next, self._now() - leeway)
        self._next = moment + 1 / MOST_A_SECOND
        while lost != self._lost and moment > self._now():
            lost = self._lost
            await asyncio.sleep(moment - self._now())
        # Or all that fell due during a stall would go at once.
        self._lost += max(self._now() - leeway - moment, 0)
