"""What the web asks of Discord, and its short memory of the answers."""

import asyncio
from collections.abc import Callable, Coroutine, Hashable
from typing import Any, Generic, Protocol, TypeVar

from bot.host.player import User
from bot.host.table import Table
from bot.ui.front_end import FrontEnd

T = TypeVar("T")
RETRY_AFTER = 5
"""Seconds for which a failure is remembered."""


class Lookups(Protocol):
    """Raises TimeoutError where Discord does not say."""

    async def visit(self, user: User, table: Table) -> FrontEnd | None:
        """For this person in this table's channel, or None if they cannot see it."""

    async def name(self, guild: int, user: User) -> str | None:
        """None for somebody who has left."""

    def place(self, place: int) -> str | None:
        """The name of a server or a channel, if it is at hand."""


class Answers(Generic[T]):
    """The latest answers about people. Whoever asks the same meanwhile shares the question."""

    def __init__(self, unix_time: Callable[[], float], most: int, lasts: Callable[[T], float]) -> None:
        self._unix_time, self._most, self._lasts = unix_time, most, lasts
        self._kept: dict[tuple[User, Hashable], tuple[float, asyncio.Task[T]]] = {}

    async def get(self, user: User, key: Hashable, ask: Callable[[], Coroutine[Any, Any, T]]) -> T:
        kept = self._kept.pop((user, key), None)
        if kept is None or self._is_outdated(*kept):
            kept = self._unix_time(), asyncio.create_task(ask())
        self._kept[user, key] = kept
        if len(self._kept) > self._most:
            del self._kept[next(iter(self._kept))]
        return await asyncio.shield(kept[1])

    def _is_outdated(self, asked: float, answer: asyncio.Task[T]) -> bool:
        if not answer.done():
            return False
        lasts = RETRY_AFTER if answer.exception() else self._lasts(answer.result())
        return self._unix_time() >= asked + lasts

    def forget(self, user: User) -> None:
        self._kept = {key: kept for key, kept in self._kept.items() if key[0] != user}
