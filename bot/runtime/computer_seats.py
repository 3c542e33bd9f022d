"""Plays the computer seats: when a table waits for one, it thinks and makes a request like anyone else."""

import asyncio
import logging
from functools import partial
from typing import assert_never

from bot.host import requests
from bot.host.change import Change
from bot.host.clocks import RETHINK_AFTER, is_thinking
from bot.host.table import Table, Wait
from bot.runtime.lesson_partner import by_the_plan
from bot.runtime.worker import Worker
from bot.service import Service
from bot.store.database import StorageFailed
from engine import moves
from engine.advisor.player import advise, objection
from engine.pieces import FORECAST_DEPTH
from engine.refusal import Refusal
from engine.world import members
from render.reasons import OBJECTIONS, why

log = logging.getLogger(__name__)


def _owed(table: Table) -> Wait | None:
    waits = table.waits if table.status == "playing" else ()
    return next((wait for wait in waits if is_thinking(table, wait)), None)


def _plainest(table: Table, wait: Wait) -> requests.Request:
    """An answer that the rules always take."""
    seen = table.view(wait.seat)
    match wait.duty:
        case "consent":
            assert table.consent
            return requests.Answer(table.consent.number, yes=False)
        case "turn":
            return requests.EndTurn(confirmed=True)
        case "window":
            return requests.Pass()
        case "discard":
            return requests.Play((moves.Discard(wait.seat, members(seen.hands[wait.seat])[0]),))
        case "forecast":
            return requests.Play((moves.Arrange(tuple(seen.known_top[:FORECAST_DEPTH])),))
        case "vote" | "away-vote" | "seat-offer" | "begin" | "invitation" | "last-call" | "look":
            raise ValueError(f"Only people are asked to {wait.duty}.")
        case _:
            assert_never(wait.duty)


class ComputerSeats:
    def __init__(self, service: Service, worker: Worker) -> None:
        self._service = service
        self._worker = worker
        self._latest: dict[int, Table] = {}
        self._tasks: dict[int, asyncio.Task[None]] = {}
        self._closed = False
        self._one_at_a_time = asyncio.Lock()
        """So that a person's hint has one thought ahead of it at most."""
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
                try:
                    async with self._one_at_a_time:
                        request = await self._think(table, wait)
                    await self._submit(table, wait, request)
                except StorageFailed:
                    raise
                except Refusal as refusal:  # The same question would get the same thought, forever.
                    # The refusal's text could name a card in a private hand.
                    log.warning("game %s: the computer's move was refused (%s)", game, type(refusal).__name__)
                    await self._submit(table, wait, _plainest(table, wait))
        except StorageFailed:
            pass  # The wait's deadline brings the thought back.
        except Refusal as refusal:
            log.error("game %s: the computer has no move (%s)", game, type(refusal).__name__)
        except Exception:
            log.exception("game %s: the computer could not move, and will try again", game)
        finally:
            del self._tasks[game], self._latest[game]

    async def _submit(self, table: Table, wait: Wait, request: requests.Request) -> None:
        asker = requests.Asker(computer=wait.seat, decision=table.decision)
        try:
            await self._service.submit(table.id, asker, request)
        except Refusal:
            if self._latest[table.id] is table:  # Otherwise somebody moved meanwhile: think again.
                raise

    async def _think(self, table: Table, wait: Wait) -> requests.Request:
        if planned := by_the_plan(table, wait):
            return planned
        seen = table.view(wait.seat)
        match wait.kind.computer:
            case "agrees":
                assert table.consent
                why_not = await self._worker.run(partial(objection, seen, table.consent.moves))
                reason = OBJECTIONS[why_not] if why_not else ""
                return requests.Answer(table.consent.number, yes=not why_not, why=reason)
            case "advises":
                refused = frozenset(table.this_turn.refused)
                (advice, *_) = await self._worker.run(
                    partial(advise, seen, refused=refused, computers=table.computers)
                )
                return requests.Play(advice.moves, why(advice)) if advice.moves else _plainest(table, wait)
            case None:
                return _plainest(table, wait)
            case _:
                assert_never(wait.kind.computer)
