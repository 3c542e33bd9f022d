"""Where each challenge's cards stand, and what its ending still owes."""

from collections.abc import Callable
from typing import NamedTuple

from bot.host.deals import Deal
from bot.store.database import Database
from bot.store.outbox import Posted
from bot.store.stored import decoded

_OWING = "FROM deals WHERE kind = 'challenge' AND (outdated OR NOT ended)"
_THIS = "WHERE guild = ? AND code = ?"


class Closed(NamedTuple):
    guild: int
    deal: Deal
    outdated: int
    """How many changes its cards have yet to show."""
    ended: bool
    """Its final standings have been posted."""


class Challenges:
    def __init__(self, database: Database) -> None:
        self._database = database
        self.listeners: list[Callable[[], None]] = []
        """Told of every new card."""

    async def note_card(self, guild: int, channel: int, message: int, deal: Deal) -> None:
        if await self._database.value("SELECT 1 FROM cards WHERE message = ?", message):
            return
        await self._database.write_all(
            [
                ("INSERT OR IGNORE INTO cards VALUES (?, ?, ?, ?)", (message, channel, guild, deal.code)),
                (f"UPDATE deals SET outdated = outdated + 1 {_THIS}", (guild, deal.code)),
            ]
        )
        for listener in self.listeners:
            listener()

    async def cards(self, guild: int, deal: Deal) -> list[Posted]:
        """The latest first."""
        query = f"SELECT channel, message FROM cards {_THIS} ORDER BY message DESC"
        return [Posted(*row) for row in await self._database.rows(query, guild, deal.code)]

    async def last_channel(self, guild: int, deal: Deal) -> list[int]:
        """The one from which its latest finished game was started, if there is any."""
        return await self._database.column(
            "SELECT coalesce(json_extract(snapshot, '$.parent'), channel) FROM scores CROSS JOIN games "
            "ON id = game WHERE scores.guild = ? AND code = ? AND json_valid(snapshot) "
            "ORDER BY id DESC LIMIT 1",
            guild,
            deal.code,
        )

    async def closed(self, unix_time: float) -> list[Closed]:
        """Those that still owe something."""
        query = f"SELECT guild, CAST(deal AS BLOB), outdated, ended {_OWING} AND closes <= ?"
        rows = await self._database.rows(query, unix_time)
        return [Closed(guild, deal, *more) for guild, text, *more in rows if (deal := decoded(text, Deal))]

    async def next_closing(self, unix_time: float) -> float | None:
        query = f"SELECT min(closes) {_OWING} AND closes > ?"
        closes: float | None = await self._database.value(query, unix_time)
        return closes

    async def still_playing(self, guild: int, deal: Deal) -> int:
        """How many ranked games are going on. A shelved one may never end, so it is not waited for."""
        rows = await self._database.scan(
            "SELECT 1 FROM games CROSS JOIN attempts ON game = id "
            "WHERE games.guild = ? AND status = 'playing' AND code = ? "
            "AND iif(json_valid(snapshot), json_extract(snapshot, '$.began_late'), 1) = 0 "
            "GROUP BY id HAVING min(first)",
            guild,
            deal.code,
        )
        return len(rows)

    async def note_shown(self, closed: Closed) -> None:
        statement = f"UPDATE deals SET outdated = outdated - ? {_THIS}"
        await self._database.write(statement, closed.outdated, closed.guild, closed.deal.code)

    async def note_ended(self, closed: Closed) -> None:
        await self._database.write(f"UPDATE deals SET ended = 1 {_THIS}", closed.guild, closed.deal.code)
