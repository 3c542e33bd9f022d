"""A short memory of what Discord has said about people."""

import asyncio
from collections.abc import Callable, Coroutine, Hashable
from typing import Any, Generic, TypeVar

from bot.host.player import User

T = TypeVar("T")
RETRY_AFTER = 5
"""Seconds for which a failure is remembered."""


class Answers(Generic[T]):
    """It keeps the latest so many, each as long as it `lasts`. Whoever asks the same shares the question."""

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
