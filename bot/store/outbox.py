"""Notices that are still owed, and where the editable messages stand."""

from typing import NamedTuple

from bot.host.change import Notice
from bot.host.table import CHANNEL, User
from bot.store.database import Database
from bot.store.stored import decoded


class Destination(NamedTuple):
    game: int
    to: User
    """A user's DMs, or CHANNEL."""


class Posted(NamedTuple):
    channel: int
    message: int


class Outbox:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def destinations(self) -> list[Destination]:
        return [
            Destination(*row)
            for row in await self._database.rows("SELECT DISTINCT game, recipient FROM outbox")
        ]

    async def owed(self, destination: Destination) -> dict[int, Notice]:
        """By id, oldest first."""
        rows = await self._database.rows(
            "SELECT id, CAST(notice AS BLOB) FROM outbox WHERE game = ? AND recipient = ? ORDER BY id",
            *destination,
        )
        # Whatever a damaged notice said, this says what the game is waiting for now.
        instead = Notice("table" if destination.to == CHANNEL else "prompt", destination.to)
        return {number: decoded(notice, Notice) or instead for number, notice in rows}

    async def posted(self, destination: Destination) -> dict[str, Posted]:
        """By slot: `table`, `prompt` or `hand`."""
        rows = await self._database.rows(
            "SELECT slot, channel, message FROM messages WHERE game = ? AND recipient = ?", *destination
        )
        return {slot: Posted(channel, message) for slot, channel, message in rows}

    async def settle(
        self, destination: Destination, done: list[int], slots: dict[str, Posted | None]
    ) -> None:
        """Strike these notices, and note which messages now fill which slots."""
        async with self._database.transaction() as connection:
            cursor = await connection.executemany("DELETE FROM outbox WHERE id = ?", [(n,) for n in done])
            if not cursor.rowcount:  # The game or the person was erased meanwhile.
                return
            for slot, posted in slots.items():
                if posted is None:
                    await connection.execute(
                        "DELETE FROM messages WHERE game = ? AND recipient = ? AND slot = ?",
                        (*destination, slot),
                    )
                else:
                    await connection.execute(
                        "INSERT OR REPLACE INTO messages VALUES (?, ?, ?, ?, ?)",
                        (*destination, slot, *posted),
                    )
