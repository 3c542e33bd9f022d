"""Turns one notice into messages, worded from the table as it is now."""

from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import timedelta
from typing import TypeAlias, assert_never

import discord

from bot.discord import failures
from bot.discord.outbound.backlog import POSTS
from bot.discord.outbound.transport import Transport
from bot.features.directory.tables import card_page
from bot.features.hand.hand import hand_message
from bot.features.history.export import replay_page
from bot.features.sign_in.sign_in import with_the_web
from bot.features.table.live import live_page
from bot.features.table.message import story
from bot.features.table.welcome import welcome_page
from bot.host import pings
from bot.host.announce import let_in
from bot.host.notices import CARD, CHANNEL, Leftover, Notice
from bot.host.player import User
from bot.host.table import Table
from bot.runtime.worker import Worker
from bot.service import Service
from bot.store.outbox import Posted, Slots
from bot.ui.page import Page
from bot.ui.scene import Scene
from engine.language import _

Speaker: TypeAlias = Callable[[Page], Awaitable[int | None]]

SCROLLED_AWAY = timedelta(minutes=10)


@dataclass
class Written:
    slots: Slots = field(default_factory=dict)
    further: list[Notice] = field(default_factory=list)
    """What is owed as a result."""
    called: bool = False
    """The notice's calls have been made."""
    sent: bool = False
    """A new message got through."""


def is_old(posted: Posted) -> bool:
    return discord.utils.utcnow() - discord.utils.snowflake_time(posted.message) > SCROLLED_AWAY


