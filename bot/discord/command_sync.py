"""Gives Discord the slash commands. If that fails, the bot hosts with those that Discord has."""

import asyncio
import logging
from contextlib import suppress

import discord
from discord.app_commands import CommandTree

from bot.discord import command_mentions
from bot.discord.failures import UNDELIVERED, cause, will_pass
from bot.host.options import HOUR
from bot.runtime.tasks import Chore

log = logging.getLogger(__name__)
PATIENCE = 15
FIRST_PAUSE = 5
MOST_REFUSALS = 32
"""They take about a day, in which the operator may remove the cause."""
_ENTRY_POINT = 50240


class CommandSync:
    def __init__(self, tree: CommandTree) -> None:
        self._tree = tree
        self._refusals = 0
        self._chore = Chore(self._insist)

    async def start(self) -> None:
        if not await self._attempt():
            self._chore.start()

    async def close(self) -> None:
        await self._chore.close()

    async def _insist(self) -> None:
        with suppress(*UNDELIVERED):
            async with asyncio.timeout(PATIENCE):
                command_mentions.learn(await self._tree.fetch_commands())
        pause: float = FIRST_PAUSE
        while self._refusals < MOST_REFUSALS:
            await asyncio.sleep(pause)
            if await self._attempt():
                log.info("The slash commands are now synced")
                return
            pause = min(2 * pause, HOUR)
        log.error("Discord keeps refusing the slash commands. The next try is at the next start")

    async def _attempt(self) -> bool:
        try:
            async with asyncio.timeout(PATIENCE):
                command_mentions.learn(await self._tree.sync())
        except UNDELIVERED as error:
            self._refusals += not will_pass(error)
            text = "The slash commands could not be synced (%s). The bot hosts with those that Discord has"
            if isinstance(error, discord.HTTPException) and error.code == _ENTRY_POINT:
                text += ". Turn Activities off in the developer portal, and delete their Entry Point command"
            log.warning(text, cause(error))
            return False
        return True
