"""Makes the reviews that people ask for: one at a time, and a turn at a time in the worker's spare time."""

import asyncio
import logging
from collections import Counter
from contextlib import suppress
from functools import partial

from bot.host.history import played_turns
from bot.runtime.fair_lock import FairLock
from bot.runtime.tasks import cancel_all
from bot.runtime.worker import Worker, WorkerFailed
from bot.service import Service
from bot.store.database import StorageFailed
from engine.advisor.review import Review, review_turn
from engine.language import ngettext
from engine.refusal import Refusal

log = logging.getLogger(__name__)
MOST_IN_A_SERVER = 10
"""Reviews that wait or are being made."""


class Reviewer:
    def __init__(self, service: Service, worker: Worker) -> None:
        self._service, self._worker = service, worker
        self._tasks: dict[int, asyncio.Task[Review | None]] = {}
        self._turns, self._waiting = FairLock(), Counter[int]()
        self._asking = asyncio.Lock()

    async def resume(self) -> None:
        """Make those that the last process did not finish."""
        for game in await self._service.reviews.wanted():
            with suppress(Refusal):
                self._start(game, (await self._service.load(game)).guild)

    async def ask(self, game: int) -> asyncio.Task[Review | None]:
        """The work on this game's review, which all who ask share. It gives None if it fails."""
        guild = (await self._service.load(game)).guild
        async with self._asking:
            if game not in self._tasks:
                if self._waiting[guild] >= MOST_IN_A_SERVER:
                    raise Refusal(
                        ngettext(
                            "This server is waiting for {n} review, the limit. Ask again soon.",
                            "This server is waiting for {n} reviews, the limit. Ask again soon.",
                            MOST_IN_A_SERVER,
                        )
                    )
                with suppress(StorageFailed):  # They still get the review, though it is not kept.
                    await self._service.reviews.want(game)
            return self._start(game, guild)

    async def close(self) -> None:
        await cancel_all(self._tasks.values())

    def _start(self, game: int, guild: int) -> asyncio.Task[Review | None]:
        if game not in self._tasks:
            self._waiting[guild] += 1
            self._tasks[game] = asyncio.create_task(self._settle(game, guild))
        return self._tasks[game]

    async def _settle(self, game: int, guild: int) -> Review | None:
        reviews, review = self._service.reviews, None
        try:
            with suppress(StorageFailed, WorkerFailed):  # It stays wanted, for the next start.
                async with self._turns.of(guild):
                    review = await reviews.kept(game) or await self._make(game)
                await (reviews.keep(game, review) if review else reviews.give_up(game))
        finally:
            del self._tasks[game]
            self._waiting -= Counter([guild])
        return review

    async def _make(self, game: int) -> Review | None:
        try:
            table = await self._service.load(game)
            turns = played_turns(table, await self._service.games.log(table))
            return Review(tuple([await self._worker.run_when_idle(partial(review_turn, t)) for t in turns]))
        except WorkerFailed:
            raise
        except Refusal as refusal:
            log.warning("game %s: it has no review (%s)", game, type(refusal).__name__)
        except Exception:
            log.exception("game %s: its review failed", game)
        return None
