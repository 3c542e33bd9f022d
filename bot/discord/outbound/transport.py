"""Sends, edits and deletes messages in channels that need not be cached.

What is written with an interaction's token does not count against the bot's rate limit, so a recent
interaction's is used where it will do.
"""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta
from functools import partial
from typing import Any, TypeVar

import discord

from bot.discord.failures import (
    NOT_EDITABLE,
    THREAD_ARCHIVED,
    THREAD_LOCKED,
    TOO_MANY_EDITS,
    UNDELIVERED,
    UNKNOWN_MESSAGE,
    UPLOADS_RESTRICTED,
    will_pass,
)
from bot.discord.messages import rewind, to_edit, to_send
from bot.discord.uploads import in_words
from bot.host.options import HOUR
from bot.host.player import User
from bot.store.outbox import Posted
from bot.ui.page import Page

T = TypeVar("T")
TOKEN_LIFE = timedelta(minutes=14)
MOST_TOKENS = 1000
PATIENCE = 60
"""Seconds for one request. discord.py would sit out a rate limit of hours, and nobody else be called."""
_NO_MESSAGE = 0
_WHOEVER_ASKS = (TOO_MANY_EDITS, UPLOADS_RESTRICTED)
"""Refusals that the bot's own token would meet as well."""


@dataclass
class _Late:
    task: asyncio.Task[None]
    newer: dict[str, Any]


async def _in_time(request: Awaitable[T]) -> T:
    async with asyncio.timeout(PATIENCE):
        return await request


class Transport:
    def __init__(self, client: discord.Client, make_way: Callable[[], None]) -> None:
        """`make_way` lets other messages by while this one only waits, for Discord or for the worker."""
        self._client, self.make_way = client, make_way
        self._tokens: dict[tuple[int, int], discord.Interaction] = {}
        """Oldest first, by the message that was pressed. A command has only its channel."""
        self._late: dict[tuple[int, int], _Late] = {}
        self._no_uploads: dict[int, float] = {}
        """By channel, until when. Refusals count toward a ban of the bot's address."""

    def borrow(self, interaction: discord.Interaction) -> None:
        message = interaction.message.id if interaction.message else _NO_MESSAGE
        place = (interaction.channel_id or 0, message)
        self._tokens.pop(place, None)
        self._tokens[place] = interaction
        if len(self._tokens) > MOST_TOKENS:
            del self._tokens[next(iter(self._tokens))]

    async def open_dm(self, user: User) -> int:
        return (await _in_time(self._client.create_dm(discord.Object(user)))).id

    async def send(self, channel: int, page: Page, nonce: str, *, silent: bool = False) -> Posted:
        """Discord posts only once for each nonce, so this may be repeated."""
        return await self._as_allowed(channel, page, partial(self._send, channel, nonce, silent))

    async def _as_allowed(self, channel: int, page: Page, write: Callable[[Page], Awaitable[T]]) -> T:
        now = asyncio.get_running_loop().time()
        if channel not in self._no_uploads or self._no_uploads[channel] <= now:
            self._no_uploads.pop(channel, None)
            try:
                return await write(page)
            except discord.HTTPException as error:
                if error.code != UPLOADS_RESTRICTED:
                    raise
                self._no_uploads[channel] = now + HOUR
        return await write(in_words(page))

    async def _send(self, channel: int, nonce: str, silent: bool, page: Page) -> Posted:
        target, arguments = self._client.get_partial_messageable(channel), await to_send(page)
        try:
            message = await _in_time(target.send(**arguments, nonce=nonce, silent=silent))
        except discord.HTTPException as error:
            if error.code != UNKNOWN_MESSAGE:
                raise
            # An earlier attempt got through, and somebody has deleted its message.
            message = await _in_time(target.send(**await to_send(page), nonce=nonce + "+", silent=silent))
        return Posted(channel, message.id)

    async def follow_up(self, channel: int, page: Page) -> int | None:
        """Post with the token of the latest command here, if that works. It takes no nonce."""
        if token := self._token(Posted(channel, _NO_MESSAGE)):

            async def send(page: Page) -> int:
                message: discord.WebhookMessage = await token.followup.send(**await to_send(page), wait=True)
                return message.id

            with suppress(*UNDELIVERED):
                return await self._as_allowed(channel, page, send)
        return None

    async def edit(self, posted: Posted, page: Page) -> bool:
        """False if that message can no longer be edited."""

        async def change(page: Page) -> None:
            await self._change(posted, await to_edit(page))

        try:
            await self._as_allowed(posted.channel, page, change)
        except discord.HTTPException as error:
            if error.code not in NOT_EDITABLE:
                raise
            return False
        return True

    async def retire(self, posted: Posted, story: str | None = None) -> None:
        """Delete a message, or leave only its picture, under this text."""
        try:
            if story is None:
                await self._delete(posted)
            else:
                nobody = discord.AllowedMentions.none()
                await self._change(
                    posted, {"content": story, "embed": None, "view": None, "allowed_mentions": nobody}
                )
        except discord.HTTPException as error:
            if error.code not in NOT_EDITABLE:
                raise
        self._tokens.pop(posted[:2], None)

    async def set_member(self, thread: int, user: User, wanted: bool) -> None:
        """Let somebody into a private thread that the bot made, or remove them."""
        http = self._client.http  # An archived thread is not cached.
        change = http.add_user_to_thread if wanted else http.remove_user_from_thread
        try:
            try:
                await _in_time(change(thread, user))
            except discord.HTTPException as error:
                if error.code != THREAD_ARCHIVED:
                    raise
                await _in_time(http.edit_channel(thread, archived=False))
                await _in_time(change(thread, user))
        except discord.HTTPException as error:
            # Somebody who has left the server, or cannot see the channel, must not hold up the table.
            if will_pass(error) or error.code == THREAD_LOCKED:
                raise

    async def _delete(self, posted: Posted) -> None:
        if token := self._token(posted):
            self.make_way()
            with suppress(*UNDELIVERED):
                await token.delete_original_response()
                return
        await _in_time(self._message(posted).delete())

    def _message(self, posted: Posted) -> discord.PartialMessage:
        return self._client.get_partial_messageable(posted.channel).get_partial_message(posted.message)

    async def _change(self, posted: Posted, changes: dict[str, Any]) -> None:
        if late := self._late.get(posted[:2]):
            late.newer = changes
        if token := self._token(posted):
            self.make_way()
            try:
                await token.edit_original_response(**changes)
                return
            except UNDELIVERED as error:
                if isinstance(error, discord.HTTPException) and error.code in _WHOEVER_ASKS:
                    raise
            self._tokens.pop(posted[:2], None)
        edit = asyncio.create_task(self._message(posted).edit(**rewind(changes)))
        try:
            await _in_time(asyncio.shield(edit))
        except TimeoutError:
            self._late[posted[:2]] = _Late(asyncio.create_task(self._outlast(posted, edit, late)), changes)
            raise
        except asyncio.CancelledError:
            edit.cancel()
            raise

    async def _outlast(self, posted: Posted, edit: Awaitable[object], earlier: _Late | None) -> None:
        """An edit that has been given up may still arrive, over a newer one. That is then made again."""
        await asyncio.gather(edit, *[earlier.task] if earlier else (), return_exceptions=True)
        if self._late[posted[:2]].task is asyncio.current_task():
            with suppress(*UNDELIVERED):
                await self._change(posted, rewind(self._late.pop(posted[:2]).newer))

    def _token(self, place: Posted) -> discord.Interaction | None:
        token = self._tokens.get(place[:2])
        return token if token and discord.utils.utcnow() - token.created_at < TOKEN_LIFE else None
