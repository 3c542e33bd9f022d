"""The database as a file: who may use it, its format, and its copies."""

import logging
import re
import sqlite3
import time
from contextlib import AbstractContextManager, closing, suppress
from importlib.resources import files
from pathlib import Path

from filelock import FileLock, Timeout

from bot.host.options import DAY
from bot.store.migrations import format_2

log = logging.getLogger(__name__)
COPY_DAYS = 30
APPLICATION_ID = 0x50414E44
MIGRATIONS = [
    file.read_text("utf-8")
    for file in sorted(files("bot.store").joinpath("migrations").iterdir(), key=lambda file: file.name)
    if file.name.endswith(".sql")
]


class UnusableDatabase(Exception):
    """The message tells the operator why, and what to do."""


def check_usable(path: Path) -> None:
    if sqlite3.sqlite_version_info < (3, 32):  # For iif().
        raise UnusableDatabase(
            f"This Python has SQLite {sqlite3.sqlite_version}, and the bot needs 3.32. "
            "Use a newer Python, such as one from `uv python install`, or Docker."
        )
    if path.is_dir():
        raise UnusableDatabase(
            f"{path} is a folder, and PANDEMIC_DATABASE must name a file, such as {path / 'pandemic.db'}. "
            "Docker makes a folder when it mounts a missing file, so mount the file's folder instead."
        )


def sole_use(path: Path) -> AbstractContextManager[object]:
    """Keeps other processes off this database until the block ends, or this process dies."""
    check_usable(path)
    try:
        return FileLock(f"{path.resolve()}.lock", thread_local=False).acquire(timeout=0)
    except Timeout:
        raise UnusableDatabase(f"Another pandemic-bot process is using {path}. Stop it first.") from None


def format_of(connection: sqlite3.Connection, path: Path) -> int:
    """The number of migrations that this file has had. Refuses a file that this release must not touch."""
    version: int = connection.execute("PRAGMA user_version").fetchone()[0]
    ours = connection.execute("PRAGMA application_id").fetchone()[0] == APPLICATION_ID
    if not ours and (version or connection.execute("SELECT 1 FROM sqlite_master").fetchone()):
        raise UnusableDatabase(
            f"{path} is another program's database. Set PANDEMIC_DATABASE to another file."
        )
    if version > len(MIGRATIONS):
        raise UnusableDatabase(
            f"{path} was written by a newer release (format {version}; this one reads up to "
            f"{len(MIGRATIONS)}). Upgrade pandemic-bot, or restore a backup from before the upgrade."
        )
    return version


def migrate(path: Path) -> None:
    """Run the missing migrations in one transaction, after a backup."""
    if not path.exists():
        path.touch(mode=0o600)  # It will hold private hands.
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        version = format_of(connection, path)
        connection.execute("PRAGMA journal_mode = WAL")
        if version == len(MIGRATIONS):
            return
        if version:
            back_up(path, copy := path.with_name(f"{path.name}.format-{version}.backup"))
            log.warning("The database as it was is kept as %s, and deleted after %s days", copy, COPY_DAYS)
        stamp = f"PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {len(MIGRATIONS)}"
        for name, function in format_2.FUNCTIONS.items():
            connection.create_function(name, -1, function)
        try:
            connection.executescript("\n;".join(["BEGIN IMMEDIATE", *MIGRATIONS[version:], stamp, "COMMIT"]))
        except sqlite3.Error as error:
            raise UnusableDatabase(
                f"{path} could not be brought to format {len(MIGRATIONS)} ({error}). It is as it was."
            ) from error


def check_sound(connection: sqlite3.Connection) -> None:
    if (verdict := connection.execute("PRAGMA quick_check").fetchone()[0]) != "ok":
        raise sqlite3.DatabaseError(verdict)


def read_only(path: Path) -> "closing[sqlite3.Connection]":
    return closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True))


def back_up(path: Path, copy: Path) -> None:
    """A consistent copy in one file, also while the bot is running. It appears whole or not at all."""
    partial = copy.with_name(copy.name + ".partial")
    partial.unlink(missing_ok=True)
    partial.touch(mode=0o600)
    try:
        with read_only(path) as source, closing(sqlite3.connect(partial)) as target:
            source.backup(target)
            target.execute("PRAGMA journal_mode = DELETE")
        partial.replace(copy)
    finally:
        partial.unlink(missing_ok=True)


def delete_old_copies(path: Path) -> None:
    """Those that an upgrade or a restore made. They still hold whoever has been forgotten since."""
    for place in {path, path.resolve()}:
        own = (
            re.escape(place.name)
            + r"\.(format-\d+\.backup|[\d-]+\.replaced(-wal|-shm)?|restored)(\.partial)?"
        )
        for file in place.parent.iterdir():
            with suppress(OSError):  # The next day tries again.
                if re.fullmatch(own, file.name) and time.time() - file.stat().st_mtime > COPY_DAYS * DAY:
                    file.unlink()
                    log.info("%s was over %s days old, and is deleted", file, COPY_DAYS)
