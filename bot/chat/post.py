"""Sends and edits messages in channels that need not be cached."""

from contextlib import suppress
from datetime import timedelta
from typing import Any

import discord

from bot.chat.answer import UNDELIVERED
from bot.chat.page import Page, to_edit, to_send
from bot.host.table import User
from bot.store.outbox import Posted

TOKEN_LIFE = timedelta(minutes=14)
MOST_TOKENS = 500
_NOT_EDITABLE = (10008, 30046, 50083)
"""Deleted, edited too often for its age, or in an archived thread. A new message works in each case."""


class Post:
    def __init__(self, client: discord.Client) -> None:
        self._client = client
        self._tokens: dict[int, discord.Interaction] = {}
        """By the message that each can edit, oldest first."""

    def borrow(self, interaction: discord.Interaction) -> None:
        assert interaction.message
        self._tokens.pop(interaction.message.id, None)
        self._tokens[interaction.message.id] = interaction
        if len(self._tokens) > MOST_TOKENS:
            del self._tokens[next(iter(self._tokens))]

    async def open_dm(self, user: User) -> int:
        return (await self._client.create_dm(discord.Object(user))).id

    async def send(self, channel: int, page: Page, nonce: str, *, silent: bool = False) -> Posted:
        target = self._client.get_partial_messageable(channel)
        return Posted(channel, (await target.send(**await to_send(page), nonce=nonce, silent=silent)).id)

    async def edit(self, posted: Posted, page: Page) -> bool:
        """False if that message can no longer be edited."""
        if token := self._token(posted):
            with suppress(*UNDELIVERED):
                await token.edit_original_response(**await to_edit(page))
                return True
            self._tokens.pop(posted.message, None)
        try:
            await self._message(posted).edit(**await to_edit(page))
        except discord.HTTPException as error:
            if error.code not in _NOT_EDITABLE:
                raise
            return False
        return True

    async def retire(self, posted: Posted, text: str | None = None) -> None:
        """Remove a message's controls, or shrink it to a line. It may fail: stale controls do no harm."""
        changes: dict[str, Any] = {"view": None}
        if text:
            changes |= {"content": text, "embed": None, "attachments": []}
        token = self._token(posted)
        self._tokens.pop(posted.message, None)
        with suppress(*UNDELIVERED):
            await (
                token.edit_original_response(**changes) if token else self._message(posted).edit(**changes)
            )

    def _token(self, posted: Posted) -> discord.Interaction | None:
        token = self._tokens.get(posted.message)
        return token if token and discord.utils.utcnow() - token.created_at < TOKEN_LIFE else None

    def _message(self, posted: Posted) -> discord.PartialMessage:
        return self._client.get_partial_messageable(posted.channel).get_partial_message(posted.message)
