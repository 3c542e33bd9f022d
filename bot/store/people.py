"""What is stored about people and servers, and how it is erased."""

from collections.abc import Iterable

from msgspec.structs import replace

from bot.host.options import DAY
from bot.host.player import User
from bot.host.preferences import Preferences
from bot.store.database import Database, StorageFailed, marks
from bot.store.invitations import KEPT
from bot.store.stored import decoded, encoded
from engine.language import ENGLISH

KEPT_AFTER_LEAVING = 30 * DAY
_FORGETTING = (
    "UPDATE log SET entry = json_remove(entry, '$.note') WHERE user = :user "
    "AND iif(json_valid(entry), json_extract(entry, '$.note.remark'), NULL) = 'goal'",
    "UPDATE log SET user = NULL WHERE user = :user",
    # A removal from a private thread stays owed, and its id goes when it is done.
    "DELETE FROM outbox WHERE recipient = :user",
    "UPDATE outbox SET notice = iif(json_valid(notice), json_set(notice, '$.ping', "
    "(SELECT json_group_array(value) FROM json_each(notice, '$.ping') WHERE value != :user)), "
    "'') WHERE instr(notice, :user)",
    "DELETE FROM messages WHERE recipient = :user",
    "DELETE FROM seats WHERE user = :user",
    "DELETE FROM invitations WHERE sender = :user OR guest = :user",
    "DELETE FROM attempts WHERE user = :user",
    "DELETE FROM sightings WHERE user = :user",
    "DELETE FROM streaks WHERE user = :user",
    "DELETE FROM teams WHERE instr(' ' || people || ' ', ' ' || :user || ' ')",
    "DELETE FROM preferences WHERE user = :user",
)


class People:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def preferences(self, users: Iterable[User]) -> dict[User, Preferences]:
        users = list(users)
        rows = await self._database.rows(
            f"SELECT user, CAST(preferences AS BLOB) FROM preferences WHERE user IN ({marks(users)})", *users
        )
        stored = {user: decoded(text, Preferences) for user, text in rows}
        return {user: stored.get(user) or Preferences() for user in users}

    async def language(self, user: User, app_language: str | None = None) -> str:
        """The one that they have chosen, or else their app's. It never fails, so it can word a failure."""
        try:
            stored = (await self.preferences([user]))[user]
        except StorageFailed:
            return app_language or ENGLISH
        return stored.language or app_language or stored.app_language

    async def note_app_language(self, user: User, language: str) -> None:
        stored = (await self.preferences([user]))[user]
        if stored.app_language != language:
            await self.set_preferences(user, replace(stored, app_language=language))

    async def set_preferences(self, user: User, preferences: Preferences) -> None:
        await self._database.write(
            "INSERT OR REPLACE INTO preferences VALUES (?, ?)", user, encoded(preferences)
        )

    async def forget(self, user: User) -> None:
        """Erase a person from everything but the snapshots, which the host rewrites."""
        await self._database.write_all((statement, {"user": user}) for statement in _FORGETTING)
        await self._database.scrub()

    async def guilds(self) -> set[int]:
        """The servers of which anything is stored, and that the bot is not known to have left."""
        # Hops through the index from one server to the next, so that it costs nothing per game.
        query = (
            "WITH RECURSIVE hop(guild) AS (SELECT min(guild) FROM {0} UNION ALL "
            "SELECT (SELECT min(guild) FROM {0} WHERE guild > hop.guild) FROM hop WHERE guild IS NOT NULL) "
            "SELECT guild FROM hop WHERE guild IS NOT NULL UNION SELECT guild FROM thread_channels "
            "EXCEPT SELECT guild FROM departures"
        )
        found = [await self._database.scan(query.format(name)) for name in ("games", "deals")]
        return {guild for rows in found for (guild,) in rows}

    async def departed(self) -> set[int]:
        return set(await self._database.column("SELECT guild FROM departures"))

    async def note_departure(self, guild: int, unix_time: float) -> None:
        await self._database.write("INSERT OR IGNORE INTO departures VALUES (?, ?)", guild, unix_time)

    async def note_return(self, guild: int) -> None:
        await self._database.write("DELETE FROM departures WHERE guild = ?", guild)

    async def erase_expired(self, now: float, unix_time: float) -> None:
        """Erase the servers that the bot left long ago, and invitations and interactions that are too old."""
        left_by = unix_time - KEPT_AFTER_LEAVING
        long_left = "guild IN (SELECT guild FROM departures WHERE unix_time <= ?)"
        await self._erase("games", long_left, left_by, 20)
        for rows in ("deals", "teams", "streaks", "tallies"):
            await self._erase(rows, long_left, left_by, 200)
        await self._database.write(f"DELETE FROM thread_channels WHERE {long_left}", left_by)
        await self._erase("invitations", "at < ?", now - KEPT, 2000)
        await self._database.write("DELETE FROM departures WHERE unix_time <= ?", left_by)
        await self._erase("interactions", "at < ?", now - DAY, 2000)
        await self._database.scrub()

    async def _erase(self, rows: str, condition: str, time: float, at_once: int) -> None:
        """In small transactions, since every move waits for the one under way."""
        query = f"SELECT id FROM {rows} WHERE {condition} LIMIT {at_once}"
        while ids := await self._database.column(query, time, scan=True):
            await self._database.write(f"DELETE FROM {rows} WHERE id IN ({marks(ids)})", *ids)
