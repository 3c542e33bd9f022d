"""People on the web, without a browser: pages that stay open, and a player who taps what the page offers."""

import asyncio
import re
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from random import Random
from time import monotonic
from typing import NamedTuple

import aiohttp

from benchmarks.traffic import percentile
from bot.runtime.tasks import cancel_all
from bot.ui.control_ids import ControlId, unpack
from engine.moves import Discard, Drive, Treat

OPENING_AT_ONCE = 24
PATIENCE = 120
BETWEEN_TAPS = 0.25


class Visitor(NamedTuple):
    site: str
    game: int
    channel: int
    cookie: str

    @property
    def page(self) -> str:
        return f"{self.site}/g/{self.game}"

    @property
    def headers(self) -> dict[str, str]:
        return {"Cookie": f"pandemic={self.cookie}", "Origin": self.site}


def decision_on(html: str) -> int:
    return int(re.findall(r'data-decision="(\d+)"', html)[-1])


def next_control(html: str, rng: Random) -> str | None:
    """Pass, or else take a plain step, or else end the turn. None once the game is over."""
    named = {name: ControlId.read(name).press for name in re.findall(r'data-press="([^"]+)"', html)}

    def tagged(tag: str) -> list[str]:
        return [name for name, press in named.items() if press.tag == tag]

    def is_plain(name: str) -> bool:
        return all(isinstance(move, Drive | Treat | Discard) for move in unpack(named[name].arguments))

    if tagged("rematch"):
        return None
    anyway = [name for name in tagged("end") if named[name].arguments[1:] == (1,)]
    steps = [name for name in tagged("do") if is_plain(name) and len(unpack(named[name].arguments)) == 1]
    return rng.choice(anyway or tagged("pass")[:1] or steps or tagged("end")[:1] or tagged("card"))


class Stream:
    """A page's updates, which it follows as a browser does."""

    def __init__(self, session: aiohttp.ClientSession, visitor: Visitor) -> None:
        self._session, self._visitor = session, visitor
        self.updates, self.is_open, self.began = 0, False, asyncio.Event()
        self.shown_at: dict[int, float] = {}
        """By decision."""

    async def follow(self) -> None:
        while not self.began.is_set():
            async with self._session.get(f"{self._visitor.page}/live", headers=self._visitor.headers) as live:
                if live.ok:
                    await self._read(live)
            await asyncio.sleep(1)

    async def _read(self, live: aiohttp.ClientResponse) -> None:
        self.is_open, unread = True, b""
        try:
            async for more in live.content.iter_any():
                *events, unread = (unread + more).split(b"\n\n")
                for event in (each for each in events if each.startswith(b"event: screen")):
                    self.updates += 1
                    self.shown_at.setdefault(decision_on(event.decode()), monotonic())
                    self.began.set()
        finally:
            self.is_open = False


@asynccontextmanager
async def open_pages(visitors: Sequence[Visitor]) -> AsyncIterator[list[Stream]]:
    connector, forever = aiohttp.TCPConnector(limit=0), aiohttp.ClientTimeout()
    async with aiohttp.ClientSession(connector=connector, timeout=forever) as session:
        streams, tasks = [Stream(session, visitor) for visitor in visitors], list[asyncio.Task[None]]()
        room = asyncio.Semaphore(OPENING_AT_ONCE)

        async def begin(stream: Stream) -> None:
            async with room:
                tasks.append(asyncio.create_task(stream.follow()))
                await asyncio.wait_for(stream.began.wait(), PATIENCE)

        try:
            await asyncio.gather(*map(begin, streams))
            yield streams
        finally:
            await cancel_all(tasks)


async def tap_away(pairs: Sequence[tuple[Visitor, Visitor]], seconds: float) -> dict[str, float]:
    """Play these games one after the other. The times are until the bytes have arrived."""
    rng, end, own, others = Random(0), monotonic() + seconds, list[float](), list[float]()
    async with aiohttp.ClientSession(raise_for_status=True) as session:
        for player, onlooker in pairs:
            async with open_pages([player, onlooker]) as (_, watching):
                html, tapped = await (await session.get(player.page, headers=player.headers)).text(), {}
                while monotonic() < end and (control := next_control(html, rng)):
                    before, began = decision_on(html), monotonic()
                    form = {"control": control}
                    answer = await session.post(f"{player.page}/tap", data=form, headers=player.headers)
                    if (decision := decision_on(html := await answer.text())) != before:
                        own.append(monotonic() - began)
                        tapped[decision] = began
                    await asyncio.sleep(BETWEEN_TAPS)
                for decision, began in tapped.items():
                    shown = (at for number, at in watching.shown_at.items() if number >= decision)
                    others.append(min(shown, default=monotonic()) - began)
            if monotonic() >= end:
                break
    return {"taps": len(own), "p95_answer_ms": percentile(own, 95), "p95_update_ms": percentile(others, 95)}
