"""The open database: one process at a time, durable transactions, and reads of committed data only."""

import asyncio
import logging
import sqlite3
from collections.abc import AsyncIterator, Callable, Iterable, Iterator, Sequence, Sized
from contextlib import AsyncExitStack, asynccontextmanager, closing, contextmanager
from functools import partial
from pathlib import Path
from typing import Any, TypeAlias

import aiosqlite
from aiosqlite import Connection

from bot.store.schema import UnusableDatabase, migrate, sole_use
from engine.language import _
from engine.refusal import Refusal

log = logging.getLogger(__name__)
Statement: TypeAlias = tuple[str, Sequence[object] | dict[str, object]]
"""SQL, and its parameters."""


class StorageFailed(Refusal):
    def __init__(self, error: sqlite3.Error) -> None:
        name = getattr(error, "sqlite_errorname", "")
        if "FULL" in name:
            cause = _("That could not be saved, because the bot's disk is full.")
        elif "READONLY" in name:
            cause = _("That could not be saved, because the bot's disk is read-only.")
        else:
            cause = _("That could not be saved, because the bot's storage failed.")
        remedy = _("The game is as it was. Tell whoever runs the bot, and try again later.")
        super().__init__(" ".join((cause, remedy)))


def marks(values: Sized) -> str:
    """A placeholder for each of the values."""
    return ", ".join("?" * len(values))


def _commit(statements: Iterable[Statement], connection: sqlite3.Connection) -> None:
    with connection:
        for statement in statements:
            connection.execute(*statement)


def _empty_the_log(connection: sqlite3.Connection) -> None:
    # Moves must not queue behind a running backup. The daily erasure then scrubs in its place.
    (patience,) = connection.execute("PRAGMA busy_timeout").fetchone()
    try:
        connection.executescript("PRAGMA busy_timeout = 200; PRAGMA wal_checkpoint(TRUNCATE)")
    finally:
        connection.executescript(f"PRAGMA busy_timeout = {patience}")


@contextmanager
def _reading() -> Iterator[None]:
    try:
        yield
    except sqlite3.OperationalError as error:
        log.error("The database could not be read: %s", error)
        raise StorageFailed(error) from error


class Database:
    def __init__(
        self, writer: Connection, scanner: Connection, direct: sqlite3.Connection | None = None
    ) -> None:
        self.writer, self.scanner, self._direct = writer, scanner, direct
        self.listeners: list[Callable[[bool], None]] = []
        """Told whether each transaction could be written."""

    async def rows(self, query: str, *values: object) -> Sequence[Any]:
        """For a look-up by index. It runs on the event loop, since a trip to a thread would cost more."""
        if self._direct is None:
            return await self.scan(query, *values)
        with _reading():
            return self._direct.execute(query, values).fetchall()

    async def scan(self, query: str, *values: object) -> Sequence[Any]:
        """For a query that takes longer the more is stored. No game's look-ups queue behind it."""
        with _reading():
            return list(await self.scanner.execute_fetchall(query, values))

    async def column(self, query: str, *values: object, scan: bool = False) -> list[Any]:
        """The first column of each row."""
        return [row[0] for row in await (self.scan if scan else self.rows)(query, *values)]

    async def value(self, query: str, *values: object) -> Any:
        """The first column of the first row, or None."""
        rows = await self.rows(query, *values)
        return rows[0][0] if rows else None

    async def write(self, statement: str, *values: object) -> None:
        await self.write_all([(statement, values)])

    async def write_all(self, statements: Iterable[Statement]) -> None:
        """All on disk when this returns, or none of them."""
        try:
            await self._in_writer(partial(_commit, list(statements)))
        except StorageFailed:
            self._report(False)
            raise
        self._report(True)

    def _report(self, written: bool) -> None:
        for listener in self.listeners:
            listener(written)

    async def scrub(self) -> None:
        """Empty the write-ahead log, which still holds the pages as they were before an erasure."""
        await self._in_writer(_empty_the_log)

    async def _in_writer(self, work: Callable[[sqlite3.Connection], None]) -> None:
        # aiosqlite's public calls each wait for a round of the event loop. A transaction made of them holds
        # up every other game's for that many rounds, and under load that queue is what players wait for.
        try:
            await self.writer._execute(work, self.writer._conn)  # type: ignore[no-untyped-call]
        except sqlite3.OperationalError as error:
            log.error("The database could not be written: %s", error)
            raise StorageFailed(error) from error
        except asyncio.CancelledError:
            # The work goes on in its thread, and the caller's lock must outlast it. This queues behind it.
            await self.writer.commit()
            raise


@asynccontextmanager
async def open_database(path: Path) -> AsyncIterator[Database]:
    """Raises UnusableDatabase, with the reason."""
    async with AsyncExitStack() as stack:
        try:
            stack.enter_context(sole_use(path))
            migrate(path)
            writer = await stack.enter_async_context(aiosqlite.connect(path, isolation_level="IMMEDIATE"))
            await writer.executescript(
                "PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON; "
                "PRAGMA fullfsync = ON"  # A plain fsync on macOS stops at the drive's cache.
            )
            direct = stack.enter_context(closing(sqlite3.connect(path)))
            scanner = await stack.enter_async_context(aiosqlite.connect(path))
        except (OSError, sqlite3.Error) as error:
            raise UnusableDatabase(f"{path} cannot be opened: {error}. See `pandemic-bot doctor`.") from error
        yield Database(writer, scanner, direct)
