"""Discord's answers to what the web asks: who may see a table, and what people and channels are called."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial
from typing import TypeVar

import discord

from bot.discord import failures
from bot.discord.caller import Visit
from bot.discord.inbound.front_end import DiscordFrontEnd
from bot.host.announce import let_in
from bot.host.player import User
from bot.host.table import Table
from bot.runtime.answers import RETRY_AFTER, Answers
from bot.service import Service
from bot.ui.front_end import FrontEnd

T = TypeVar("T")
PATIENCE = 10
FRESH_FOR = 30
MOST_A_SECOND = 20
"""Requests, which must leave Discord's rate limit to the games."""


class DiscordLookups:
    """Raises TimeoutError where Discord does not say."""

    def __init__(self, client: discord.Client, service: Service) -> None:
        self._client, self._service = client, service
        self._turns = asyncio.Semaphore(MOST_A_SECOND)
        # The same person is asked about for each of their games, and for their name on each page of those.
        self._members = Answers[discord.Member | None](
            service.clock.unix_time,
            FRESH_FOR * MOST_A_SECOND,
            lambda found: FRESH_FOR if found else RETRY_AFTER,
        )
        service.sign_ins.listeners.append(self._members.forget)

    async def visit(self, user: User, table: Table) -> FrontEnd | None:
        async with asyncio.timeout(PATIENCE):
            if not (member := await self._member(table.guild, user)):
                return None
            guild = member.guild
            channel = guild.get_channel_or_thread(table.channel)  # An archived thread is not among those.
            channel = channel or await self._fetch(partial(guild.fetch_channel, table.channel))
            if not (channel and await self._sees(member, channel, table)):
                return None
        return DiscordFrontEnd(Visit(self._client, member, channel), None, self._service)

    async def name(self, guild: int, user: User) -> str | None:
        async with asyncio.timeout(PATIENCE):
            member = await self._member(guild, user)
        return member.display_name if member else None

    def place(self, place: int) -> str | None:
        return getattr(self._client.get_guild(place) or self._client.get_channel(place), "name", None)

    async def _sees(
        self, member: discord.Member, channel: discord.abc.GuildChannel | discord.Thread, table: Table
    ) -> bool:
        if not isinstance(channel, discord.Thread):
            return channel.permissions_for(member).view_channel
        if channel.parent is None or not (allowed := channel.parent.permissions_for(member)).view_channel:
            return False
        if allowed.manage_threads or not channel.is_private():
            return True
        if table.private:  # Its members follow its seats, but only once a notice has been delivered.
            return member.id in let_in(table)
        return await self._fetch(partial(channel.fetch_member, member.id)) is not None

    async def _member(self, guild: int, user: User) -> discord.Member | None:
        await self._client.wait_until_ready()
        if (server := self._client.get_guild(guild)) is None:
            return None
        if server.unavailable:
            raise TimeoutError
        return await self._members.get(user, guild, partial(self._fetch_member, server, user))

    async def _fetch_member(self, guild: discord.Guild, user: User) -> discord.Member | None:
        async with asyncio.timeout(PATIENCE):
            return await self._fetch(partial(guild.fetch_member, user))

    async def _fetch(self, request: Callable[[], Awaitable[T]]) -> T | None:
        await self._turns.acquire()
        asyncio.get_running_loop().call_later(1, self._turns.release)
        try:
            return await request()
        except failures.UNDELIVERED as error:
            if failures.will_pass(error):
                raise TimeoutError from None
            return None
