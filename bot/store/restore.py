"""Going back to a backup, and finding out what Discord has been shown since."""

import sqlite3
from collections import defaultdict
from contextlib import closing, suppress
from pathlib import Path

from bot.host.notices import Leftover, Notice
from bot.host.options import Options
from bot.host.table import Table
from bot.store.games import snapshot_of
from bot.store.outbox import owing
from bot.store.schema import UnusableDatabase, back_up, check_sound, format_of, read_only, sole_use

_UNFINISHED = "status IN ('lobby', 'playing', 'shelved')"
_UNUSED_NONCES = 10**9
"""More notices than can have been sent since the backup. Discord drops a message whose nonce it has seen."""


def marker_of(path: Path) -> Path:
    """Names the replaced database, until the bot has caught up. The backup itself is not changed."""
    return path.resolve().with_name(f"{path.resolve().name}.restored-over")


def restore(copy: Path, path: Path, aside: Path) -> None:
    """Put a backup in the database's place. What was there is kept as `aside`."""
    with sole_use(path):
        with read_only(copy) as connection:
            if not format_of(connection, copy):
                raise UnusableDatabase(f"{copy} is empty, so it is not a backup.")
            check_sound(connection)
        fresh = path.with_name(path.name + ".restored")
        back_up(copy, fresh)
        if not marker_of(path).exists():  # Or Discord still shows the database before the last one.
            marker_of(path).write_text(aside.name, "utf-8")
        # A write-ahead log that a crash left behind would be played into the backup, and ruin it.
        for suffix in ("", "-wal", "-shm"):
            if (old := path.with_name(path.name + suffix)).exists():
                old.replace(aside.with_name(aside.name + suffix)).touch()
        fresh.replace(path)


def prepare_catching_up(path: Path) -> list[int]:
    """Owe the removal of the live messages that were posted after the backup. Gives the games that moved."""
    aside = marker_of(path).with_name(marker_of(path).read_text("utf-8"))
    with closing(sqlite3.connect(path)) as now, now:
        games = dict(now.execute(f"SELECT id, snapshot FROM games WHERE {_UNFINISHED}"))
        moved = {game for (game,) in now.execute("SELECT id FROM games WHERE deadline IS NOT NULL")}
        later = defaultdict[int, list[Notice]](list)
        # If the replaced database is lost or broken, any game that is going on may have moved.
        with suppress(sqlite3.Error), read_only(aside) as then:
            known = {message for (message,) in now.execute("SELECT message FROM messages")}
            standing = then.execute("SELECT game, recipient, channel, message FROM messages").fetchall()
            for game, to, channel, message in standing:
                if message not in known:
                    later[game].append(Notice("retire", to, leftover=Leftover(channel, message)))
            same = {
                game
                for game, text in then.execute("SELECT id, snapshot FROM games")
                if games.get(game) == text
            }
            moved = {game for game in games if game not in same or later.get(game)}
            for game, guild, channel in then.execute(
                f"SELECT id, guild, channel FROM games WHERE {_UNFINISHED}"
            ):
                if not now.execute("SELECT 1 FROM games WHERE id = ?", (game,)).fetchone():
                    # The backup never had it. A closed lobby stands in, since a notice needs a game.
                    now.execute(*snapshot_of(Table(game, guild, channel, Options(), [], 0, "abandoned")))
                    games[game] = ""
        now.execute("DELETE FROM sign_ins")  # Or those that were ended after the backup would work again.
        now.execute("UPDATE sqlite_sequence SET seq = seq + ? WHERE name = 'outbox'", (_UNUSED_NONCES,))
        now.execute("UPDATE deals SET outdated = outdated + 1 WHERE kind = 'challenge' AND NOT ended")
        for game in games:
            for notice in later[game]:
                now.execute(*owing(game, notice))
    return sorted(moved)
