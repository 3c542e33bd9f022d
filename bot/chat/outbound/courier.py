"""Works through the outbox: in order for each destination, and each destination on its own."""

import asyncio
import logging
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

import discord

from bot.chat.failures import UNDELIVERED, cause
from bot.chat.outbound.delivery import Blocked, Delivery
from bot.chat.outbound.notices import Speaker
from bot.chat.outbound.transport import Transport
from bot.host.change import Change, Notice
from bot.host.table import User
from bot.service import Service
from bot.store.database import StorageFailed
from bot.store.outbox import Destination

log = logging.getLogger(__name__)
LONGEST_BACK_OFF = 120
LONGEST_HOLD = 3
LASTING = 5
"""Seconds after which a fault stops the table's clocks."""
MOST_AT_ONCE = 100


@dataclass
class _Lane:
    task: asyncio.Task[None]
    delivery: Delivery
    stirred: bool = False
    nap: asyncio.Task[None] | None = None
    changed: set[int] = field(default_factory=set)
    """The servers and channels in which something has changed since the latest attempt began."""


class Courier:
    def __init__(self, client: discord.Client, service: Service) -> None:
        self._service = service
        self._transport = Transport(client)
        self._lanes: dict[Destination, _Lane] = {}
        self._parked: dict[Destination, tuple[tuple[int, int], Delivery]] = {}
        """Those that refuse the bot, with their server and channel."""
        self._holds: dict[asyncio.Future[None], int] = {}
        self._speakers: dict[int, Speaker] = {}
        self._room = asyncio.Semaphore(MOST_AT_ONCE)
        self.at_work = 0
        """Lanes that are sending, or waiting for room to."""
        service.listeners.append(self._on_change)

    def _on_change(self, change: Change) -> None:
        for to in {notice.to for notice in change.notices}:
            self._wake(Destination(change.table.id, to))

    async def resume(self) -> None:
        """Try everything that is still owed."""
        for destination in await self._service.outbox.destinations():
            self._wake(destination, in_doubt=True)

    def retry(self, place: int) -> None:
        """Something has changed in this server or channel that may let the bot post again."""
        for lane in self._lanes.values():
            lane.changed.add(place)
        for destination in [parked for parked, (places, _) in self._parked.items() if place in places]:
            self._wake(destination)

    async def drain(self) -> None:
        while self._lanes:
            await asyncio.wait([lane.task for lane in self._lanes.values()])

    async def close(self) -> None:
        self._service.listeners.remove(self._on_change)
        self._parked.clear()
        tasks = [lane.task for lane in self._lanes.values()]
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    def lend(self, interaction: discord.Interaction) -> None:
        self._transport.borrow(interaction)

    @contextmanager
    def holding(self, game: int) -> Iterator[None]:
        """Keep this game's notices back for a moment."""
        hold = asyncio.get_running_loop().create_future()
        self._holds[hold] = game
        try:
            yield
        finally:
            del self._holds[hold]
            hold.set_result(None)

    @contextmanager
    def speaking(self, game: int, speaker: Speaker) -> Iterator[bool]:
        """Let this game's next table message be the answer to an interaction. False if another was first."""
        try:
            yield self._speakers.setdefault(game, speaker) is speaker
        finally:
            if self._speakers.get(game) is speaker:
                del self._speakers[game]

    async def refresh(self, destination: Destination) -> None:
        await self._service.outbox.add(destination.game, Notice("refresh", destination.to))
        self._wake(destination)

    def answered(self, destination: Destination, user: User, change: int, *, asked: bool) -> None:
        """This person has the answer to their own tap, which may settle the calls that it led to."""
        if lane := self._lanes.get(destination):
            lane.delivery.answered(user, change, asked)

    def _wake(self, destination: Destination, *, in_doubt: bool = False) -> None:
        parked = self._parked.pop(destination, None)
        if destination in self._lanes:
            lane = self._lanes[destination]
            lane.stirred = True
            if lane.nap:
                lane.nap.cancel()
        else:
            parts = self._service, self._transport, destination, self._speakers
            delivery = parked[1] if parked else Delivery(*parts, in_doubt)
            self._lanes[destination] = _Lane(asyncio.create_task(self._run(destination)), delivery)

    async def _run(self, destination: Destination) -> None:
        lane = self._lanes[destination]
        try:
            while True:
                if holds := [hold for hold, game in self._holds.items() if game == destination.game]:
                    await asyncio.wait(holds, timeout=LONGEST_HOLD)
                try:
                    if not await self._insist(lane, destination.game) and not lane.stirred:
                        return
                except Blocked as blocked:
                    if not lane.stirred and lane.changed.isdisjoint(blocked.places):
                        self._parked[destination] = blocked.places, lane.delivery
                        return
        finally:
            del self._lanes[destination]

    async def _insist(self, lane: _Lane, game: int) -> bool:
        """Deliver one notice, however long passing faults take to pass. Says whether more may be owed."""
        now = asyncio.get_running_loop().time
        began, pause, reported = now(), 1, False
        while True:
            lane.stirred = False
            lane.changed.clear()
            try:
                return await self._attempt(lane.delivery)
            except Blocked:
                raise
            except Exception as error:
                unexpected = not isinstance(error, (*UNDELIVERED, StorageFailed))
                text = "game %s: a notice failed (%s); next try in %s s"
                log.warning(text, game, cause(error), pause, exc_info=unexpected)
                if isinstance(error, UNDELIVERED) and not reported and now() - began >= LASTING:
                    reported = True
                    await lane.delivery.report_trouble()
            if not lane.stirred:  # A plain sleep, which the demo's virtual clock understands.
                lane.nap = asyncio.create_task(asyncio.sleep(pause))
                try:
                    await asyncio.wait([lane.nap])
                finally:
                    lane.nap.cancel()
            pause = min(2 * pause, LONGEST_BACK_OFF)

    async def _attempt(self, delivery: Delivery) -> bool:
        self.at_work += 1
        try:
            async with self._room:
                return await delivery.next()
        finally:
            self.at_work -= 1
