"""A server's live tables at a glance, and which of its channels give each game a thread."""

from msgspec import Struct

from bot.host.deals import Deal
from bot.host.player import Player, User
from bot.host.scenario import Scenario
from bot.host.table import Status, Within, free_seats
from bot.store.database import Database
from bot.store.stored import decoded


class Listing(Struct):
    """The part of a snapshot that a list is filtered and sorted by."""

    id: int
    channel: int
    players: list[Player]
    status: Status
    parent: int | None = None
    within: Within | None = None
    opener: User | None = None
    deal: Deal | None = None
    scenario: Scenario | None = None

    @property
    def free_seats(self) -> int:
        return free_seats(self.status, self.players, self.deal or self.scenario)


class Directory:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def live(self, guild: int) -> list[Listing]:
        """The newest first. A server can have only so many, however long its past."""
        rows = await self._database.scan(
            "SELECT CAST(snapshot AS BLOB) FROM games WHERE guild = ? AND status IN ('lobby', 'playing')",
            guild,
        )
        listed = filter(None, (decoded(snapshot, Listing) for (snapshot,) in rows))
        return sorted(listed, key=lambda each: -each.id)

    async def has_played(self, user: int) -> bool:
        """Whether they have ever been dealt in, on any server."""
        query = "SELECT 1 FROM seats WHERE user = ? AND role IS NOT NULL LIMIT 1"
        return bool(await self._database.value(query, user))

    async def prefers_threads(self, channel: int) -> bool:
        return bool(await self._database.value("SELECT 1 FROM thread_channels WHERE channel = ?", channel))

    async def set_prefers_threads(self, guild: int, channel: int, prefers: bool) -> None:
        if prefers:
            await self._database.write("INSERT OR IGNORE INTO thread_channels VALUES (?, ?)", channel, guild)
        else:
            await self.forget_channel(channel)

    async def forget_channel(self, channel: int) -> None:
        if await self.prefers_threads(channel):
            await self._database.write("DELETE FROM thread_channels WHERE channel = ?", channel)
