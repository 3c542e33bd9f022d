"""Keeps under Discord's 50 requests a second.

discord.py learns of that limit only by breaking it, and 10,000 refusals in ten minutes get an address banned.
"""

import asyncio
from collections import deque

MOST_A_SECOND = 45


class Pace:
    def __init__(self) -> None:
        self._latest: deque[float] = deque(maxlen=MOST_A_SECOND)

    async def wait(self) -> None:
        """Returns when one more request may be made."""
        now = asyncio.get_running_loop().time()
        # The moment is booked before sleeping: a wait for a lock would stop the demo's virtual clock.
        moment = max(now, self._latest[0] + 1) if len(self._latest) == MOST_A_SECOND else now
        self._latest.append(moment)
        if moment > now:
            await asyncio.sleep(moment - now)
