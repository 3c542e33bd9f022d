"""Turns one notice into messages, worded from the table as it is now."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import timedelta
from typing import TypeAlias

import discord

from bot.chat.failures import UNDELIVERED
from bot.chat.outbound.transport import Transport
from bot.chat.page import Page
from bot.chat.pages.ending import replay_page
from bot.chat.pages.hand import hand_message
from bot.chat.pages.prompts import channel_prompt, dm_prompt
from bot.chat.pages.table import table_page, welcome_page
from bot.chat.scene import Scene
from bot.host.change import Notice
from bot.host.table import CHANNEL, Table
from bot.service import Service
from bot.store.outbox import Posted

Speaker: TypeAlias = Callable[[Page], Awaitable[int | None]]
Slots: TypeAlias = dict[str, Posted | None]
"""Which messages now fill which of the destination's slots."""

SCROLLED_AWAY = timedelta(minutes=10)
_BY_DM = ("window", "forecast")
_CLOSED = "This question is settled."


def dms_closed(table: Table) -> Slots:
    """This slot holds no message, but the turn in which a DM was last refused."""
    return {"closed": Posted(0, table.turn)}


def _is_old(posted: Posted | None) -> bool:
    return not posted or discord.utils.utcnow() - discord.utils.snowflake_time(posted.message) > SCROLLED_AWAY


@dataclass
class NoticeWriter:
    service: Service
    transport: Transport
    speakers: dict[int, Speaker]
    table: Table
    notice: Notice
    nonce: str
    posted: dict[str, Posted]

    async def write(self) -> Slots:
        kind = self.notice.kind
        if self.notice.to != CHANNEL:
            return await (self._hand() if kind == "hand" else self._dm_prompt())
        if kind in ("table", "refresh", "bump"):
            return await self._table()
        if kind in ("welcome", "replay"):
            return await self._announcement()
        return await self._channel_prompt()

    async def write_plainly(self) -> None:
        """In place of a message that cannot be made or is refused, so that nobody waits for it forever."""
        where = f"<#{self.table.channel}>"
        text = (
            f"A message of the game in {where} could not be shown. `/board` and `/hand` there catch you up."
        )
        channel = self.table.channel if self.notice.to == CHANNEL else await self._dm()
        await self.transport.send(channel, Page(text, ping=self.notice.ping), "-" + self.nonce)

    async def _scene(self) -> Scene:
        return await Scene.of(self.service, self.table)

    async def _announcement(self) -> Slots:
        table, welcome = self.table, self.notice.kind == "welcome"
        page = welcome_page(table) if welcome else replay_page(table, await self.service.games.log(table))
        await self.transport.send(table.channel, replace(page, ping=self.notice.ping), self.nonce)
        return {}

    async def _table(self) -> Slots:
        kind, old = self.notice.kind, self.posted.get("table")
        page = replace(table_page(await self._scene()), ping=self.notice.ping)
        stays = kind != "table" and (kind != "bump" or not _is_old(old))
        if stays and old and old.channel == self.table.channel and await self.transport.edit(old, page):
            return {}
        return await self._new_table(page)

    async def _new_table(self, page: Page) -> Slots:
        channel, message = self.table.channel, None
        if speak := self.speakers.pop(self.table.id, None):
            with suppress(*UNDELIVERED):
                message = await speak(page)
        elif self.notice.kind == "bump":  # It pings nobody, so it does no harm if a fault repeats it.
            message = await self.transport.follow_up(channel, page)
        sent = Posted(channel, message) if message else await self.transport.send(channel, page, self.nonce)
        if old := self.posted.get("table"):
            await self.transport.retire(old)
        return {"table": sent}

    async def _channel_prompt(self) -> Slots:
        table, notice = self.table, self.notice
        if notice.kind == "close" or table.status != "playing" or table.paused:
            return await self._no_question()
        if all(wait.duty == "turn" for wait in table.waits):
            active = table.players[table.position.active]
            if active.computer or active.acting not in (None, *notice.ping):
                return await self._no_question()
            # A call to take a turn is the table itself, with what has happened and the controls.
            ping = (active.acting,) if active.acting else notice.ping
            page = self._worded(table_page(await self._scene()), ping)
            return await self._new_table(page) | await self._close_prompt()
        page = channel_prompt(await self._scene(), with_board=_is_old(self.posted.get("table")))
        sent = await self.transport.send(table.channel, self._worded(page, notice.ping), self.nonce)
        return await self._close_prompt() | {"prompt": sent}

    async def _no_question(self) -> Slots:
        # Only a message that gets through can show that an unreachable channel is open again.
        return (await self._table() if self.table.unreachable else {}) | await self._close_prompt()

    async def _close_prompt(self) -> Slots:
        if "prompt" in self.posted:
            await self.transport.retire(self.posted["prompt"], _CLOSED)
        return {"prompt": None}

    async def _hand(self) -> Slots:
        table, user, posted = self.table, self.notice.to, self.posted
        page = hand_message(table, user)
        if "hand" in posted and await self.transport.edit(posted["hand"], page):
            return {}
        # Where DMs are closed, one more try a turn is enough.
        if dms_closed(table).items() <= posted.items() or not table.seats_of(user):
            return {}
        return {"hand": await self.transport.send(await self._dm(), page, self.nonce, silent=True)}

    async def _dm_prompt(self) -> Slots:
        notice = self.notice
        if notice.kind == "close" and any(wait.duty in _BY_DM for wait in self.table.waits_on(notice.to)):
            return {}  # The channel has been asked instead, after a failed DM. The question still stands.
        page = None if notice.kind == "close" else dm_prompt(await self._scene(), notice.to)
        if page is None:
            return await self._close_prompt()
        sent = await self.transport.send(
            await self._dm(), self._worded(page, ()), self.nonce, silent=not notice.ping
        )
        return await self._close_prompt() | ({"prompt": sent} if page.table else {})

    async def _dm(self) -> int:
        known = (message.channel for message in self.posted.values() if message.channel)
        return next(known, None) or await self.transport.open_dm(self.notice.to)

    def _worded(self, page: Page, ping: tuple[int, ...]) -> Page:
        opening = "⏰ The game is still waiting.\n" if self.notice.kind == "reminder" else ""
        return replace(page, text=opening + page.text, ping=ping)
