"""Tables and their logs."""

import asyncio
import logging
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from msgspec.structs import replace

from bot.host.change import Change
from bot.host.clocks import next_deadline
from bot.host.log import Entry, Note
from bot.host.notices import CHANNEL, Notice
from bot.host.player import User
from bot.host.table import Table
from bot.store.database import Database, Statement, marks
from bot.store.deals import dealing
from bot.store.outbox import owing
from bot.store.standings import scoring
from bot.store.stored import decoded, encoded
from engine.language import _
from engine.refusal import Refusal

log = logging.getLogger(__name__)
_UNCOUNTED = "scenario"
"""In the `difficulty` column, for a game that statistics leave out."""


class AlreadyDone(Refusal):
    def __init__(self) -> None:
        super().__init__(_("That was already done."))


class ChannelTaken(Refusal):
    def __init__(self) -> None:
        super().__init__(
            _(
                "This channel already has a game. `/pandemic status` shows it; a thread or another channel "
                "can hold a second one."
            )
        )


class Damaged(Refusal):
    def __init__(self, game: int) -> None:
        super().__init__(
            _(
                "Game {number} is damaged in storage, and has been set aside. Whoever runs the bot may have "
                "a backup. `/pandemic start` opens a new game here.",
                number=game,
            )
        )


class Result(NamedTuple):
    """So many finished games of one kind."""

    difficulty: str
    had_computer: bool
    role: str | None
    won: int
    played: int


def _statements(change: Change, interaction: int | None) -> Iterator[Statement]:
    table = change.table
    if interaction is not None:
        yield "INSERT INTO interactions VALUES (?, ?)", (interaction, change.now)
    yield snapshot_of(table)
    if change.reseated:
        yield from _seats(table)
    if change.invited:
        asked = table.id, change.asker.user, change.invited, change.now
        yield "INSERT INTO invitations (game, sender, guest, at) VALUES (?, ?, ?, ?)", asked
    yield from dealing(change)
    yield from scoring(change)
    if change.undone_from is not None:
        yield "UPDATE log SET undone = 1 WHERE game = ? AND number >= ?", (table.id, change.undone_from)
    for number, entry in enumerate(change.entries, table.entries - len(change.entries)):
        row = table.id, number, entry.turn, entry.user, encoded(replace(entry, user=None))
        yield "INSERT INTO log VALUES (?, ?, ?, ?, 0, ?)", row
    for notice in change.notices:
        yield owing(table.id, notice)
    yield "UPDATE clock SET reading = max(reading, ?)", (change.now,)


def snapshot_of(table: Table) -> Statement:
    return (
        "INSERT INTO games VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT (id) DO UPDATE "
        "SET (channel, status, touched, deadline, difficulty, ending, had_computer, snapshot) = "
        "(excluded.channel, excluded.status, excluded.touched, excluded.deadline, "
        "excluded.difficulty, excluded.ending, excluded.had_computer, excluded.snapshot)",
        (
            table.id,
            table.guild,
            table.channel,
            table.status,
            table.touched,
            next_deadline(table),
            _UNCOUNTED if table.scenario else table.options.difficulty,
            table.current and table.current.ending,
            table.had_computer,
            encoded(table),
        ),
    )


def _seats(table: Table) -> Iterator[Statement]:
    yield "DELETE FROM seats WHERE game = ?", (table.id,)
    for seat, player in enumerate(table.players):
        for user in {player.user, player.deputy, player.seat_offer and player.seat_offer.to} - {None}:
            role = table.current.roles[seat] if table.current and user == player.user else None
            yield "INSERT INTO seats VALUES (?, ?, ?, ?)", (table.id, seat, user, role)
    for guest in table.invited:
        yield "INSERT INTO seats VALUES (?, 0, ?, NULL)", (table.id, guest)
    for guest in table.declined:  # Only so that erasure finds the table.
        yield "INSERT INTO seats VALUES (?, -1, ?, NULL)", (table.id, guest)


