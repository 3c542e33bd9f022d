"""Turns one destination's notices into messages, worded from the table as it is now."""

import logging
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import timedelta
from hashlib import blake2b
from typing import TypeAlias

import discord

from bot.chat.answer import UNDELIVERED
from bot.chat.page import Page
from bot.chat.pages.ending import replay_page
from bot.chat.pages.hand import hand_message
from bot.chat.pages.prompts import channel_prompt, dm_prompt
from bot.chat.pages.table import table_page, welcome_page
from bot.chat.post import Post
from bot.chat.scene import Scene
from bot.host.change import Notice, NoticeKind
from bot.host.requests import Asker, DmFailed, Reach, Request
from bot.host.table import CHANNEL, Table
from bot.service import Service
from bot.store.database import StorageFailed
from bot.store.outbox import Destination, Posted
from engine.refusal import Refusal

log = logging.getLogger(__name__)
Speaker: TypeAlias = Callable[[Page], Awaitable[int | None]]
Slots: TypeAlias = dict[str, Posted | None]

SCROLLED_AWAY = timedelta(minutes=10)
_UNKNOWN_CHANNEL, _DMS_TOO_FAST = 10003, 40003
_NO_ENTRY = (_UNKNOWN_CHANNEL, 10004, 10013, 50007, 50083, 50278, 160005)
"""With every 403, these mean that the destination is shut, rather than that one message is wrong."""
_PROMPTS: set[NoticeKind] = {"prompt", "reminder", "close"}
_SUPERSEDED_BY: dict[NoticeKind, set[NoticeKind]] = {
    "refresh": {"refresh", "bump", "table"},
    "bump": {"bump", "table"},
    "table": {"table"},
    "hand": {"hand"},
    **dict.fromkeys(_PROMPTS, _PROMPTS),
}
_CLOSED = "This question is settled."


class Blocked(Exception):
    """The channel refuses the bot. Its notices stay owed."""

    def __init__(self, guild: int) -> None:
        self.guild = guild


def _is_superseded(notice: Notice, later: Sequence[Notice], table: Table) -> bool:
    """A later notice says it better, and nobody who is still awaited would miss their ping."""
    better = [other for other in later if other.kind in _SUPERSEDED_BY.get(notice.kind, ())]
    pinged = {user for other in better for user in other.ping}
    return bool(better) and all(user in pinged or not table.waits_on(user) for user in notice.ping)


def _is_old(posted: Posted | None) -> bool:
    return not posted or discord.utils.utcnow() - discord.utils.snowflake_time(posted.message) > SCROLLED_AWAY


