"""One destination's notices: which goes next, and what follows when Discord refuses it."""

import logging
from collections.abc import Container, Sequence
from contextlib import suppress
from hashlib import blake2b
from typing import NamedTuple

import discord

from bot.chat import failures
from bot.chat.outbound.notices import NoticeWriter, Slots, Speaker, dms_closed
from bot.chat.outbound.transport import Transport
from bot.host.change import Notice, NoticeKind
from bot.host.requests import Asker, DmFailed, Reach, Request
from bot.host.table import CHANNEL, Table
from bot.service import Service
from bot.store.database import StorageFailed
from bot.store.outbox import Destination
from engine.refusal import Refusal

log = logging.getLogger(__name__)
_QUESTIONS: set[NoticeKind] = {"prompt", "reminder"}
_PROMPTS: set[NoticeKind] = {*_QUESTIONS, "close"}
_SUPERSEDED_BY: dict[NoticeKind, set[NoticeKind]] = {
    "refresh": {"refresh", "bump", "table"},
    "bump": {"bump", "table"},
    "table": {"table"},
    "hand": {"hand"},
    **dict.fromkeys(_PROMPTS, _PROMPTS),
}


class Blocked(Exception):
    """The channel refuses the bot. Its notices stay owed."""

    def __init__(self, table: Table) -> None:
        self.places = (table.guild, table.channel)


class _Done(NamedTuple):
    numbers: list[int]
    slots: Slots
    reopened: bool = False


def _is_superseded(notice: Notice, later: Sequence[Notice], table: Table, posted: Container[str]) -> bool:
    """A later notice says it better, and nobody who is still awaited would miss their ping."""
    if notice.kind == "hand" and "hand" not in posted:
        return False  # An attempt may have got through, and only the same nonce finds that message again.
    better = any(other.kind in _SUPERSEDED_BY.get(notice.kind, ()) for other in later)
    pinged = {user for other in later for user in other.ping}
    return better and all(user in pinged or not table.waits_on(user) for user in notice.ping)


class Delivery:
    def __init__(
        self, service: Service, transport: Transport, destination: Destination, speakers: dict[int, Speaker]
    ) -> None:
        self._service, self._transport, self._destination, self._speakers = (
            service,
            transport,
            destination,
            speakers,
        )
        self._unsettled: _Done | None = None
        """Sent, and not yet struck. If the disk fails in between, it must not be sent again."""

    async def next(self) -> bool:
        """Deliver the next notice, and say whether more may be owed. Passing faults are raised."""
        outbox, more = self._service.outbox, True
        if self._unsettled is None:
            owed = await outbox.owed(self._destination)
            if not owed:
                return False
            self._unsettled = await self._first_of(owed)
            more = len(self._unsettled.numbers) < len(owed)
        if self._unsettled.reopened:
            await self._tell_host(Reach("open"))
        await outbox.settle(self._destination, self._unsettled.numbers, self._unsettled.slots)
        self._unsettled = None
        return more

    async def report_trouble(self) -> None:
        """A fault is lasting. Nobody's time may run out over a question that has not reached them."""
        user = self._destination.to
        with suppress(Refusal):
            if user != CHANNEL:
                owed = await self._service.outbox.owed(self._destination)
                if any(notice.kind in _QUESTIONS for notice in owed.values()):
                    await self._tell_host(DmFailed(user))
            elif not (await self._service.load(self._destination.game)).unreachable:
                await self._tell_host(Reach("blocked"))

    async def _first_of(self, owed: dict[int, Notice]) -> _Done:
        numbers, notices = list(owed), list(owed.values())
        try:
            table = await self._service.load(self._destination.game)
        except StorageFailed:
            raise
        except Refusal:
            return _Done(numbers, {})
        posted = await self._service.outbox.posted(self._destination)
        at = next(
            n for n, each in enumerate(notices) if not _is_superseded(each, notices[n + 1 :], table, posted)
        )
        kind, to = notices[at].kind, notices[at].to
        if kind in _QUESTIONS and await self._service.outbox.owed(self._destination) != owed:
            return _Done([], {})  # The table that was loaded may be asking something else by now.
        # Somebody may have asked to be forgotten, or left, since the notice was written.
        notice = Notice(kind, to, tuple(user for user in notices[at].ping if user in table.people))
        nonce = blake2b(f"{table.id} {numbers[at]}".encode(), digest_size=11).hexdigest()
        try:
            slots = await _write(
                NoticeWriter(self._service, self._transport, self._speakers, table, notice, nonce, posted)
            )
        except discord.HTTPException as error:
            if not failures.is_shut_out(error):
                raise
            if to == CHANNEL:
                await self._channel_shut(table, error)
                return _Done(numbers, {})
            if kind in _QUESTIONS:
                await self._tell_host(DmFailed(to))
            slots = dms_closed(table)
        log.debug("game %s: a %s notice is done, and %s were superseded", table.id, kind, at)
        return _Done(numbers[: at + 1], slots, reopened=to == CHANNEL and table.unreachable)

    async def _channel_shut(self, table: Table, error: discord.HTTPException) -> None:
        """Raises Blocked, unless the notices are no use any more."""
        gone = error.code == failures.UNKNOWN_CHANNEL
        if not table.unreachable or (gone and table.holds_channel):
            log.warning("game %s: its channel refuses the bot (%s)", table.id, failures.cause(error))
            await self._tell_host(Reach("gone" if gone else "blocked"))
        if not gone and table.status not in ("shelved", "abandoned"):
            raise Blocked(table)

    async def _tell_host(self, request: Request) -> None:
        try:
            await self._service.submit(self._destination.game, Asker(), request)
        except StorageFailed:
            raise
        except Refusal:
            pass  # The game is over.


def _is_about_the_message(error: Exception) -> bool:
    shut_out = isinstance(error, discord.HTTPException) and failures.is_shut_out(error)
    return not (shut_out or failures.will_pass(error) or isinstance(error, StorageFailed))


async def _write(writer: NoticeWriter) -> Slots:
    """A message that can never go out must not hold up those behind it."""
    game, kind = writer.table.id, writer.notice.kind
    try:
        return await writer.write()
    except Exception as error:
        if not _is_about_the_message(error):
            raise
        log.exception("game %s: a %s notice could not be made, or was refused", game, kind)
    try:
        if kind in _QUESTIONS or kind == "table":
            await writer.write_plainly()
    except discord.HTTPException as error:
        if not _is_about_the_message(error):
            raise
    return {}
