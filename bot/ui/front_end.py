"""What a feature may ask of the front end through which a press came."""

from collections.abc import Awaitable, Callable, Iterable, Sequence
from typing import NamedTuple, Protocol, TypeVar

from bot.host.player import User
from bot.host.table import Table
from bot.store.directory import Listing

Listed = TypeVar("Listed", Table, Listing)


class Person(Protocol):
    """Somebody whom a command names."""

    @property
    def id(self) -> User: ...

    @property
    def bot(self) -> bool: ...


class Upload(NamedTuple):
    size: int
    read: Callable[[], Awaitable[bytes]]


class FrontEnd(Protocol):
    """Each check raises a Refusal. "Here" is where the press came from."""

    async def expect_a_wait(self, *, public: bool = False) -> None:
        """Acknowledge now, since the answer will take a moment."""

    async def check_in_time(self) -> None:
        """Before work that cannot be taken back, for a press whose person may have been told it failed."""

    async def look_up(self, users: Iterable[User]) -> dict[User, bool]:
        """Whether each is in this server. Those who cannot be looked up in time are left out."""

    async def look_for(self, places: Iterable[int]) -> None:
        """Tell their games if these channels are gone or locked."""

    async def in_sight(self, tables: Sequence[Listed]) -> list[Listed]:
        """Those of this server's tables that the asker is known to be able to see."""

    def check_can_host(self) -> None:
        """The bot can post a game here."""

    def check_can_play(self, table: Table) -> None:
        """The asker could type commands at this table."""

    def check_can_invite(self, person: Person, table: Table) -> None: ...

    def check_can_use_threads(self, instead: str = "") -> None:
        """The asker could play in a thread here."""

    def why_no_thread(self, *, private: bool = False) -> str | None: ...

    async def make_thread(self, *, private: bool) -> int | None:
        """None if that is refused. It may take minutes."""
