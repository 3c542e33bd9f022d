"""The game clock. It stands still while the bot is down or cut off, so that time counts against nobody."""

from collections.abc import Callable

from bot.store.database import Database


class Clock:
    def __init__(self, database: Database, unix_time: Callable[[], float], reading: float) -> None:
        self._database = database
        self.unix_time = unix_time
        self._stopped_at: float | None = reading
        self._behind = 0.0

    @classmethod
    async def load(cls, database: Database, unix_time: Callable[[], float]) -> "Clock":
        """Stopped, at its last saved reading."""
        return cls(database, unix_time, await database.value("SELECT reading FROM clock"))

    async def save(self) -> None:
        await self._database.write("UPDATE clock SET reading = max(reading, ?)", self.now())

    async def has_slipped(self, seconds: float) -> bool:
        """Whether it has fallen behind by so much since `note_slip`."""
        behind = await self._database.value("SELECT behind FROM clock")
        return behind is None or abs(self.as_unix_time(0) - behind) >= seconds

    async def note_slip(self, behind: float) -> None:
        await self._database.write("UPDATE clock SET behind = ?", behind)

    @property
    def running(self) -> bool:
        return self._stopped_at is None

    def now(self) -> float:
        return self.unix_time() - self._behind if self._stopped_at is None else self._stopped_at

    def as_unix_time(self, reading: float) -> float:
        return reading + self.unix_time() - self.now()

    def start(self) -> None:
        self._behind, self._stopped_at = self.unix_time() - self.now(), None

    def stop(self) -> None:
        self._stopped_at = self.now()
