"""`pandemic-bot doctor`. It changes nothing, and contacts nobody."""

import os
import shutil
import sqlite3
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple
from zoneinfo import available_timezones

from dotenv import dotenv_values

from bot.config import ENV_FILE, BadSettings, Settings, env_encoding, read_settings, token_problem
from bot.host.table import Table
from bot.store.schema import UnusableDatabase, check_sound, format_of, read_only
from bot.store.stored import decoded
from render.words import counted

LOW_DISK = 100 * 2**20


class Finding(NamedTuple):
    well: bool
    text: str


def examine() -> list[Finding]:
    try:
        settings = read_settings()
    except BadSettings as error:
        return [Finding(False, str(error)), *_assets()]
    return [*_settings(settings), *_folder(settings.database), *_database(settings.database), *_assets()]


def _settings(settings: Settings) -> Iterator[Finding]:
    problem = token_problem(settings)
    yield Finding(
        not problem, problem or "A token is set. Only `pandemic-bot run` can tell whether it works."
    )
    known = {f"PANDEMIC_{name.upper()}" for name in Settings.model_fields} - {"PANDEMIC_DISCORD_TOKEN"}
    names = {name.upper() for name in (*os.environ, *dotenv_values(ENV_FILE, encoding=env_encoding()))}
    for name in sorted(name for name in names - known if name.startswith("PANDEMIC_")):
        yield Finding(False, f"{name} is not a setting. The settings are {', '.join(sorted(known))}.")


def _folder(database: Path) -> Iterator[Finding]:
    folder = database.resolve().parent
    if not folder.is_dir():
        yield Finding(False, f"The folder {folder} does not exist. Create it, or change PANDEMIC_DATABASE.")
    elif not os.access(folder, os.W_OK) or (database.exists() and not os.access(database, os.W_OK)):
        yield Finding(False, f"{database} or its folder is read-only. Let the bot's user write to both.")
    elif (free := shutil.disk_usage(folder).free) < LOW_DISK:
        yield Finding(False, f"Only {free // 2**20} MB are free in {folder}. Make room.")
    else:
        yield Finding(True, f"{folder} is writable, with {free // 2**20} MB free.")


def _database(path: Path) -> Iterator[Finding]:
    if not path.exists():
        yield Finding(True, f"{path} does not exist yet. The bot creates it.")
        return
    try:
        with read_only(path) as connection:
            version = format_of(connection, path)
            check_sound(connection)
            rows = connection.execute("SELECT id, CAST(snapshot AS BLOB) FROM games") if version else ()
            readable = {game: decoded(snapshot, Table) is not None for game, snapshot in rows}
    except UnusableDatabase as error:
        yield Finding(False, str(error))
    except sqlite3.Error as error:
        yield Finding(
            False, f"{path} cannot be read ({error}). `pandemic-bot restore` puts a backup in its place."
        )
    else:
        yield Finding(True, f"{path} is sound: format {version}, {counted(len(readable), 'game')}.")
        if damaged := [str(game) for game, well in readable.items() if not well]:
            yield Finding(
                False, f"Damaged games, which only a backup brings back: {', '.join(damaged[:20])}."
            )


def _assets() -> Iterator[Finding]:
    try:
        from render import rulebook
        from render.board import warm_up

        warm_up()
    except (OSError, ValueError, ImportError) as error:
        yield Finding(
            False, f"The board or the rulebook cannot be loaded ({error}). Install pandemic-bot again."
        )
    else:
        yield Finding(True, f"The board draws, and the rulebook has {len(rulebook.TOPICS)} topics.")
    if not available_timezones():
        yield Finding(False, "No time zones are installed. Install pandemic-bot again.")
