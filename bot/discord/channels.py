"""Finds the games whose channels are gone or locked, where the gateway has not said so.

It reports the deletion of a forum or channel, and not of the archived threads that go with it. Nor does it
report what was deleted while the bot was down.
"""

import asyncio
from collections.abc import Iterable

import discord

from bot.discord.failures import UNDELIVERED, UNKNOWN_CHANNEL
from bot.runtime.servers import Servers

PAUSE = 0.25
"""Between two requests, which must leave Discord's rate limit to the games."""


async def look_for(client: discord.Client, servers: Servers, channels: Iterable[int]) -> None:
    pause = 0.0
    for channel in channels:
        try:
            if (found := client.get_channel(channel)) is None:
                await asyncio.sleep(pause)
                pause = PAUSE
                found = await client.fetch_channel(channel)
        except UNDELIVERED as error:
            if isinstance(error, discord.HTTPException) and error.code == UNKNOWN_CHANNEL:
                await servers.channel_deleted(channel)
        else:
            if isinstance(found, discord.Thread):
                await servers.thread_seen(channel, found.locked)
