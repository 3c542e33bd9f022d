"""Plays the computer seats: when a table waits for one, it thinks and makes a request like anyone else."""

import asyncio
import logging
from contextlib import suppress

from bot.host import requests
from bot.host.change import Change
from bot.host.clocks import RETHINK_AFTER, is_thinking
from bot.host.computer_talk import owes_need
from bot.host.duties import Wait
from bot.host.table import Table
from bot.runtime import computer_requests
from bot.runtime.fair_lock import FairLock
from bot.runtime.lesson_partner import by_the_plan
from bot.runtime.tasks import cancel_all
from bot.runtime.worker import Worker, WorkerFailed
from bot.service import Service
from bot.store.database import StorageFailed
from engine.pieces import Seat
from engine.refusal import Refusal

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
        self._turns = FairLock()
        """So that a person's hint has one thought ahead of it at most."""
        service.listeners.append(self._on_change)

    async def resume(self) -> None:
        """Repeat the thoughts that the last process did not finish."""
        games, soon = self._service.games, self._service.clock.now() + RETHINK_AFTER
        for game in [*await games.due(soon, 1000), *await games.without_a_need()]:
            with suppress(Refusal):
                self._consider(await self._service.load(game))

    async def close(self) -> None:
        self._closed = True
        await cancel_all(self._tasks.values())

    def _on_change(self, change: Change) -> None:
        self._consider(change.table)

    def _consider(self, table: Table) -> None:
        if not self._closed and (table.id in self._tasks or _owed(table) or owes_need(table)):
            self._latest[table.id] = table
            if table.id not in self._tasks:
                self._tasks[table.id] = asyncio.create_task(self._play(table.id))

    async def _play(self, game: int) -> None:
        try:
            while (wait := _owed(table := self._latest[game])) or owes_need(table):
                try:
                    if not (wait and by_the_plan(table, wait)):
                        await self._explain_a_delay(game)
                    await (self._answer(table, wait) if wait else self._say_need(table))
                except WorkerFailed:
                    log.error("game %s: the computer could not think, and will try again", game)
                    await asyncio.sleep(RETHINK_AFTER)
        except StorageFailed:
            pass  # The wait's deadline brings the thought back.
        except Refusal as refusal:
            log.error("game %s: the computer has no move (%s)", game, type(refusal).__name__)
        except Exception:
            log.exception("game %s: the computer could not move, and will try again", game)
        finally:
            del self._tasks[game], self._latest[game]

    async def _explain_a_delay(self, game: int) -> None:
        """Also before saying a need, since the computer's own turn may come while that thought waits."""
        self._service.computer_compiling = await self._worker.is_compiling()
        if self._service.computer_compiling and _owed(self._latest[game]):
            await self._service.tell([game], requests.Redraw())

    async def _answer(self, table: Table, wait: Wait) -> None:
        try:
            async with self._turns.of(table.guild):
                request = await computer_requests.answer(self._worker, table, wait)
            self._service.computer_compiling = False
            await self._submit(table, wait.seat, request)
        except StorageFailed:
            raise
        except Refusal as refusal:  # The same question would get the same thought, forever.
            # The refusal's text could name a card in a private hand.
            log.warning("game %s: the computer's move was refused (%s)", table.id, type(refusal).__name__)
            await self._submit(table, wait.seat, computer_requests.plainest(table, wait))

    async def _say_need(self, table: Table) -> None:
        async with self._turns.of(table.guild):
            request = await computer_requests.what_is_needed(self._worker, table)
        self._service.computer_compiling = False
        await self._submit(table, min(table.computers), request)

    async def _submit(self, table: Table, seat: Seat, request: requests.Request) -> None:
        if self._latest[table.id].claims != table.claims:
            return  # Somebody has spoken meanwhile: think again.
        try:
            await self._service.submit(
                table.id, requests.Asker(computer=seat, decision=table.decision), request
            )
        except Refusal:
            if self._latest[table.id] is table:  # Otherwise somebody moved meanwhile: think again.
                raise
