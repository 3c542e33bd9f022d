"""Failures and latency on demand, for requests whose "METHOD /path" matches a regular expression."""

import asyncio
import re
from dataclasses import dataclass
from http import HTTPStatus
from math import inf
from typing import Literal

from benchmarks.loopback.errors import ApiError, RateLimited

RETRY_AFTER = 0.25


@dataclass
class Fault:
    pattern: re.Pattern[str]
    left: float
    """How many more requests it strikes."""
    after: bool
    failure: int | Literal["reset"] | None = None
    seconds: float = 0
    gate: asyncio.Event | None = None
    struck: int = 0
    code: int = 0
    """Discord's error code."""
    retry_after: float = RETRY_AFTER
    is_global: bool = False
    """This and `retry_after` are for a 429."""

    def end(self) -> None:
        self.left = 0
        if self.gate:
            self.gate.set()

    async def strike(self) -> None:
        self.struck += 1
        await (self.gate.wait() if self.gate else asyncio.sleep(self.seconds))
        if self.failure == "reset":
            raise ConnectionResetError
        if self.failure == HTTPStatus.TOO_MANY_REQUESTS:
            limited = RateLimited(self.retry_after, is_global=self.is_global, limit=None)
            limited.code = self.code
            raise limited
        if self.failure is not None:
            raise ApiError(self.failure, self.code, HTTPStatus(self.failure).phrase)


class Faults:
    def __init__(self) -> None:
        self._faults: list[Fault] = []

    def fail(
        self, pattern: str, failure: int | Literal["reset"], times: float = 1, *, after: bool = False
    ) -> Fault:
        """Answers with a status, or resets the connection. With `after`, the request takes effect first."""
        self._faults.append(Fault(re.compile(pattern), times, after, failure))
        return self._faults[-1]

    def delay(self, pattern: str, seconds: float, *, after: bool = False) -> Fault:
        self._faults.append(Fault(re.compile(pattern), inf, after, seconds=seconds))
        return self._faults[-1]

    def hold(self, pattern: str, times: float = inf, *, after: bool = False) -> Fault:
        """A delay that lasts until the fault is ended."""
        self._faults.append(Fault(re.compile(pattern), times, after, gate=asyncio.Event()))
        return self._faults[-1]

    def clear(self) -> None:
        for fault in self._faults:
            fault.end()
        self._faults.clear()

    def take(self, request: str) -> list[Fault]:
        """Every delay for this request, and then the oldest failure."""
        matching = [fault for fault in self._faults if fault.left > 0 and fault.pattern.search(request)]
        failures = [fault for fault in matching if fault.failure is not None]
        taken = [fault for fault in matching if fault.failure is None] + failures[:1]
        for fault in taken:
            fault.left -= 1
        return taken
