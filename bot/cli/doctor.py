"""`pandemic-bot doctor`. It changes nothing, and contacts nobody."""

import os
import shutil
import sqlite3
import ssl
import sys
from collections.abc import Iterator
from pathlib import Path
from zoneinfo import available_timezones

from bot.cli.doctor_settings import examine_settings
from bot.cli.doctor_web import examine_web
from bot.cli.finding import Finding
from bot.config import CERTIFICATE_HELP, BadSettings, read_settings
from bot.host.table import Table
from bot.store.schema import UnusableDatabase, check_sound, check_usable, format_of, read_only
from bot.store.stored import decoded

LOW_DISK = 100 * 2**20


def examine() -> list[Finding]:
    try:
        settings = read_settings()
    except BadSettings as error:
        return [Finding("FIX", str(error)), *_system(), *_assets()]
    database, chosen = settings.database, [*examine_settings(settings), *examine_web(settings)]
    return [*chosen, *_folder(database), *_database(database), *_system(), *_assets()]


def _system() -> Iterator[Finding]:
    certificates = ssl.get_default_verify_paths()
    if sys.platform != "win32" and not (certificates.cafile or certificates.capath):
        yield Finding("FIX", f"Python has no certificates to check Discord's against. {CERTIFICATE_HELP}")


def _folder(database: Path) -> Iterator[Finding]:
    folder = database.resolve().parent
    if not folder.is_dir():
        yield Finding("FIX", f"The folder {folder} does not exist. Create it, or change PANDEMIC_DATABASE.")
    elif not os.access(folder, os.W_OK) or (database.exists() and not os.access(database, os.W_OK)):
        yield Finding(
            "FIX",
            f"{database} or its folder is read-only. Let the bot's user write to both. "
            "In Docker that is user 10001: `chown -R 10001` the mounted folder.",
        )
    elif (free := shutil.disk_usage(folder).free) < LOW_DISK:
        yield Finding("FIX", f"Only {free // 2**20} MB are free in {folder}. Make room.")
    else:
        yield Finding("ok", f"{folder} is writable, with {free // 2**20} MB free.")


def _database(path: Path) -> Iterator[Finding]:
    try:
        check_usable(path)
        if not path.exists():
            yield Finding("ok", f"{path} does not exist yet. The bot creates it.")
            return
        with read_only(path) as connection:
            version = format_of(connection, path)
            check_sound(connection)
            rows = connection.execute("SELECT id, CAST(snapshot AS BLOB) FROM games") if version else ()
            readable = {game: decoded(snapshot, Table) is not None for game, snapshot in rows}
    except UnusableDatabase as error:
        yield Finding("FIX", str(error))
    except sqlite3.Error as error:
        yield Finding(
            "FIX", f"{path} cannot be read ({error}). `pandemic-bot restore` puts a backup in its place."
        )
    else:
        games = "1 game" if len(readable) == 1 else f"{len(readable)} games"
        yield Finding("ok", f"{path} is sound: format {version}, {games}.")
        if damaged := [str(game) for game, well in readable.items() if not well]:
            yield Finding(
                "FIX", f"Damaged games, which only a backup brings back: {', '.join(damaged[:20])}."
            )


def _assets() -> Iterator[Finding]:
    try:
        from render import rulebook
        from render.board import warm_up

        warm_up()
    except (OSError, ValueError, ImportError) as error:
        yield Finding(
            "FIX", f"The board or the rulebook cannot be loaded ({error}). Install pandemic-bot again."
        )
    else:
        yield Finding("ok", f"The board draws, and the rulebook has {len(rulebook.TOPICS)} topics.")
    if not available_timezones():
        yield Finding("FIX", "No time zones are installed. Install pandemic-bot again.")