def _counting(by_role: bool) -> str:
    """The query of a person's results, whose values are the user and the server."""
    own = f"SELECT DISTINCT game{', role' * by_role} FROM seats WHERE user = ? AND role IS NOT NULL"
    return (
        f"SELECT difficulty, had_computer, {'role' if by_role else 'NULL'}, sum(ending = 'won'), count(*) "
        f"FROM ({own}) CROSS JOIN games ON id = game "
        f"WHERE guild = ? AND status = 'finished' AND difficulty != '{_UNCOUNTED}' GROUP BY 1, 2, 3"
    )


class Games:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._counting: dict[tuple[int, User, bool], asyncio.Task[Sequence[Any]]] = {}

    async def load(self, game: int) -> Table | None:
        snapshot = await self._database.value("SELECT CAST(snapshot AS BLOB) FROM games WHERE id = ?", game)
        if snapshot is None:
            return None
        if table := decoded(snapshot, Table):
            return table
        log.error("game %s: its snapshot is damaged, so it is set aside", game)
        await self._database.write("UPDATE games SET status = 'damaged', deadline = NULL WHERE id = ?", game)
        raise Damaged(game)

    async def revive(self) -> None:
        """Bring back the games that were set aside, if their snapshots have been repaired since."""
        rows = await self._database.rows("SELECT CAST(snapshot AS BLOB) FROM games WHERE status = 'damaged'")
        for table in filter(None, (decoded(snapshot, Table) for (snapshot,) in rows)):
            taken = "SELECT 1 FROM games WHERE channel = ? AND status IN ('lobby', 'playing')"
            if table.holds_channel and await self._database.value(taken, table.channel):
                table.status = "shelved" if table.begun else "abandoned"
                table.frozen_at = table.touched if table.frozen_at is None else table.frozen_at
            # Its notices were dropped meanwhile.
            owed = [Notice("call", to, call=table.changes) for to in (CHANNEL, *table.people)]
            statements = [owing(table.id, notice) for notice in owed if table.holds_channel]
            await self._database.write_all([snapshot_of(table), *statements])
            log.info("game %s: its snapshot can be read again", table.id)

    async def save(self, change: Change, interaction: int | None, also: Iterable[Statement] = ()) -> None:
        """Commit a change whole: the snapshot, the log, the notices, and the interaction that asked."""
        try:
            await self._database.write_all([*also, *_statements(change, interaction)])
        except sqlite3.IntegrityError as error:
            if "interactions.id" in str(error):
                raise AlreadyDone from None
            if "games.channel" in str(error):
                raise ChannelTaken from None
            raise

    async def has_saved(self, interaction: int) -> bool:
        return bool(await self._database.rows("SELECT 1 FROM interactions WHERE id = ?", interaction))

    async def log(self, table: Table, first_turn: int = 0) -> list[Entry]:
        """As far as this snapshot goes, even if the game has moved on since it was loaded."""
        rows = await self._database.rows(
            "SELECT turn, user, undone, CAST(entry AS BLOB) FROM log "
            "WHERE game = ? AND number < ? AND turn >= ? ORDER BY number",
            table.id,
            table.entries,
            first_turn,
        )
        entries = []
        for turn, user, undone, text in rows:
            if (entry := decoded(text, Entry)) is None:
                # The snapshot is the authority, so the game goes on without it.
                log.warning("game %s: an entry of turn %s is damaged", table.id, turn)
                entry = Entry(turn, note=Note("damaged"))
            entries.append(replace(entry, user=user, undone=bool(undone)))
        return entries

    async def in_channel(self, channel: int, status: str | None = None) -> int | None:
        """The game that holds this channel, or else the latest one there; or the latest with this status."""
        database, here = self._database, "SELECT id FROM games WHERE channel = ?"
        latest = "ORDER BY touched DESC, id DESC LIMIT 1"
        if status:
            rows = await database.scan(f"{here} AND status = ? {latest}", channel, status)
        else:
            rows = await database.rows(f"{here} AND status IN ('lobby', 'playing')", channel)
            rows = rows or await database.rows(f"{here} {latest}", channel)
        return rows[0][0] if rows else None

    async def last_played(self, channel: int) -> int | None:
        """The latest game there that got past its lobby."""
        game: int | None = await self._database.value(
            "SELECT id FROM games WHERE channel = ? "
            "AND CASE WHEN json_valid(snapshot) THEN json_extract(snapshot, '$.turn') END > 0 "
            "ORDER BY touched DESC, id DESC LIMIT 1",
            channel,
        )
        return game

    async def of_user(self, user: User, *statuses: str) -> list[int]:
        """Their games with any of these statuses, or all of them; the latest first."""
        wanted = f"AND seat >= 0 AND status IN ({marks(statuses)})" if statuses else ""
        query = f"SELECT DISTINCT id FROM seats CROSS JOIN games ON id = game WHERE user = ? {wanted}"
        return await self._database.column(f"{query} ORDER BY touched DESC", user, *statuses, scan=True)

    async def channels(self, guild: int, user: User | None = None) -> list[int]:
        """Those that hold a lobby or a game in this server, or one of this person's; the latest first."""
        return await self._database.column(
            "SELECT channel FROM games WHERE guild = ? AND status IN ('lobby', 'playing') AND "
            "(? IS NULL OR EXISTS (SELECT 1 FROM seats WHERE game = id AND seat >= 0 AND user = ?)) "
            "ORDER BY touched DESC",
            guild,
            user,
            user,
        )

    async def live_in_guild(self, guild: int) -> list[int]:
        query = "SELECT id FROM games WHERE guild = ? AND status IN ('lobby', 'playing')"
        return await self._database.column(query, guild)

    async def due(self, now: float, most: int) -> list[int]:
        query = "SELECT id FROM games WHERE deadline <= ? ORDER BY deadline LIMIT ?"
        return await self._database.column(query, now, most)

    async def without_a_need(self) -> list[int]:
        """The running games whose computers may have yet to work out what they need of this turn."""
        return await self._with_a_deadline("had_computer AND instr(snapshot, '\"need_known\":false')")

    async def naming_a_deadline(self) -> list[int]:
        return await self._with_a_deadline("status = 'lobby' OR instr(snapshot, '\"closes\"')")

    async def _with_a_deadline(self, condition: str) -> list[int]:
        query = f"SELECT id FROM games WHERE deadline IS NOT NULL AND ({condition})"
        return await self._database.column(query, scan=True)

    async def next_deadline(self) -> float | None:
        deadline: float | None = await self._database.value(
            "SELECT min(deadline) FROM games WHERE deadline IS NOT NULL"
        )
        return deadline

    async def postpone(self, game: int, deadline: float) -> None:
        await self._database.write(
            "UPDATE games SET deadline = ? WHERE id = ? AND deadline IS NOT NULL", deadline, game
        )

    async def erase(self, game: int) -> None:
        await self._database.write("DELETE FROM games WHERE id = ?", game)

    async def results(self, guild: int, user: User | None = None, by_role: bool = False) -> list[Result]:
        """A server's finished games by difficulty, or by role as well; with a user, only theirs."""
        if user is None:
            rows = await self._database.rows(
                "SELECT difficulty, had_computer, nullif(role, ''), won, played FROM tallies "
                "WHERE guild = ? AND (role != '') = ? ORDER BY difficulty, had_computer, role",
                guild,
                by_role,
            )
            return [Result(*row) for row in rows]
        key = guild, user, by_role
        if key not in self._counting:  # Whoever asks the same meanwhile shares the answer.
            counting = self._database.scan(_counting(by_role), user, guild)
            self._counting[key] = asyncio.create_task(counting)
            self._counting[key].add_done_callback(lambda _task: self._counting.pop(key))
        return [Result(*row) for row in await asyncio.shield(self._counting[key])]
