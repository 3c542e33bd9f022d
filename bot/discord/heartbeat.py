"""Whether the bot can hear people. A connection may die in silence, a minute before discord.py notices.

discord.py has no public way to send a heartbeat, or to ask when Discord last spoke.
"""

import asyncio
import logging
from contextlib import suppress
from time import perf_counter

import discord
from discord.gateway import KeepAliveHandler

from bot.discord.failures import UNDELIVERED

log = logging.getLogger(__name__)
PATIENCE = 5
PAUSE = 1
"""Seconds between two heartbeats. A connection may carry 120 commands a minute."""
_POLL = 0.02
_RESUMABLE = 4000


class Heartbeat:
    def __init__(self, client: discord.AutoShardedClient) -> None:
        self._client = client
        self._hearts: dict[int, KeepAliveHandler] = {}
        self._asked_at = 0.0

    def connected(self, shard: int) -> None:
        # simcord's connections have no heartbeat, and cannot die.
        if heart := getattr(self._client._get_websocket(shard_id=shard), "_keep_alive", None):
            self._hearts[shard] = heart

    def disconnected(self, shard: int) -> float:
        """For how many seconds its connection may have been dead."""
        heart = self._hearts.pop(shard, None)
        return perf_counter() - heart._last_recv if heart else 0

    async def confirm(self) -> bool:
        """True once all that Discord has sent so far has arrived. A shard that is silent connects anew."""
        if not self._hearts:
            return True
        await asyncio.sleep(self._asked_at + PAUSE - perf_counter())
        silent, self._asked_at = list(self._hearts.values()), perf_counter()
        for heart in silent:
            with suppress(*UNDELIVERED):
                await heart.ws.send_heartbeat(heart.beat())
        # Counted, since a stall of the bot is no silence of Discord's.
        for _ in range(round(PATIENCE / _POLL)):
            await asyncio.sleep(_POLL)
            if not (silent := [heart for heart in silent if heart._last_ack < self._asked_at]):
                return True
        for heart in silent:
            if heart in self._hearts.values():
                log.warning("Shard %s has gone silent, and connects anew", heart.shard_id)
                await heart.ws.close(_RESUMABLE)
        return False
