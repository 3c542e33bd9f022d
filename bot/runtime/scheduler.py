"""The scheduler: one task that sleeps until the earliest deadline in the database."""

import asyncio
import logging
import math
from collections.abc import Awaitable, Callable

from bot.host.change import Change
from bot.host.clocks import next_deadline
from bot.host.options import DAY, HOUR
from bot.host.requests import Asker, Tick
from bot.runtime.tasks import Alarm, Sleep
from bot.service import Service
from bot.store.database import StorageFailed

log = logging.getLogger(__name__)
BATCH = 50
RETRY_SECONDS = 30


class Scheduler:
    def __init__(
        self,
        service: Service,
        idle: Sleep = asyncio.sleep,
        can_hear: Callable[[], Awaitable[bool]] | None = None,
    ) -> None:
        """`idle` returns after so many seconds. `can_hear` finds out whether an answer would have arrived."""
        self._service, self._alarm, self._can_hear = service, Alarm(idle), can_hear
        self._heard_until = -math.inf
        """By the game clock. Silence counts only up to here."""
        self.expected_by = service.clock.now()
        """When, by the game clock, the scheduler should next show life."""
        self.failing = False
        service.listeners.append(self._on_change)
        service.clock.listeners.append(self.wake)

    def _on_change(self, change: Change) -> None:
        deadline = next_deadline(change.table)
        if deadline is not None and (self._alarm.nap is None or deadline < self.expected_by):
            self.wake()

    def wake(self) -> None:
        self._alarm.ring()

    async def run(self) -> None:
        clock = self._service.clock
        while True:
            self._alarm.rung = False
            try:
                seconds = await (self._serve() if clock.running else self._stand_by())
                self.failing = False
            except StorageFailed:
                seconds, self.failing = RETRY_SECONDS, True
            except Exception:
                log.exception("The scheduler could not read its deadlines")
                seconds, self.failing = RETRY_SECONDS, True
            self.expected_by = clock.now() + seconds
            if seconds > 0:
                await self._sleep(seconds)

    async def _sleep(self, seconds: float) -> None:
        # A little longer, or rounding could wake it a hair before the deadline.
        await self._alarm.sleep(seconds + 0.001)
        self.expected_by = self._service.clock.now()

    async def _stand_by(self) -> float:
        """After a failed write, the clock waits for one that works. The players may have stopped trying."""
        if "storage" not in self._service.clock.lacking:
            return DAY
        await self._sleep(RETRY_SECONDS)
        await self._service.clock.save()
        return 0

    async def _serve(self) -> float:
        """Tick the tables that are due. Returns the seconds until the next one is."""
        games, clock = self._service.games, self._service.clock
        deadline, now = await games.next_deadline(), clock.now()
        if deadline is not None and self._heard_until < deadline <= now:
            if self._can_hear and not await self._can_hear():
                return RETRY_SECONDS
            self._heard_until = now
        for game in await games.due(min(self._heard_until, clock.now()), BATCH):
            self.expected_by = clock.now()
            try:
                await self._service.submit(game, Asker(), Tick())
            except StorageFailed:
                raise
            except Exception:
                log.exception("game %s: its deadline failed, and is put off for an hour", game)
                await games.postpone(game, clock.now() + HOUR)
        deadline = await games.next_deadline()
        return min((math.inf if deadline is None else deadline) - clock.now(), DAY)
