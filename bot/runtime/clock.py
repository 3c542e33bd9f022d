"""The game clock. It stands still while nobody could play, so that such time counts against nobody."""

from collections.abc import Callable
from typing import Literal, TypeAlias

from bot.store.database import Database

Lack: TypeAlias = Literal["gateway", "storage"]
Source: TypeAlias = Callable[[], float]


class Clock:
    def __init__(
        self, database: Database, unix_time: Source, reading: float, awake_time: Source | None = None
    ) -> None:
        self._database = database
        self.unix_time = unix_time
        self._awake_time = awake_time or unix_time
        self._stopped_at, self._behind = reading, 0.0
        self.lacking: set[Lack] = {"gateway"}
        self.listeners: list[Callable[[], None]] = []
        """Told when something is lost or regained."""
        database.listeners.append(lambda written: (self.start if written else self.stop)("storage"))

    @classmethod
    async def load(cls, database: Database, unix_time: Source, awake_time: Source | None = None) -> "Clock":
        """Stopped, at its last saved reading. It follows `awake_time`, or else `unix_time`."""
        return cls(database, unix_time, await database.value("SELECT reading FROM clock"), awake_time)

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
        return not self.lacking

    def now(self) -> float:
        return self._awake_time() - self._behind if self.running else self._stopped_at

    def as_unix_time(self, reading: float) -> float:
        return reading + self.unix_time() - self.now()

    def start(self, regained: Lack = "gateway") -> None:
        self._set_lacking(self.lacking - {regained})

    def stop(self, lost: Lack = "gateway") -> None:
        self._set_lacking(self.lacking | {lost})

    def take_back(self, seconds: float) -> None:
        """It should have stopped so long ago. It never goes back beyond its latest start."""
        if self.running:
            self._behind += min(seconds, self.now() - self._stopped_at)

    def _set_lacking(self, lacking: set[Lack]) -> None:
        if lacking != self.lacking:
            self._stopped_at = self.now()
            self._behind, self.lacking = self._awake_time() - self._stopped_at, lacking
            for listener in self.listeners:
                listener()
