"""Who is signed in on the web. A token is stored only as its hash, so the database signs nobody in."""

import secrets
from collections.abc import Callable, Iterable
from hashlib import sha256
from typing import Literal, TypeAlias

from bot.host.options import DAY, MINUTE
from bot.host.player import User
from bot.store.database import Database, Statement

Kind: TypeAlias = Literal["link", "cookie"]
LASTS: dict[Kind, float] = {"link": 10 * MINUTE, "cookie": 30 * DAY}
MOST_EACH = 20
"""Of a person's links, and of their cookies. A new one ends the oldest."""


def _hashed(token: str) -> bytes:
    return sha256(token.encode(errors="replace")).digest()


class SignIns:
    def __init__(self, database: Database, unix_time: Callable[[], float]) -> None:
        self._database, self._unix_time = database, unix_time
        self._redeeming: set[str] = set()
        self.listeners: list[Callable[[User], None]] = []
        """Told when a sign-in of this person may have ended before its time."""

    async def issue(self, user: User, kind: Kind, *also: Statement) -> str:
        token = secrets.token_urlsafe(32)
        row = _hashed(token), user, kind, self._unix_time() + LASTS[kind]
        oldest = (
            "SELECT hash FROM sign_ins WHERE user = ? AND kind = ? ORDER BY expires DESC LIMIT -1 OFFSET ?"
        )
        make_room = f"DELETE FROM sign_ins WHERE hash IN ({oldest})", (user, kind, MOST_EACH - 1)
        await self._database.write_all([*also, make_room, ("INSERT INTO sign_ins VALUES (?, ?, ?, ?)", row)])
        return token

    async def user_of(self, token: str, kind: Kind = "cookie") -> User | None:
        query = "SELECT user FROM sign_ins WHERE hash = ? AND kind = ? AND expires > ?"
        user: User | None = await self._database.value(query, _hashed(token), kind, self._unix_time())
        return user

    async def all_signed_in(self, users: Iterable[User]) -> bool:
        query = "SELECT 1 FROM sign_ins WHERE user = ? AND kind = 'cookie' AND expires > ? LIMIT 1"
        return all([await self._database.value(query, user, self._unix_time()) for user in users])

    async def redeem(self, link: str) -> str | None:
        """Trade a link's token for a cookie's, once."""
        if link in self._redeeming:
            return None
        self._redeeming.add(link)
        try:
            user = await self.user_of(link, "link")
            used = "DELETE FROM sign_ins WHERE hash = ?", (_hashed(link),)
            return await self.issue(user, "cookie", used) if user else None
        finally:
            self._redeeming.remove(link)

    async def end(self, cookie: str) -> None:
        if user := await self.user_of(cookie):
            await self._database.write("DELETE FROM sign_ins WHERE hash = ?", _hashed(cookie))
            self._tell(user)

    async def end_all(self, user: User) -> None:
        await self._database.write("DELETE FROM sign_ins WHERE user = ?", user)
        self._tell(user)

    async def erase_expired(self) -> None:
        await self._database.write("DELETE FROM sign_ins WHERE expires <= ?", self._unix_time())

    def _tell(self, user: User) -> None:
        for listener in self.listeners:
            listener(user)
