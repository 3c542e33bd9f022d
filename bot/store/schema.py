"""Brings a database file to the present format, and copies it safely."""

import sqlite3
from contextlib import closing
from importlib.resources import files
from pathlib import Path

APPLICATION_ID = 0x50414E44
MIGRATIONS = [
    file.read_text("utf-8")
    for file in sorted(files("bot.store").joinpath("migrations").iterdir(), key=lambda file: file.name)
    if file.name.endswith(".sql")
]


class UnusableDatabase(Exception):
    """The message tells the operator why, and what to do."""


def format_of(connection: sqlite3.Connection, path: Path) -> int:
    """The number of migrations that this file has had. Refuses a file that this release must not touch."""
    version: int = connection.execute("PRAGMA user_version").fetchone()[0]
    ours = connection.execute("PRAGMA application_id").fetchone()[0] == APPLICATION_ID
    if not ours and connection.execute("SELECT 1 FROM sqlite_master").fetchone():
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
            back_up(path, path.with_name(f"{path.name}.format-{version}.backup"))
        stamp = f"PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {len(MIGRATIONS)}"
        connection.executescript(";\n".join(["BEGIN IMMEDIATE", *MIGRATIONS[version:], stamp, "COMMIT"]))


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
