"""Reviews of finished games: those that are made, and those that somebody has asked for."""

from bot.store.database import Database
from bot.store.stored import decoded, encoded
from engine.advisor.review import Review


class Reviews:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def kept(self, game: int) -> Review | None:
        """One that cannot be read counts as none, since the log can give it again."""
        text = await self._database.value("SELECT CAST(review AS BLOB) FROM reviews WHERE game = ?", game)
        return decoded(text, Review) if text else None

    async def want(self, game: int) -> None:
        await self._database.write(
            "INSERT OR IGNORE INTO reviews SELECT id, NULL FROM games WHERE id = ?", game
        )

    async def wanted(self) -> list[int]:
        return await self._database.column("SELECT game FROM reviews WHERE review IS NULL")

    async def keep(self, game: int, review: Review) -> None:
        await self._database.write("UPDATE reviews SET review = ? WHERE game = ?", encoded(review), game)

    async def give_up(self, game: int) -> None:
        await self._database.write("DELETE FROM reviews WHERE game = ?", game)
