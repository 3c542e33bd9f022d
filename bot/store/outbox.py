"""Notices that are still owed, and where the editable messages stand."""

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple, TypeAlias

from bot.host.notices import CARD, CHANNEL, Notice
from bot.host.player import User
from bot.store.database import Database, Statement, marks
from bot.store.stored import decoded, encoded

EVERY_CALL = 2**62


class Destination(NamedTuple):
    game: int
    to: User
    """A user's DMs, CHANNEL or CARD."""


class Posted(NamedTuple):
    channel: int
    message: int
    turn: int = 0
    """In which it was posted."""


Slots: TypeAlias = Mapping[str, Posted | None]
"""Which messages now fill which of a destination's slots: `table`, `prompt`, `hand` or `card`."""


def owing(game: int, notice: Notice) -> Statement:
    return "INSERT INTO outbox (game, recipient, notice) VALUES (?, ?, ?)", (game, notice.to, encoded(notice))


def settling(
    destination: Destination, done: list[int], slots: Slots, further: Iterable[Notice] = ()
) -> Iterator[Statement]:
    """Strike these notices, note which messages now fill which slots, and owe what follows from that."""
    # If the notices are gone, the game or the person was erased meanwhile, and nothing of them may return.
    still_owed = f"EXISTS (SELECT 1 FROM outbox WHERE id IN ({marks(done)}))"
    for slot, posted in slots.items():
        if posted is None:
            yield "DELETE FROM messages WHERE game = ? AND recipient = ? AND slot = ?", (*destination, slot)
        else:
            row = (*destination, slot, *posted, *done)
            yield f"INSERT OR REPLACE INTO messages SELECT ?, ?, ?, ?, ?, ? WHERE {still_owed}", row
    for notice in further:
        owed = (*destination, encoded(notice), *done)
        yield f"INSERT INTO outbox (game, recipient, notice) SELECT ?, ?, ? WHERE {still_owed}", owed
    yield f"DELETE FROM outbox WHERE id IN ({marks(done)})", done


class Outbox:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def destinations(self) -> list[Destination]:
        return [
            Destination(*row)
            for row in await self._database.scan("SELECT DISTINCT game, recipient FROM outbox")
        ]

    async def games(self) -> dict[int, tuple[int, bool]]:
        """Of each game that is owed something: its server, and whether it is running."""
        rows = await self._database.scan(
            "SELECT id, guild, status IN ('lobby', 'playing') FROM games "
            "WHERE id IN (SELECT game FROM outbox)"
        )
        return {game: (guild, bool(running)) for game, guild, running in rows}

    async def owed(self, destination: Destination) -> dict[int, Notice]:
        """By id, oldest first."""
        rows = await self._database.rows(
            "SELECT id, CAST(notice AS BLOB) FROM outbox WHERE game = ? AND recipient = ? ORDER BY id",
            *destination,
        )
        # Whatever a damaged notice said, this says what the game is waiting for now.
        instead = Notice("table" if destination.to == CHANNEL else "prompt", destination.to, call=EVERY_CALL)
        if destination.to == CARD:
            instead = Notice("refresh", CARD)
        return {number: decoded(notice, Notice) or instead for number, notice in rows}

    async def add(self, game: int, notice: Notice) -> None:
        await self._database.write_all([owing(game, notice)])

    async def posted(self, destination: Destination) -> dict[str, Posted]:
        """By slot."""
        rows = await self._database.rows(
            "SELECT slot, channel, message, turn FROM messages WHERE game = ? AND recipient = ?", *destination
        )
        return {slot: Posted(*place) for slot, *place in rows}

    async def settle(
        self, destination: Destination, done: list[int], slots: Slots, further: Iterable[Notice] = ()
    ) -> None:
        await self._database.write_all(settling(destination, done, slots, further))
