"""How much the web takes on. Past these limits it refuses at once."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from aiohttp import web

from bot.host.player import User
from bot.web.problems import Busy, TooMany

MOST_BODY_BYTES = 64 * 1024
SLOWEST_BODY, SLOWEST_ANSWER = 10, 60
"""Seconds."""
REQUESTS_PER_MINUTE_EACH = 600
REQUESTS_PER_MINUTE = 6000
STRANGERS_PER_MINUTE = 1200
"""Requests of all who are signed out. They are counted apart, so that they cannot shut players out."""
MOST_UNDER_WAY_EACH = 8
MOST_UNDER_WAY = 64
MOST_PAGES_EACH = 12
MOST_PAGES = 2000
MOST_CONNECTIONS = 4000


class Limits:
    def __init__(self, unix_time: Callable[[], float]) -> None:
        self._unix_time, self._minute = unix_time, 0
        self._asked, self._all = Counter[User | None](), 0
        self._under_way: dict[int, User] = {}

    def count(self, user: User | None) -> None:
        if (minute := int(self._unix_time() // 60)) != self._minute:
            self._minute, self._asked, self._all = minute, Counter(), 0
        self._asked[user] += 1
        if user is None:
            if self._asked[user] > STRANGERS_PER_MINUTE:
                raise Busy
        elif self._asked[user] > REQUESTS_PER_MINUTE_EACH:
            raise TooMany
        elif self._all >= REQUESTS_PER_MINUTE:
            raise Busy
        else:
            self._all += 1

    @contextmanager
    def working_on(self, request: web.Request, user: User) -> Iterator[None]:
        if list(self._under_way.values()).count(user) >= MOST_UNDER_WAY_EACH:
            raise TooMany
        if len(self._under_way) >= MOST_UNDER_WAY:
            raise Busy
        self._under_way[id(request)] = user
        try:
            yield
        finally:
            self.settle(request)

    def settle(self, request: web.Request) -> None:
        """It is no longer under way, though it may stay open and wait."""
        self._under_way.pop(id(request), None)
