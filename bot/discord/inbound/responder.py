"""Answering one interaction: within three seconds, once, and to the right audience."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from datetime import datetime, timedelta
from functools import partial
from typing import Any, Literal, NamedTuple, TypeVar

import discord

from bot.discord.failures import ALREADY_ANSWERED, BROKEN, UNDELIVERED
from bot.discord.forms import as_modal
from bot.discord.messages import rewind, to_edit, to_send
from bot.discord.uploads import or_in_words
from bot.ui.page import Form, Page
from engine.language import _

T = TypeVar("T")
DEFER_AFTER = 1.5
LATE = timedelta(seconds=2)


async def _twice(request: Callable[..., Awaitable[T]], **arguments: Any) -> T:
    """discord.py repeats a request after a server error, but not after a broken connection."""
    try:
        return await request(**arguments)
    except BROKEN:
        return await request(**rewind(arguments))


class PrivateMessage(NamedTuple):
    id: int | None
    answered: datetime
    edit: Callable[..., Awaitable[object]]
    delete: Callable[[], Awaitable[None]]

    async def write(self, page: Page) -> None:
        await _twice(self.edit, **await to_edit(page))


class Responder:
    def __init__(self, interaction: discord.Interaction) -> None:
        self._interaction = interaction
        self._turns = asyncio.Lock()
        self._acknowledged = False
        self._answered_before = False
        """By an attempt that seemed to fail, or for an earlier delivery, perhaps with a public message."""
        self._placeholder: Literal["private", "public"] | None = None
        """The "thinking" message that has yet to be filled in."""
        self.private: PrivateMessage | None = None
        """The first page that it has shown to them alone."""
        message = interaction.message
        self.on_menu = message is not None and message.flags.ephemeral
        """The control stands on a message that only this person sees, and that the answer may replace."""

    @property
    def given(self) -> bool:
        return self._acknowledged and not self._placeholder

    async def guard_the_deadline(self) -> None:
        await asyncio.sleep(DEFER_AFTER)
        await asyncio.shield(self._try_to_acknowledge())

    async def _try_to_acknowledge(self) -> None:
        with suppress(*UNDELIVERED):  # The answer meets the same failure, and reports it.
            await self.acknowledge()

    async def acknowledge(self, *, public: bool = False) -> None:
        """Say nothing yet. A command shows "thinking"; by default privately, since it may be refused."""
        async with self._turns:
            if not self._acknowledged:
                await self._respond(self._interaction.response.defer, ephemeral=not public)
                self._note_deferral(public)
                if self._placeholder and self._answered_before:
                    flags = (await self._interaction.original_response()).flags
                    self._placeholder = (
                        ("private" if flags.ephemeral else "public") if flags.loading else None
                    )

    def _note_deferral(self, public: bool) -> None:
        self._acknowledged = True
        if self._interaction.message is None:
            self._placeholder = "public" if public else "private"

    async def check_in_time(self) -> None:
        """Raises if the person has been told that it failed. They will ask again, so it must not count."""
        # Discord has the last word, since this machine's clock may be wrong.
        if discord.utils.utcnow() - self._interaction.created_at > LATE:
            async with self._turns:
                if not self._acknowledged:
                    await _twice(self._interaction.response.defer, ephemeral=True)
                    self._note_deferral(public=False)

    async def open_form(self, form: Form) -> None:
        async with self._turns:
            if not self._acknowledged:
                await self._respond(lambda: self._interaction.response.send_modal(as_modal(form)))
                return
        await self.add(Page(_("The bot was too slow to open the form. Please try again.")))

    async def show(self, page: Page) -> None:
        """In place of the menu that was used, if there is one."""
        if not self.on_menu or page.public:
            message = await self.add(page)
            if message and page.on_posted:
                await page.on_posted(message)
            return
        if page.file:
            await self.acknowledge()
        await or_in_words(self._replace_menu, page)
        self._note(page, self._interaction.message.id if self._interaction.message else None)

    async def _replace_menu(self, page: Page) -> None:
        arguments = await to_edit(page)
        async with self._turns:
            if self._acknowledged:
                await _twice(self._interaction.edit_original_response, **arguments)
            else:
                await self._respond(self._interaction.response.edit_message, **arguments)

    def _note(self, page: Page, message: int | None) -> None:
        here = self._interaction
        if not (page.public or self.private):
            self.private = PrivateMessage(
                message, here.created_at, here.edit_original_response, here.delete_original_response
            )

    async def amend(self, page: Page) -> None:
        """In place of the page that was shown."""
        if self.private:
            await or_in_words(self.private.write, page)

    async def add(self, page: Page) -> int | None:
        """As a message of its own. Returns its id."""
        if page.file:  # An upload may take longer than Discord waits for a first response.
            await self.acknowledge(public=page.public and not page.ping)
        return await or_in_words(self._add, page)

    async def _add(self, page: Page) -> int | None:
        interaction, arguments = self._interaction, await to_send(page)
        async with self._turns:
            if not self._acknowledged:
                send = interaction.response.send_message
                receipt = await self._respond(send, **arguments, ephemeral=not page.public)
                if receipt:
                    self._note(page, receipt.message_id)
                    return receipt.message_id
                original = await interaction.original_response()
                if original.flags.ephemeral:
                    self._note(page, original.id)
                return original.id
            if self._placeholder:
                # Filling it in pings nobody, and cannot change who sees it.
                if self._placeholder == ("public" if page.public else "private") and not page.ping:
                    arguments["attachments"] = arguments.pop("files", [])
                    filled = await _twice(interaction.edit_original_response, **arguments)
                    self._placeholder = None
                    self._note(page, filled.id)
                    return filled.id
                await _twice(interaction.edit_original_response, content=_("Done."))
                self._placeholder = None
            message: discord.WebhookMessage = await _twice(
                interaction.followup.send, **arguments, ephemeral=not page.public, wait=True
            )
            if not (page.public or self.private):
                hook = interaction.followup  # The message's own methods would keep it in memory.
                edit, delete = (
                    partial(hook.edit_message, message.id),
                    partial(hook.delete_message, message.id),
                )
                self.private = PrivateMessage(message.id, interaction.created_at, edit, delete)
            return message.id

    async def _respond(self, request: Callable[..., Awaitable[T]], **arguments: Any) -> T | None:
        """The first response. None if an attempt that seemed to fail had got through."""
        try:
            receipt = await _twice(request, **arguments)
        except discord.HTTPException as error:
            if error.code != ALREADY_ANSWERED:
                raise
            receipt, self._answered_before = None, True
        self._acknowledged = True
        return receipt
