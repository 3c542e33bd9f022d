"""Answering one interaction: within three seconds, once, and to the right audience."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import TypeVar

import aiohttp
import discord

from bot.chat.page import Page, to_edit, to_send

T = TypeVar("T")
DEFER_AFTER = 1.5
UNDELIVERED = (discord.DiscordException, aiohttp.ClientError, OSError)
"""What a call to Discord may raise."""


async def _twice(attempt: Callable[[], Awaitable[T]]) -> T:
    """discord.py repeats a request after a server error, but not after a broken connection."""
    try:
        return await attempt()
    except (aiohttp.ClientError, OSError):
        return await attempt()


class Answer:
    def __init__(self, interaction: discord.Interaction) -> None:
        self._interaction = interaction
        self._turns = asyncio.Lock()
        self._placeholder = False
        message = interaction.message
        self.on_menu = message is not None and message.flags.ephemeral
        """The control stands on a message that only this person sees, and that the answer may replace."""

    @property
    def given(self) -> bool:
        return self._interaction.response.is_done() and not self._placeholder

    async def guard_the_deadline(self) -> None:
        await asyncio.sleep(DEFER_AFTER)
        with suppress(*UNDELIVERED):
            await asyncio.shield(self.acknowledge())

    async def acknowledge(self) -> None:
        """Say nothing yet. A command shows "thinking", privately, since its outcome may be a refusal."""
        async with self._turns:
            if not self._interaction.response.is_done():
                await _twice(lambda: self._interaction.response.defer(ephemeral=True))
                self._placeholder = self._interaction.message is None

    async def open_form(self, form: discord.ui.Modal) -> None:
        async with self._turns:
            if not self._interaction.response.is_done():
                await self._interaction.response.send_modal(form)
                return
        await self.add(Page("The bot was too slow to open the form. Please try again."))

    async def show(self, page: Page) -> None:
        """In place of the menu that was used, if there is one."""
        if not self.on_menu or page.public:
            await self.add(page)
            return
        arguments, response = await to_edit(page), self._interaction.response
        async with self._turns:
            if response.is_done():
                await self._interaction.edit_original_response(**arguments)
            else:
                await _twice(lambda: response.edit_message(**arguments))

    async def add(self, page: Page) -> int | None:
        """As a message of its own. Returns its id."""
        interaction, arguments = self._interaction, await to_send(page)
        async with self._turns:
            if not interaction.response.is_done():
                send = interaction.response.send_message
                return (await _twice(lambda: send(**arguments, ephemeral=not page.public))).message_id
            if self._placeholder:
                self._placeholder = False
                if not page.public:
                    arguments["attachments"] = arguments.pop("files", [])
                    return (await interaction.edit_original_response(**arguments)).id
                await interaction.edit_original_response(content="Done.")
            message: discord.WebhookMessage = await interaction.followup.send(
                **arguments, ephemeral=not page.public, wait=True
            )
            return message.id