@dataclass
class NoticeWriter:
    service: Service
    worker: Worker
    transport: Transport
    speakers: dict[int, Speaker]
    table: Table
    notice: Notice
    nonce: str
    posted: Mapping[str, Posted]
    present: set[User]
    """They have just tapped, and need no ping."""
    in_doubt: bool
    """An earlier attempt may have got through. Only a new message with the same nonce finds it again."""

    @property
    def _slot(self) -> str:
        return {CHANNEL: "table", CARD: "card"}.get(self.notice.to, "prompt")

    async def write(self) -> Written:
        kind = self.notice.kind
        if self.notice.to == CARD and kind != "retire":
            return await self._card()
        if kind in POSTS:
            return await self._post(await self._live_page())
        match kind:
            case "refresh" | "bump":
                return await self._edit()
            case "retire":
                return await self._retire()
            case "hand":
                return await self._hand()
            case "member":
                return await self._member()
            case "welcome":
                return await self._announce(welcome_page(self.table))
            case "replay":
                entries = await self.service.games.log(self.table)
                self.transport.make_way()  # The worker draws it, and may have much else to do first.
                return await self._announce(replay_page(self.table, entries, self.worker))
            case _:
                assert_never(kind)

    async def write_plainly(self) -> Written:
        """In place of a message that cannot be made or is refused, so that nobody waits for it forever."""
        text = _(
            "A message of the game in {channel} could not be shown. `/board` and `/hand` there catch you up.",
            channel=f"<#{self.table.channel}>",
        )
        self.nonce = "-" + self.nonce
        return await self._post(Page(text))

    async def _live_page(self) -> Page | None:
        page = live_page(await Scene.of(self.service, self.table), self.notice.to)
        return await with_the_web(self.service, page) if page and self.notice.to == CHANNEL else page

    def _to_ping(self) -> tuple[User, ...]:
        table = self.table
        called = (user for user in pings.called(table, self.notice) if user not in self.present)
        # Somebody may have asked to be forgotten, or left, since the notice was written.
        return tuple(user for user in dict.fromkeys([*called, *self.notice.ping]) if user in table.known)

    async def _post(self, page: Page | None) -> Written:
        to, ping = self.notice.to, self._to_ping()
        if page is None and not self.in_doubt:
            return await self._edit()
        page = page or Page(_("Nothing is asked of you now."))
        if to != CHANNEL:
            posted = await self.transport.send(await self._dm(), page, self.nonce, silent=not ping)
        elif message := await self._speak(replace(page, ping=ping)):
            posted = Posted(self.table.channel, message)
        else:
            posted = await self.transport.send(self.table.channel, replace(page, ping=ping), self.nonce)
        written = self._replaced_by(posted)
        # An edit pings nobody, and keeps the new message highlighted for those whom the old one called.
        told = {self.table.person(wait) for wait in self.table.waits if wait.told}
        if self.in_doubt or told.intersection(page.ping).difference(ping, self.present):
            written.further.append(Notice("refresh", to))
        return written

    async def _speak(self, page: Page) -> int | None:
        if not self.in_doubt and (speak := self.speakers.pop(self.table.id, None)):
            with suppress(*failures.UNDELIVERED):
                return await speak(page)
        return None

    def _replaced_by(self, posted: Posted) -> Written:
        turn, old = self.table.turn, self.posted.get(self._slot)
        written = Written({self._slot: posted._replace(turn=turn)}, called=True, sent=True)
        if old and old.message != posted.message:
            turns = (old.turn, turn - 1) if self.notice.to == CHANNEL and 0 < old.turn < turn else None
            leftover = Leftover(old.channel, old.message, turns)
            written.further.append(Notice("retire", self.notice.to, leftover=leftover))
        return written

    async def _edit(self) -> Written:
        table, to, old = self.table, self.notice.to, self.posted.get(self._slot)
        if to != CHANNEL and old is None:
            return Written(called=True)
        page = await self._live_page()
        if page is None:
            assert old
            await self.transport.retire(old)
            return Written({self._slot: None}, called=True)
        if old and (to != CHANNEL or old.channel == table.channel):
            if self.notice.kind != "bump" or not is_old(old):
                if await self.transport.edit(old, page):
                    return Written(called=True)
            # It pings nobody, so it does no harm if a fault repeats it.
            elif message := await self.transport.follow_up(table.channel, replace(page, ping=())):
                return self._replaced_by(Posted(table.channel, message))
        return Written(further=[Notice("table" if to == CHANNEL else "prompt", to, call=table.changes)])

    async def _retire(self) -> Written:
        leftover, text = self.notice.leftover, None
        if leftover is None:
            return Written()
        if leftover.turns:
            text = story(
                self.table, await self.service.games.log(self.table, leftover.turns[0]), *leftover.turns
            )
        try:
            await self.transport.retire(Posted(leftover.channel, leftover.message), text)
        except discord.HTTPException as error:
            if failures.will_pass(error) or leftover.channel == self.table.channel:
                raise
        return Written()

    async def _member(self) -> Written:
        table, user = self.table, self.notice.member
        if user and table.private:
            await self.transport.set_member(table.channel, user, user in let_in(table))
        return Written()

    async def _announce(self, page: Page) -> Written:
        ping = tuple(user for user in self.notice.ping if user in self.table.people)
        await self.transport.send(self.table.channel, replace(page, ping=ping), self.nonce)
        return Written(sent=True)

    async def _hand(self) -> Written:
        table, user = self.table, self.notice.to
        page = hand_message(table, user)
        if "hand" in self.posted:
            if await self.transport.edit(self.posted["hand"], page):
                return Written()
            return Written({"hand": None}, [Notice("hand", user)])
        # Where DMs are closed, one more try a turn is enough.
        if (table.dms_closed.get(user) == table.turn and not self.in_doubt) or not table.seats_of(user):
            return Written()
        posted = await self.transport.send(await self._dm(), page, self.nonce, silent=True)
        return Written({"hand": posted}, [Notice("hand", user)] * self.in_doubt, sent=True)

    async def _card(self) -> Written:
        """A call posts it anew, as does its deletion. It goes when the game leaves its thread."""
        parent, old, page = self.table.parent, self.posted.get("card"), card_page(self.table)
        if parent and (ping := self._to_ping()):
            posted = await self.transport.send(parent, replace(page, ping=ping), self.nonce)
            written = self._replaced_by(posted)
            written.further += [Notice("refresh", CARD)] * self.in_doubt
            return written
        if old:
            if parent == old.channel and await self.transport.edit(old, page):
                return Written()
            await self.transport.retire(old)
            return Written({"card": None}, [Notice("refresh", CARD)])
        if parent is None:
            return Written()
        posted = await self.transport.send(parent, page, self.nonce, silent=True)
        return Written({"card": posted}, [Notice("refresh", CARD)] * self.in_doubt)

    async def _dm(self) -> int:
        known = (message.channel for message in self.posted.values())
        return next(known, None) or await self.transport.open_dm(self.notice.to)
