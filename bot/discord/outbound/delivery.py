"""One destination's notices: writing the next, telling the host, and what follows when Discord refuses it."""

import asyncio
import logging
from collections.abc import Iterable
from contextlib import suppress
from hashlib import blake2b
from typing import NamedTuple

import discord
from msgspec.structs import replace

from bot.discord import failures
from bot.discord.outbound.backlog import POSTS, next_job
from bot.discord.outbound.notices import NoticeWriter, Speaker, Written, is_old
from bot.discord.outbound.transport import Transport
from bot.host import pings
from bot.host.clocks import closing_time
from bot.host.notices import CARD, CHANNEL, Notice
from bot.host.player import User
from bot.host.requests import Asker, DmFailed, Reach, Request, ThreadLock, Told
from bot.host.table import Table
from bot.runtime.worker import Worker
from bot.service import Service
from bot.store.database import Statement, StorageFailed
from bot.store.outbox import Destination, Posted, settling
from engine.language import speaking
from engine.refusal import Refusal

log = logging.getLogger(__name__)
ATTENTION = 10
"""Seconds for which somebody who has tapped is taken to be watching the message."""
TOO_FAST_FOR = 60
"""Seconds after which DMs that Discord still calls too fast are taken for closed."""


class Blocked(Exception):
    """The channel refuses the bot. Its notices stay owed."""

    def __init__(self, table: Table) -> None:
        self.places = (table.guild, table.channel)


class _Tap(NamedTuple):
    change: int
    at: float
    asked: bool
    """Its answer held the question."""


class _Done(NamedTuple):
    numbers: list[int]
    written: Written
    news: Request | None = None
    """For the host, in the same transaction."""


