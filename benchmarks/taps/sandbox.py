"""The real service and pages, with the game held in memory, so that a search can go back to any moment."""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import replace
from pathlib import Path
from pkgutil import resolve_name
from random import Random
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import msgspec

from benchmarks.taps.adapters import CHANNEL, GAME, GUILD, Place, Present, adapter
from bot.host.change import Change
from bot.host.requests import Asker, Begin, Request
from bot.host.table import Table
from bot.runtime.clock import Clock
from bot.service import Service
from bot.store.database import open_database
from engine.pieces import Seat


class Moment(NamedTuple):
    table: Table
    log: tuple[Any, ...] = ()
    before: "Moment | None" = None


def user_of(seat: Seat) -> int:
    return seat + 1


class Sandbox:
    def __init__(self, service: Service) -> None:
        self.adapter, self._service = adapter(), service
        self.now: Moment
        vars(service.games).update(load=self._load, save=self._save, log=self._log)

    async def _load(self, _: int) -> Table:
        return self.now.table

    async def _save(self, change: Change, *_: object) -> None:
        self.now = Moment(change.table, (*self.now.log, *change.entries), self.now)

    async def _log(self, table: Table, first_turn: int = 0) -> list[Any]:
        return [entry for entry in self.now.log[: table.entries] if entry.turn >= first_turn]

    async def begin(self, seed: int, hands: str, seats: int = 3) -> Moment:
        players = [{"user": user_of(seat)} for seat in range(seats)]
        lobby = {"id": GAME, "guild": GUILD, "channel": CHANNEL, "players": players, "touched": 0}
        table = msgspec.convert(lobby | {"options": {"hands": hands}, "opener": user_of(0)}, Table)
        self._service.rng = Random(seed)
        return await self.submit(Moment(table), 0, Begin())

    async def submit(self, moment: Moment, seat: Seat, request: Request) -> Moment:
        self.now = moment
        # By name, since the commit that is compared has no such field.
        asker = msgspec.convert({"user": user_of(seat), "spends_anyway": True}, Asker)
        await self._service.submit(GAME, asker, request)
        return self.now

    async def press(
        self, moment: Moment, seat: Seat, place: Place, name: str, values: Sequence[str]
    ) -> tuple[Moment, Any]:
        """What follows, and the page that answers, if any."""
        self.now = moment
        page = await self.adapter.answer(self._service, user_of(seat), place, name, values)
        return self.now, page

    def context(self, moment: Moment, user: int) -> Any:
        """Of a tap on the web."""
        self.now = moment
        assert isinstance(self.adapter, Present)
        ctx = self.adapter.context(self._service, user, (GUILD, CHANNEL))
        ctx.loaded = moment.table
        return ctx

    async def live_page(self, moment: Moment, dm_of: Seat | None = None) -> Any:
        """The table message, or the prompt in somebody's DMs."""
        self.now = moment
        scene = await self.adapter.scene(self._service, moment.table)
        return self.adapter.live_page(scene, 0 if dm_of is None else user_of(dm_of))

    async def seat_page(self, moment: Moment, seat: Seat) -> Any:
        self.now = moment
        scene = await self.adapter.scene(self._service, moment.table)
        return resolve_name("bot.features.table.seat:seat_page")(scene, user_of(seat))

    async def as_sent(self, page: Any) -> Any:
        """discord.py's arguments, without the picture."""
        return await self.adapter.to_edit(replace(page, file=None))


async def _forget(*_: object) -> None: ...


@asynccontextmanager
async def sandbox() -> AsyncIterator[Sandbox]:
    with TemporaryDirectory() as folder:
        async with open_database(Path(folder) / "games.db") as database:
            service = Service(database, await Clock.load(database, lambda: 1.8e9))
            vars(database).update(write=_forget, write_all=_forget)  # A press that is tried leaves no trace.
            yield Sandbox(service)
