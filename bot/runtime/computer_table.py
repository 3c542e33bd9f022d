"""Has a table of computers play each deal once, for people to compare with. It uses only spare time."""

import asyncio
import logging
from contextlib import suppress
from functools import partial

from bot.host.change import Change
from bot.host.deals import Deal
from bot.host.requests import Redraw
from bot.host.scores import Score
from bot.runtime.tasks import Chore
from bot.runtime.worker import Worker, WorkerFailed
from bot.service import Service
from bot.store.database import StorageFailed
from bot.store.deals import wants_computers
from engine.advisor.player.all_seats import play_on
from engine.deal import with_hands

log = logging.getLogger(__name__)
REST = 30
"""Seconds before each deal of a single game. Every game has one, and they must not fill a core."""


class ComputerTable:
    def __init__(self, service: Service, worker: Worker) -> None:
        self._service, self._worker = service, worker
        self._chore = Chore(self._play_all)
        service.listeners.append(self._on_change)

    def resume(self) -> None:
        """Play the deals that wait for it."""
        self._chore.start()

    async def close(self) -> None:
        await self._chore.close()

    def _on_change(self, change: Change) -> None:
        if wants_computers(change):
            self.resume()

    async def _play_all(self) -> None:
        service = self._service
        with suppress(StorageFailed, WorkerFailed):  # It stays wanted, and a game's end brings it back.
            while wanted := await service.deals.next_for_computers():
                guild, deal = wanted
                if deal.kind == "game":
                    await asyncio.sleep(REST)
                await service.deals.note_computers(guild, deal, await self._play(guild, deal))
                await service.tell(await service.standings.games_on(guild, deal), Redraw())

    async def _play(self, guild: int, deal: Deal) -> Score | None:
        if (dealt := await self._service.deals.dealt(guild, deal)) is None:
            return None
        state, turn = with_hands(dealt.opening, open_hands=True), 1
        try:
            while not state.ending:
                state, turn = await self._worker.run_when_idle(partial(play_on, state, turn, deal.key))
        except WorkerFailed:
            raise
        except Exception:
            log.exception("deal %s: the computers could not play it", deal.code)
            return None
        return Score.of(state, turn)
