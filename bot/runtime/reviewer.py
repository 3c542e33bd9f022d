"""Makes the reviews that people ask for: one at a time, and a turn at a time in the worker's spare time."""

import asyncio
import logging
from contextlib import suppress
from functools import partial

from bot.host.history import played_turns
from bot.runtime.worker import Worker
from bot.service import Service
from bot.store.database import StorageFailed
from engine.advisor.review import Review, review_turn
from engine.refusal import Refusal

log = logging.getLogger(__name__)


class Reviewer:
    def __init__(self, service: Service, worker: Worker) -> None:
        self._service, self._worker = service, worker
        self._tasks: dict[int, asyncio.Task[Review | None]] = {}
        self._one_at_a_time = asyncio.Lock()

    async def resume(self) -> None:
        """Make those that the last process did not finish."""
        for game in await self._service.reviews.wanted():
            self._start(game)

    async def ask(self, game: int) -> asyncio.Task[Review | None]:
        """The work on this game's review, which all who ask share. It gives None if it fails."""
        if game not in self._tasks:
            with suppress(StorageFailed):  # They still get the review, though it is not kept.
                await self._service.reviews.want(game)
        return self._start(game)

    async def close(self) -> None:
        tasks = list(self._tasks.values())
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    def _start(self, game: int) -> asyncio.Task[Review | None]:
        if game not in self._tasks:
            self._tasks[game] = asyncio.create_task(self._settle(game))
        return self._tasks[game]

    async def _settle(self, game: int) -> Review | None:
        reviews, review = self._service.reviews, None
        try:
            with suppress(StorageFailed):
                async with self._one_at_a_time:
                    review = await reviews.kept(game) or await self._make(game)
                await (reviews.keep(game, review) if review else reviews.give_up(game))
        finally:
            del self._tasks[game]
        return review

    async def _make(self, game: int) -> Review | None:
        try:
            table = await self._service.load(game)
            turns = played_turns(table, await self._service.games.log(table))
            return Review(tuple([await self._worker.run_when_idle(partial(review_turn, t)) for t in turns]))
        except Refusal as refusal:
            log.warning("game %s: it has no review (%s)", game, type(refusal).__name__)
        except Exception:
            log.exception("game %s: its review failed", game)
        return None
