"""Finds the games whose channels are gone, where the gateway has not said so.

It reports the deletion of a forum or channel, and not of the archived threads that go with it. Nor does it
report what was deleted while the bot was down.
"""

import asyncio
from collections.abc import Iterable

import discord

from bot.chat.failures import UNDELIVERED, UNKNOWN_CHANNEL
from bot.runtime.servers import Servers

PAUSE = 0.25
"""Between two requests, which must leave Discord's rate limit to the games."""


async def look_for(client: discord.Client, servers: Servers, channels: Iterable[int]) -> None:
    for number, channel in enumerate([each for each in channels if client.get_channel(each) is None]):
        await asyncio.sleep(PAUSE if number else 0)
        try:
            await client.fetch_channel(channel)
        except UNDELIVERED as error:
            if isinstance(error, discord.HTTPException) and error.code == UNKNOWN_CHANNEL:
                await servers.channel_deleted(channel)
