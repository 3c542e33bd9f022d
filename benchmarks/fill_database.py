"""Fills a database with games that the real host has played at random, before a bot is started on it."""

import sqlite3
from collections.abc import Iterable, Sequence
from contextlib import closing
from pathlib import Path
from random import Random

from msgspec.structs import replace

from benchmarks.players.scripted import wanderer
from bot.host import requests
from bot.host.change import Change, Surroundings
from bot.host.decide import decide
from bot.host.log import Entry
from bot.host.notices import Notice
from bot.host.requests import Asker
from bot.host.table import Table
from bot.store.database import open_database
from bot.store.games import Games
from bot.store.standings import TALLYING
from bot.store.stored import encoded


def played(lobby: Table, rng: Random, *, to_the_end: bool) -> Change:
    """The whole game as one change. Unless it is played to the end, it stops within a person's turn."""
    setting, entries = Surroundings(0, 0, rng, {}), list[Entry]()
    table = decide(lobby, Asker(lobby.people[0]), requests.Begin(), setting).table
    turns = []
    while table.status == "playing":
        wait = table.waits[0]
        user = table.person(wait)
        if user and wait.duty == "turn":
            turns.append(table)
        change = decide(
            table,
            Asker(user, spends_anyway=True) if user else Asker(computer=wait.seat),
            wanderer(table, wait, rng),
            setting,
        )
        table = change.table
        entries += change.entries
    table = table if to_the_end else rng.choice(turns)
    return Change(table, Asker(), setting, entries[: table.entries], reseated=True)


def announced(change: Change) -> Change:
    """With the messages still owed that its players need to go on."""
    table = change.table
    active = table.players[table.state.active].acting
    hands = [Notice("hand", user) for user in table.people if not table.options.open_hands]
    change.notices = [Notice("table", ping=(active,) if active else (), call=table.changes), *hands]
    return change


async def store(path: Path, changes: Iterable[Change]) -> None:
    async with open_database(path) as database:
        await database.writer.execute("PRAGMA synchronous = OFF")
        for change in changes:
            await Games(database).save(change, None)


def multiply(
    path: Path, models: Sequence[Table], count: int, guilds: Sequence[int], first: int, *, logs: bool = True
) -> None:
    """Adds copies of these stored games with their seats, numbered from `first`, each in its own channel."""
    copies = [
        (first + n, models[n % len(models)].id, guilds[n // len(models) % len(guilds)]) for n in range(count)
    ]
    snapshot = "json_set(snapshot, '$.id', new_id, '$.channel', new_id, '$.guild', new_guild)"
    changed = {
        "id": "new_id",
        "game": "new_id",
        "channel": "new_id",
        "guild": "new_guild",
        "snapshot": snapshot,
    }
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(
            "PRAGMA synchronous = OFF; PRAGMA journal_mode = OFF; PRAGMA cache_size = -200000"
        )
        connection.execute("CREATE TEMP TABLE copies (new_id INTEGER PRIMARY KEY, model, new_guild)")
        connection.executemany("INSERT INTO copies VALUES (?, ?, ?)", copies)
        for name, key in [("games", "id"), ("seats", "game"), *[("log", "game")] * logs]:
            columns = [column for _, column, *_ in connection.execute(f"PRAGMA table_info({name})")]
            values = ", ".join(changed.get(column, column) for column in columns)
            connection.execute(
                f"INSERT INTO {name} SELECT {values} FROM copies CROSS JOIN {name} ON {key} = model"
            )
        connection.executemany(TALLYING, [{"game": game} for game, *_ in copies])
        connection.commit()


def fall_due(path: Path, model: Table, channels: Sequence[int]) -> None:
    """Adds a copy of this stored game in each channel, whose reminder is due."""
    due = replace(model, waits=[replace(model.waits[0], due=0)])
    copies = [
        {"id": new, "model": model.id, "snapshot": encoded(replace(due, id=new, channel=new))}
        for new in channels
    ]
    with closing(sqlite3.connect(path, timeout=60)) as connection, connection:
        for statement in (
            "INSERT INTO games SELECT :id, guild, :id, status, touched, 0, difficulty, ending, "
            "had_computer, :snapshot FROM games WHERE id = :model",
            "INSERT INTO log SELECT :id, number, turn, user, undone, entry FROM log WHERE game = :model",
        ):
            connection.executemany(statement, copies)
