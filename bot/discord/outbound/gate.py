"""The one way to Discord for every request that counts against its global limit.

It stands in front of discord.py's HTTP client, so no call site can forget it. Answers to interactions take
another way inside discord.py, and never wait here.

A caller may be canceled or time out at any moment. A request that has not been sent by then never is, and one
that has been runs to its end: canceled inside discord.py during a global 429, it would stop all others.
"""

import asyncio
from collections.abc import Callable
from contextvars import ContextVar
from dataclasses import dataclass
from time import perf_counter
from typing import Any

import aiohttp
from discord.http import HTTPClient

from bot.discord.outbound.rate_limit import RateLimit

TURN_LASTS = 0.1
"""Seconds. A request that discord.py holds back for longer, or repeats, needs another turn."""


class _Unwanted(Exception):
    """Ends a request whose caller has gone, as a failed connection would."""


@dataclass
class _Request:
    turn_ends: float
    wanted: bool = True


_current = ContextVar[_Request | None]("request", default=None)


class Gate:
    def __init__(self, trace: aiohttp.TraceConfig) -> None:
        """`trace` is that of the client's session."""
        self._limit = RateLimit()
        self._under_way: set[asyncio.Task[Any]] = set()
        self.listeners: list[Callable[[], None]] = []
        """Called in a caller's own task, when its turn has come."""
        trace.on_request_start.append(self._before_attempt)

    def guard(self, http: HTTPClient) -> None:
        send = http.request

        async def send_as(request: _Request, *arguments: Any, **options: Any) -> Any:
            _current.set(request)
            return await send(*arguments, **options)

        async def guarded(*arguments: Any, **options: Any) -> Any:
            await self._limit.wait()
            for listener in self.listeners:
                listener()
            request = _Request(perf_counter() + TURN_LASTS)
            task = asyncio.create_task(send_as(request, *arguments, **options))
            self._under_way.add(task)
            task.add_done_callback(self._on_done)
            try:
                await asyncio.wait([task])
            finally:
                request.wanted = False
            return task.result()

        http.request = guarded  # type: ignore[method-assign]

    def _on_done(self, task: asyncio.Task[Any]) -> None:
        self._under_way.remove(task)
        if not task.cancelled():
            task.exception()  # Or asyncio would log the failure of one whose caller has gone.

    async def _before_attempt(self, *_: object) -> None:
        if request := _current.get():
            if request.wanted and perf_counter() > request.turn_ends:
                await self._limit.wait()
            request.turn_ends = 0
            if not request.wanted:
                raise _Unwanted
