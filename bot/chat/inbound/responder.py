"""Answering one interaction: within three seconds, once, and to the right audience."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from datetime import timedelta
from typing import Any, TypeVar

import discord

from bot.chat.failures import ALREADY_ANSWERED, BROKEN, UNDELIVERED
from bot.chat.page import Page, rewind, to_edit, to_send

T = TypeVar("T")
DEFER_AFTER = 1.5
LATE = timedelta(seconds=2)


async def _twice(request: Callable[..., Awaitable[T]], **arguments: Any) -> T:
    """discord.py repeats a request after a server error, but not after a broken connection."""
    try:
        return await request(**arguments)
    except BROKEN:
        return await request(**rewind(arguments))


class Responder:
    def __init__(self, interaction: discord.Interaction) -> None:
        self._interaction = interaction
        self._turns = asyncio.Lock()
        self._acknowledged = self._placeholder = False
        message = interaction.message
        self.on_menu = message is not None and message.flags.ephemeral
        """The control stands on a message that only this person sees, and that the answer may replace."""

    @property
    def given(self) -> bool:
        return self._acknowledged and not self._placeholder

    async def guard_the_deadline(self) -> None:
        await asyncio.sleep(DEFER_AFTER)
        with suppress(*UNDELIVERED):
            await asyncio.shield(self.acknowledge())

    async def acknowledge(self) -> None:
        """Say nothing yet. A command shows "thinking", privately, since its outcome may be a refusal."""
        async with self._turns:
            if not self._acknowledged:
                await self._respond(self._interaction.response.defer, ephemeral=True)
                self._placeholder = self._interaction.message is None

    async def check_in_time(self) -> None:
        """Raises if the person has been told that it failed. They will ask again, so it must not count."""
        # Discord has the last word, since this machine's clock may be wrong.
        if discord.utils.utcnow() - self._interaction.created_at > LATE:
            async with self._turns:
                if not self._acknowledged:
                    await _twice(self._interaction.response.defer, ephemeral=True)
                    self._acknowledged, self._placeholder = True, self._interaction.message is None

    async def open_form(self, form: discord.ui.Modal) -> None:
        async with self._turns:
            if not self._acknowledged:
                await self._respond(lambda: self._interaction.response.send_modal(form))
                return
        await self.add(Page("The bot was too slow to open the form. Please try again."))

    async def show(self, page: Page) -> None:
        """In place of the menu that was used, if there is one."""
        if not self.on_menu or page.public:
            await self.add(page)
            return
        arguments = await to_edit(page)
        async with self._turns:
            if self._acknowledged:
                await _twice(self._interaction.edit_original_response, **arguments)
            else:
                await self._respond(self._interaction.response.edit_message, **arguments)

    async def add(self, page: Page) -> int | None:
        """As a message of its own. Returns its id."""
        interaction, arguments = self._interaction, await to_send(page)
        async with self._turns:
            if not self._acknowledged:
                send = interaction.response.send_message
                receipt = await self._respond(send, **arguments, ephemeral=not page.public)
                return receipt.message_id if receipt else (await interaction.original_response()).id
            if self._placeholder:
                self._placeholder = False
                if not page.public:
                    arguments["attachments"] = arguments.pop("files", [])
                    return (await _twice(interaction.edit_original_response, **arguments)).id
                await _twice(interaction.edit_original_response, content="Done.")
            message: discord.WebhookMessage = await _twice(
                interaction.followup.send, **arguments, ephemeral=not page.public, wait=True
            )
            return message.id

    async def _respond(self, request: Callable[..., Awaitable[T]], **arguments: Any) -> T | None:
        """The first response. None if an attempt that seemed to fail had got through."""
        try:
            receipt = await _twice(request, **arguments)
        except discord.HTTPException as error:
            if error.code != ALREADY_ANSWERED:
                raise
            receipt = None
        self._acknowledged = True
        return receipt
