"""What people and places are called. It is kept in memory only."""

import asyncio
from collections.abc import Iterable
from functools import partial

from bot.host.options import HOUR
from bot.host.player import User
from bot.runtime.answers import Answers
from bot.service import Service
from bot.web.lookups import Lookups
from engine.language import pgettext

MOST_NAMES = 10_000


class Names:
    def __init__(self, service: Service, lookups: Lookups) -> None:
        self._lookups = lookups
        self._names = Answers[str | None](service.clock.unix_time, MOST_NAMES, lambda name: HOUR)
        service.sign_ins.listeners.append(self._names.forget)

    async def of(self, guild: int, users: Iterable[User]) -> dict[User, str]:
        """Each of them has one, even if Discord does not say it."""
        users = list(dict.fromkeys(users))
        names = await asyncio.gather(*(self._name(guild, user) for user in users))
        return {
            user: name or pgettext("in place of a name", "Somebody")
            for user, name in zip(users, names, strict=True)
        }

    async def _name(self, guild: int, user: User) -> str | None:
        try:
            return await self._names.get(user, guild, partial(self._lookups.name, guild, user))
        except TimeoutError:
            return None

    def of_place(self, place: int) -> str | None:
        """Of a server or a channel. Ask only for one that the reader can see."""
        return self._lookups.place(place)
