"""Notices that are still owed, and where the editable messages stand."""

from collections.abc import Iterator
from typing import NamedTuple

from bot.host.change import Notice
from bot.host.table import CHANNEL, User
from bot.store.database import Database, Statement, marks
from bot.store.stored import decoded


class Destination(NamedTuple):
    game: int
    to: User
    """A user's DMs, or CHANNEL."""


class Posted(NamedTuple):
    channel: int
    message: int


def _settling(
    destination: Destination, done: list[int], slots: dict[str, Posted | None]
) -> Iterator[Statement]:
    # If the notices are gone, the game or the person was erased meanwhile, and nothing of them may return.
    still_owed = f"EXISTS (SELECT 1 FROM outbox WHERE id IN ({marks(done)}))"
    for slot, posted in slots.items():
        if posted is None:
            yield "DELETE FROM messages WHERE game = ? AND recipient = ? AND slot = ?", (*destination, slot)
        else:
            row = (*destination, slot, *posted, *done)
            yield f"INSERT OR REPLACE INTO messages SELECT ?, ?, ?, ?, ? WHERE {still_owed}", row
    yield f"DELETE FROM outbox WHERE id IN ({marks(done)})", done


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
        await self._database.write_all(_settling(destination, done, slots))
