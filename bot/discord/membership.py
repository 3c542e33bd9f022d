"""Who is still in a server. Without a privileged intent Discord does not announce it, so the bot asks."""

import asyncio
import logging
from collections.abc import Iterable
from contextlib import suppress

import discord

from bot.discord.failures import UNDELIVERED
from bot.host.change import Change
from bot.host.player import User
from bot.runtime.tasks import Chore
from bot.service import Service
from engine.refusal import Refusal

log = logging.getLogger(__name__)
PATIENCE = 3
PAUSE = 1
"""Seconds between two tables' lookups, which must leave Discord's rate limit to the games."""
_NOT_THERE = (10007, 10013)
"""Unknown member, and unknown user."""


async def look_up(guild: discord.Guild | None, users: Iterable[User]) -> dict[User, bool]:
    """Whether each is in the server. Those of whom Discord does not say it in time are left out."""
    found: dict[User, bool] = {}
    if guild is None:
        return found

    async def ask(user: User) -> None:
        try:
            await guild.fetch_member(user)
            found[user] = True
        except UNDELIVERED as error:
            if isinstance(error, discord.HTTPException) and error.code in _NOT_THERE:
                found[user] = False

    with suppress(TimeoutError):
        async with asyncio.timeout(PATIENCE):
            await asyncio.gather(*map(ask, users))
    return found


class DepartureWatch:
    """When a game has to remind somebody, it finds out whether its people are still there."""

    def __init__(self, client: discord.Client, service: Service) -> None:
        self._client, self._service = client, service
        self._games: dict[int, None] = {}
        self._chore = Chore(self._run)
        service.listeners.append(self._on_change)

    def _on_change(self, change: Change) -> None:
        table = change.table
        if any(wait.reminders and wait.call == table.changes for wait in table.waits):
            self._games[table.id] = None
            self._chore.start()

    async def _run(self) -> None:
        while self._games:
            del self._games[game := next(iter(self._games))]
            try:
                with suppress(Refusal):
                    table = await self._service.load(game)
                    found = await look_up(self._client.get_guild(table.guild), table.known)
                    await self._service.report_departures(table, found)
            except Exception:
                log.exception("game %s: its people could not be looked up", game)
            if self._games:
                await asyncio.sleep(PAUSE)

    async def close(self) -> None:
        await self._chore.close()
