"""Works through the outbox: in order for each destination, and each destination on its own."""

import asyncio
import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field

import aiohttp
import discord

from bot.chat.delivery import Blocked, Delivery, Speaker
from bot.chat.post import Post
from bot.host.change import Change
from bot.service import Service
from bot.store.database import StorageFailed
from bot.store.outbox import Destination

log = logging.getLogger(__name__)
LONGEST_BACK_OFF = 120
LONGEST_HOLD = 3
MOST_AT_ONCE = 100


@dataclass
class _Lane:
    task: asyncio.Task[None]
    stirred: asyncio.Event = field(default_factory=asyncio.Event)


class Courier:
    def __init__(self, client: discord.Client, service: Service) -> None:
        self._service = service
        self._post = Post(client)
        self._lanes: dict[Destination, _Lane] = {}
        self._parked: dict[Destination, int] = {}
        """The channels that refuse the bot, with their servers."""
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
            self._wake(destination)

    def retry(self, guild: int) -> None:
        """Something has changed in this server that may let the bot post again."""
        for destination in [parked for parked, server in self._parked.items() if server == guild]:
            self._wake(destination)

    async def drain(self) -> None:
        if self._lanes:
            await asyncio.wait([lane.task for lane in self._lanes.values()])

    async def close(self) -> None:
        for lane in self._lanes.values():
            lane.task.cancel()
        await self.drain()

    def lend(self, interaction: discord.Interaction) -> None:
        self._post.borrow(interaction)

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
    def speaking(self, game: int, speaker: Speaker) -> Iterator[None]:
        """Let this game's next table message be the answer to an interaction."""
        self._speakers[game] = speaker
        try:
            yield
        finally:
            if self._speakers.get(game) is speaker:
                del self._speakers[game]

    def _wake(self, destination: Destination) -> None:
        self._parked.pop(destination, None)
        if destination in self._lanes:
            self._lanes[destination].stirred.set()
        else:
            self._lanes[destination] = _Lane(asyncio.create_task(self._run(destination)))

    async def _run(self, destination: Destination) -> None:
        stirred, failures = self._lanes[destination].stirred, 0
        delivery = Delivery(self._service, self._post, destination, self._speakers)
        try:
            while True:
                if holds := [hold for hold, game in self._holds.items() if game == destination.game]:
                    await asyncio.wait(holds, timeout=LONGEST_HOLD)
                stirred.clear()
                try:
                    more, failures = await self._attempt(delivery), 0
                except Blocked as blocked:
                    if not stirred.is_set():
                        self._parked[destination] = blocked.guild
                        return
                except Exception as error:
                    pause, failures = min(2**failures, LONGEST_BACK_OFF), failures + 1
                    _report(destination, error, pause)
                    with suppress(TimeoutError):
                        await asyncio.wait_for(stirred.wait(), pause)
                else:
                    if not more and not stirred.is_set():
                        return
        finally:
            del self._lanes[destination]

    async def _attempt(self, delivery: Delivery) -> bool:
        self.at_work += 1
        try:
            async with self._room:
                return await delivery.next()
        finally:
            self.at_work -= 1


def _report(destination: Destination, error: Exception, pause: int) -> None:
    expected = isinstance(error, discord.HTTPException | aiohttp.ClientError | OSError | StorageFailed)
    cause = f"status {error.status}" if isinstance(error, discord.HTTPException) else type(error).__name__
    log.warning(
        "game %s: a notice failed (%s); next try in %s s",
        destination.game,
        cause,
        pause,
        exc_info=not expected,
    )
