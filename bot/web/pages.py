"""The pages that are open, each with a stream of server-sent events.

Nothing is queued for a page. It is only marked when its game changes, and draws what is then the case.
"""

import asyncio
import re
from collections import defaultdict
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import NoReturn

from aiohttp import web

from bot.host.change import Change
from bot.host.player import User
from bot.host.table import Table
from bot.service import Service
from bot.web.access import COOKIE, VISITOR, Access
from bot.web.gzip_stream import GzipStream
from bot.web.limits import MOST_PAGES, MOST_PAGES_EACH, Limits
from bot.web.problems import Busy, NotFound, TooMany
from bot.web.static_files import takes_gzip
from engine.refusal import Refusal

KEEP_ALIVE = 20
"""Seconds of silence, after which a comment is sent and the visitor's right to be here is checked."""
SLOWEST_READ = 10
"""Seconds. A reader who leaves the buffers full for so long is dropped."""
BREATHER = 0.002
"""Seconds that everything else gets before each page is drawn, however many are waiting."""


class _Ended(Exception):
    """Leaves the block of `Pages.open`."""


class OpenPage:
    def __init__(
        self, request: web.Request, game: int, service: Service, access: Access, turn: asyncio.Lock
    ) -> None:
        self.request, self.user, self.game = request, request[VISITOR], game
        self._service, self._access, self._turn = service, access, turn
        self._gzip = GzipStream() if takes_gzip(request) else None
        # The last header keeps nginx from collecting the events.
        headers = {"Content-Type": "text/event-stream", "X-Accel-Buffering": "no"}
        self.response = web.StreamResponse(
            headers=headers | ({"Content-Encoding": "gzip"} if self._gzip else {})
        )
        self._woken, self._changed, self._over = asyncio.Event(), False, False
        self._quiet_until = 0.0

    async def send(self, event: str, data: str, id: str | int | None = None) -> None:
        await self._check_signed_in()
        fields = [f"event: {event}", *(f"data: {line}" for line in re.split(r"\r\n?|\n", data))]
        await self.write("\n".join(fields if id is None else [f"id: {id}", *fields]))

    async def changed(self) -> Table:
        """Wait until the game has changed since the last call, or the opening. Gives it as it is now."""
        while True:
            # A change that sends nothing does not put this off, or its time would tell of a secret one.
            with suppress(TimeoutError):
                async with asyncio.timeout_at(self._quiet_until):
                    await self._woken.wait()
            if self._changed and not self._over:
                # Only one page of a game is in the queue, so that a large audience holds up no other game.
                async with self._service.lock(f"pages of {self.game}"), self._turn:
                    await asyncio.sleep(BREATHER)
            self._woken.clear()
            changed, self._changed = self._changed, False
            await self._check_signed_in()
            try:
                table = await self._access.load(self.user, self.game)
            except NotFound:
                await self._close()
            except Refusal:
                raise _Ended from None  # It may pass, and the browser tries again.
            if asyncio.get_running_loop().time() >= self._quiet_until:
                await self.write(":")
            if changed:
                return table

    async def _check_signed_in(self) -> None:
        if self._over:
            raise _Ended
        if await self._service.sign_ins.user_of(self.request[COOKIE]) is None:
            await self._close()

    async def _close(self) -> NoReturn:
        await self.write("event: closed\ndata: ")
        raise _Ended

    async def write(self, lines: str) -> None:
        data = f"{lines}\n\n".encode()
        await self._write(self._gzip.piece(data) if self._gzip else data)

    async def finish(self) -> None:
        if self._gzip:
            await self._write(self._gzip.end())

    async def _write(self, data: bytes) -> None:
        try:
            async with asyncio.timeout(SLOWEST_READ):
                await self.response.write(data)
        except (TimeoutError, ConnectionError):
            if transport := self.request.transport:
                transport.abort()
            raise _Ended from None
        self._quiet_until = asyncio.get_running_loop().time() + KEEP_ALIVE

    def wake(self, *, changed: bool = False, over: bool = False) -> None:
        self._changed |= changed
        self._over |= over
        self._woken.set()


class Pages:
    def __init__(self, service: Service, access: Access, limits: Limits) -> None:
        self._service, self._access, self._limits = service, access, limits
        self._of_game = defaultdict[int, set[OpenPage]](set)
        self._open: set[OpenPage] = set()
        self._turn = asyncio.Lock()
        service.listeners.append(self._on_change)
        service.sign_ins.listeners.append(self._on_sign_out)

    def __len__(self) -> int:
        return len(self._open)

    @asynccontextmanager
    async def open(self, request: web.Request, table: Table) -> AsyncIterator[OpenPage]:
        """Start the stream. When it is over, `send` or `changed` leaves the block: return `page.response`.

        Its last event is `closed` if the visitor is signed out or may no longer see the game. If it ends
        without that, the browser should connect again.
        """
        page = OpenPage(request, table.id, self._service, self._access, self._turn)
        self._check_room(page.user)
        self._open.add(page)
        self._of_game[table.id].add(page)
        self._limits.settle(request)
        try:
            if await self._service.games.load(table.id) != table:  # While Discord was being asked.
                page.wake(changed=True)
            await page.response.prepare(request)
            await page.write(":")
            yield page
        except (_Ended, ConnectionError):
            with suppress(_Ended):
                await page.finish()
        finally:
            self._open.remove(page)
            self._of_game[table.id].remove(page)
            if not self._of_game[table.id]:
                del self._of_game[table.id]

    def _check_room(self, user: User) -> None:
        own = [page for page in self._open if page.user == user]
        for page in own:
            if page.request.transport is None:  # Its reader has gone, which only a write would show.
                page.wake(over=True)
        if sum(page.request.transport is not None for page in own) >= MOST_PAGES_EACH:
            raise TooMany
        if len(self._open) >= MOST_PAGES:
            raise Busy

    def _on_change(self, change: Change) -> None:
        for page in self._of_game.get(change.table.id, ()):
            page.wake(changed=True)

    def _on_sign_out(self, user: User) -> None:
        for page in self._open:
            if page.user == user:
                page.wake()

    def end_all(self) -> None:
        for page in self._open:
            page.wake(over=True)