class Delivery:
    def __init__(
        self, service: Service, post: Post, destination: Destination, speakers: dict[int, Speaker]
    ) -> None:
        self._service, self._post, self._destination, self._speakers = service, post, destination, speakers
        self._unsettled: tuple[list[int], Slots] | None = None
        """Sent, and not yet struck. If the disk fails in between, it must not be sent again."""

    async def next(self) -> bool:
        """Deliver the next notice, and say whether more may be owed. Passing faults are raised."""
        outbox, more = self._service.outbox, True
        if self._unsettled is None:
            owed = await outbox.owed(self._destination)
            if not owed:
                return False
            self._unsettled = await self._first_of(owed)
            more = len(self._unsettled[0]) < len(owed)
        await outbox.settle(self._destination, *self._unsettled)
        self._unsettled = None
        return more

    async def _first_of(self, owed: dict[int, Notice]) -> tuple[list[int], Slots]:
        numbers, notices = list(owed), list(owed.values())
        try:
            table = await self._service.load(self._destination.game)
        except StorageFailed:
            raise
        except Refusal:
            return numbers, {}
        at = next(
            n for n, notice in enumerate(notices) if not _is_superseded(notice, notices[n + 1 :], table)
        )
        nonce = blake2b(f"{table.id} {numbers[at]}".encode(), digest_size=12).hexdigest()
        try:
            slots = await self._deliver(table, notices[at], nonce)
        except discord.HTTPException as error:
            if error.status >= 500 or error.status in (401, 429) or error.code == _DMS_TOO_FAST:
                raise
            if error.status == 403 or error.code in _NO_ENTRY:
                return numbers, await self._shut_out(table, notices, error.code)
            log.error("game %s: Discord refused a %s notice: %s", table.id, notices[at].kind, error)
            slots = {}
        except (*UNDELIVERED, StorageFailed):
            raise
        except Exception:
            log.exception("game %s: a %s notice could not be made", table.id, notices[at].kind)
            slots = {}
        return numbers[: at + 1], slots

    async def _tell_host(self, request: Request) -> None:
        try:
            await self._service.submit(self._destination.game, Asker(), request)
        except StorageFailed:
            raise
        except Refusal:
            pass  # The game is over.

    async def _shut_out(self, table: Table, notices: list[Notice], code: int) -> Slots:
        if (user := self._destination.to) != CHANNEL:
            if any(notice.kind in ("prompt", "reminder") for notice in notices):
                await self._tell_host(DmFailed(user))
            return {"closed": Posted(0, table.turn)}
        gone = code == _UNKNOWN_CHANNEL
        if not table.unreachable or (gone and table.holds_channel):
            log.warning("game %s: its channel refuses the bot (code %s)", table.id, code)
            await self._tell_host(Reach("gone" if gone else "blocked"))
        if gone or table.status in ("shelved", "abandoned"):
            return {}
        raise Blocked(table.guild)

    async def _deliver(self, table: Table, notice: Notice, nonce: str) -> Slots:
        # Somebody may have asked to be forgotten, or left, since the notice was written.
        notice = Notice(notice.kind, notice.to, tuple(user for user in notice.ping if user in table.people))
        posted = await self._service.outbox.posted(self._destination)
        if notice.kind == "close":
            return await self._close_prompt(posted)
        if notice.to != CHANNEL:
            return await self._by_dm(table, notice, nonce, posted)
        slots = await self._in_channel(table, notice, nonce, posted)
        if table.unreachable and slots is not None:
            with suppress(StorageFailed):
                await self._tell_host(Reach("open"))
        return slots or {}

    async def _close_prompt(self, posted: dict[str, Posted]) -> Slots:
        if "prompt" in posted:
            await self._post.retire(posted["prompt"], _CLOSED)
        return {"prompt": None}

    async def _in_channel(
        self, table: Table, notice: Notice, nonce: str, posted: dict[str, Posted]
    ) -> Slots | None:
        """None if there was nothing left to say."""
        if notice.kind in ("welcome", "replay"):
            welcome = notice.kind == "welcome"
            page = (
                welcome_page(table) if welcome else replay_page(table, await self._service.games.log(table))
            )
            await self._post.send(table.channel, replace(page, ping=notice.ping), nonce)
            return {}
        scene, old = await Scene.of(self._service, table), posted.get("table")
        if notice.kind in ("table", "refresh", "bump"):
            page = replace(table_page(scene), ping=notice.ping)
            stays = notice.kind == "refresh" or (notice.kind == "bump" and not _is_old(old))
            if stays and old and old.channel == table.channel and await self._post.edit(old, page):
                return {}
            return await self._new_table(table, page, nonce, old)
        if table.status != "playing" or table.paused:
            return None
        if all(wait.duty == "turn" for wait in table.waits):
            await self._close_prompt(posted)
            active = table.players[table.state.active]
            if active.computer or active.acting not in (None, *notice.ping):
                return None
            # A call to take a turn is the table itself, with what has happened and the controls.
            page = _worded(table_page(scene), notice, (active.acting,) if active.acting else notice.ping)
            return await self._new_table(table, page, nonce, old) | {"prompt": None}
        page = _worded(channel_prompt(scene, with_board=_is_old(old)), notice, notice.ping)
        sent = await self._post.send(table.channel, page, nonce)
        return await self._close_prompt(posted) | {"prompt": sent}

    async def _new_table(self, table: Table, page: Page, nonce: str, old: Posted | None) -> Slots:
        message = None
        if speak := self._speakers.pop(table.id, None):
            with suppress(*UNDELIVERED):
                message = await speak(page)
        sent = (
            Posted(table.channel, message) if message else await self._post.send(table.channel, page, nonce)
        )
        if old:
            await self._post.retire(old)
        return {"table": sent}

    async def _by_dm(self, table: Table, notice: Notice, nonce: str, posted: dict[str, Posted]) -> Slots:
        user = notice.to
        if notice.kind == "hand":
            # Where DMs were found closed, the slot holds the turn. One more try a turn is enough.
            page, closed = hand_message(table, user), posted.get("closed") == Posted(0, table.turn)
            if closed or ("hand" in posted and await self._post.edit(posted["hand"], page)):
                return {}
            if not table.seats_of(user):
                return {}
            return {"hand": await self._post.send(await self._dm(posted), page, nonce, silent=True)}
        prompt = dm_prompt(await Scene.of(self._service, table), user)
        if prompt is None:
            return await self._close_prompt(posted)
        page = _worded(prompt, notice, ())
        sent = await self._post.send(await self._dm(posted), page, nonce, silent=not notice.ping)
        return await self._close_prompt(posted) | ({"prompt": sent} if page.table else {})

    async def _dm(self, posted: dict[str, Posted]) -> int:
        known = (message.channel for message in posted.values() if message.channel)
        return next(known, None) or await self._post.open_dm(self._destination.to)


def _worded(page: Page, notice: Notice, ping: tuple[int, ...]) -> Page:
    opening = "⏰ The game is still waiting.\n" * (notice.kind == "reminder")
    return replace(page, text=opening + page.text, ping=ping)
