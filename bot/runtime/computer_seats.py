"""Plays the computer seats: when a table waits for one, it thinks and makes a request like anyone else."""

import asyncio
import logging
from functools import partial

from bot.host import requests
from bot.host.change import Change
from bot.host.table import Table, Wait
from bot.host.waits import RETHINK_AFTER, is_thinking
from bot.runtime.worker import Worker
from bot.service import Service
from bot.store.database import StorageFailed
from engine.advisor.player import advise, agrees
from engine.refusal import Refusal
from render.reasons import why

log = logging.getLogger(__name__)


def _owed(table: Table) -> Wait | None:
    waits = table.waits if table.status == "playing" else ()
    return next((wait for wait in waits if is_thinking(table, wait)), None)


class ComputerSeats:
    def __init__(self, service: Service, worker: Worker) -> None:
        self._service = service
        self._worker = worker
        self._latest: dict[int, Table] = {}
        self._tasks: dict[int, asyncio.Task[None]] = {}
        self._closed = False
        service.listeners.append(self._on_change)

    async def resume(self) -> None:
        """Repeat the thoughts that the last process did not finish."""
        for game in await self._service.games.due(self._service.clock.now() + RETHINK_AFTER, 1000):
            try:
                self._consider(await self._service.load(game))
            except Refusal:
                continue

    async def close(self) -> None:
        self._closed = True
        tasks = list(self._tasks.values())
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    def _on_change(self, change: Change) -> None:
        self._consider(change.table)

    def _consider(self, table: Table) -> None:
        if not self._closed and (table.id in self._tasks or _owed(table)):
            self._latest[table.id] = table
            if table.id not in self._tasks:
                self._tasks[table.id] = asyncio.create_task(self._play(table.id))

    async def _play(self, game: int) -> None:
        try:
            while wait := _owed(table := self._latest[game]):
                request = await self._think(table, wait)
                try:
                    await self._service.submit(
                        game, requests.Asker(computer=wait.seat, decision=table.decision), request
                    )
                except Refusal:
                    if self._latest[game] is table:  # Otherwise somebody moved meanwhile: think again.
                        raise
        except StorageFailed:
            pass  # The wait's deadline brings the thought back.
        except Refusal as refusal:  # Its text could name a card in a private hand.
            log.error("game %s: the computer's move was refused (%s)", game, type(refusal).__name__)
        except Exception:
            log.exception("game %s: the computer could not move, and will try again", game)
        finally:
            del self._tasks[game], self._latest[game]

    async def _think(self, table: Table, wait: Wait) -> requests.Request:
        seen = table.view(wait.seat)
        if wait.duty == "consent":
            assert table.consent
            moves = table.consent.moves
            return requests.Answer(table.consent.number, await self._worker.run(partial(agrees, seen, moves)))
        (advice, *_) = await self._worker.run(partial(advise, seen, refused=frozenset(table.refused)))
        if advice.moves:
            return requests.Play(advice.moves, why(advice))
        return requests.Pass() if wait.duty == "window" else requests.EndTurn(confirmed=True)
