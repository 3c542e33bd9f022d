"""What the web asks of Discord."""

from typing import Protocol

from bot.host.player import User
from bot.host.table import Table
from bot.ui.front_end import FrontEnd


class Lookups(Protocol):
    """Raises TimeoutError where Discord does not say."""

    async def visit(self, user: User, table: Table) -> FrontEnd | None:
        """For this person in this table's channel, or None if they cannot see it."""

    async def name(self, guild: int, user: User) -> str | None:
        """None for somebody who has left."""

    def place(self, place: int) -> str | None:
        """The name of a server or a channel, if it is at hand."""