class Delivery:
    def __init__(
        self,
        service: Service,
        worker: Worker,
        transport: Transport,
        destination: Destination,
        speakers: dict[int, Speaker],
        in_doubt: bool,
    ) -> None:
        self._service, self._worker, self._transport = service, worker, transport
        self._destination, self._speakers = destination, speakers
        self._in_doubt = in_doubt
        """The next new message may have been posted already, before a crash or a broken connection."""
        self._taps: dict[User, _Tap] = {}
        self._unsettled: _Done | None = None
        """Sent, and not yet struck. If the disk fails in between, it must not be sent again."""
        self._too_fast_since: float | None = None

    def answered(self, user: User, change: int, asked: bool) -> None:
        self._taps[user] = _Tap(change, asyncio.get_running_loop().time(), asked)

    async def next(self) -> bool:
        """Deliver the next notice, and say whether more may be owed. Passing faults are raised."""
        service, destination, more = self._service, self._destination, True
        if self._unsettled is None:
            async with service.lock(destination.game):
                owed = await service.outbox.owed(destination)
                table = await self._table() if owed else None
            if not owed:
                return False
            self._unsettled = await self._first_of(owed, table) if table else _Done(list(owed), Written())
            more = set(owed) > set(self._unsettled.numbers) or bool(self._unsettled.written.further)
        numbers, written, news = self._unsettled
        if not (
            news
            and await self._tell_host(news, settling(destination, numbers, written.slots, written.further))
        ):
            await service.outbox.settle(destination, numbers, written.slots, written.further)
        self._unsettled = None
        return more

    async def report_trouble(self) -> None:
        """A fault is lasting. Another way must be found, or the clocks stopped."""
        to = self._destination.to
        with suppress(Refusal):
            table = await self._service.load(self._destination.game)
            if to == CHANNEL and not table.unreachable:
                await self._tell_host(Reach("blocked"))
            elif to not in (CHANNEL, CARD) and pings.owed(table, to, table.changes):
                await self._tell_host(DmFailed(to))

    async def _table(self) -> Table | None:
        try:
            return await self._service.load(self._destination.game)
        except StorageFailed:
            raise
        except Refusal:
            return None

    def _present(self, table: Table, notice: Notice, posted: dict[str, Posted]) -> set[User]:
        """Those whose own tap has led to all that this notice has to tell them."""
        if (
            table.status == "lobby"
            and not table.closing
            and "table" in posted
            and not is_old(posted["table"])
        ):
            return set(table.people)  # They have only just gathered.
        recently = asyncio.get_running_loop().time() - ATTENTION
        in_sight = notice.to == CHANNEL or "prompt" in posted
        waits = pings.owed(table, notice.to, notice.call)
        return {
            user
            for user, tap in self._taps.items()
            if (tap.asked or (in_sight and tap.at > recently))
            and all((wait.call or 0) <= tap.change for wait in waits if table.person(wait) == user)
        }

    async def _first_of(self, owed: dict[int, Notice], table: Table) -> _Done:
        posted = await self._service.outbox.posted(self._destination)
        job, to = next_job(owed, "hand" in posted), self._destination.to
        notice, numbers = replace(owed[job.number], to=to), [job.number, *job.covers]
        if job.superseded and not self._in_doubt:
            return _Done([job.number], Written())
        if notice.kind == "call" and not self._in_doubt:
            notice = self._as_needed(notice, table, posted, [owed[number] for number in job.covers])
        nonce = blake2b(f"{table.id} {job.number}".encode(), digest_size=11).hexdigest()
        present = self._present(table, notice, posted)
        parts = self._service, self._worker, self._transport, self._speakers
        writer = NoticeWriter(*parts, table, notice, nonce, posted, present, self._in_doubt)
        language = table.language if to in (CHANNEL, CARD) else await self._service.people.language(to)
        posts = notice.kind in (*POSTS, "welcome", "replay", "hand") or to == CARD
        self._in_doubt |= posts
        try:
            with speaking(language):
                written = await _write(writer)
        except discord.HTTPException as error:
            if not self._is_lasting(error):
                raise
            self._in_doubt = writer.in_doubt
            if to == CHANNEL:
                await self._channel_shut(table, error)
                return _Done(list(owed), Written())
            return _Done(numbers, Written(), DmFailed(to) if posts and to != CARD else None)
        self._in_doubt &= not posts
        log.debug("game %s: a %s notice is done", table.id, notice.kind)
        called = pings.called(table, notice) if written.called else []
        if not written.sent and not self._present(table, notice, posted).issuperset(called):
            return _Done([n for n in job.covers if n != job.number], written)  # The edit took too long.
        reopened = table.unreachable if to == CHANNEL else written.sent and to in table.dms_closed
        news = Told(to, notice.call if called else 0, written.sent)
        return _Done(numbers, written, news if called or reopened else None)

    def _is_lasting(self, error: discord.HTTPException) -> bool:
        """Where even the plainest message is refused, the destination refuses the bot, whatever the code."""
        if error.code != failures.DMS_TOO_FAST:
            return not failures.will_pass(error)
        now = asyncio.get_running_loop().time()
        self._too_fast_since = self._too_fast_since or now
        return now - self._too_fast_since >= TOO_FAST_FOR

    def _as_needed(
        self, call: Notice, table: Table, posted: dict[str, Posted], edits: list[Notice]
    ) -> Notice:
        """A call that has nobody to ping is an edit."""
        if self._present(table, call, posted).issuperset(pings.called(table, call)):
            return replace(call, kind="bump" if any(edit.kind == "bump" for edit in edits) else "refresh")
        return call

    async def _channel_shut(self, table: Table, error: discord.HTTPException) -> None:
        """Raises Blocked, unless the notices are no use any more."""
        gone = error.code == failures.UNKNOWN_CHANNEL
        if error.code == failures.THREAD_LOCKED and not table.locked:
            await self._tell_host(ThreadLock(table.channel, True))
        if not table.unreachable or (gone and table.holds_channel):
            log.warning("game %s: its channel refuses the bot (%s)", table.id, failures.cause(error))
            await self._tell_host(Reach("gone" if gone else "blocked", table.channel))
        long_over = table.status == "finished" and self._service.clock.now() >= closing_time(table)
        if not (gone or long_over or table.status in ("shelved", "abandoned")):
            raise Blocked(table)

    async def _tell_host(self, request: Request, also: Iterable[Statement] = ()) -> bool:
        """False if the game is gone."""
        try:
            await self._service.submit(self._destination.game, Asker(), request, also=also)
        except StorageFailed:
            raise
        except Refusal:
            return False
        return True


def _is_about_the_message(error: Exception) -> bool:
    shut_out = isinstance(error, discord.HTTPException) and failures.is_shut_out(error)
    return not (shut_out or failures.will_pass(error) or isinstance(error, StorageFailed))


async def _write(writer: NoticeWriter) -> Written:
    """A message that can never go out must not hold up those behind it, nor cancel a call."""
    game, notice = writer.table.id, writer.notice
    try:
        return await writer.write()
    except Exception as error:
        if not _is_about_the_message(error):
            raise
        log.exception("game %s: a %s notice could not be made, or was refused", game, notice.kind)
    calls = notice.to != CARD and (notice.kind in POSTS or notice.call)
    return await writer.write_plainly() if calls else Written()
