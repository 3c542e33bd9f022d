"""What a step is given: who asks, at which table, and the means to look things up."""

from collections.abc import Awaitable, Callable, Mapping
from contextlib import AsyncExitStack, suppress
from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

import discord

from bot.chat.controls.ids import ControlId
from bot.chat.failures import UNDELIVERED
from bot.chat.page import Page
from bot.chat.scene import Scene
from bot.host.change import Change, Stale
from bot.host.deals import Deal
from bot.host.decide import check_playing
from bot.host.options import Options
from bot.host.play import check_turn
from bot.host.player import Player, User
from bot.host.requests import Asker, Request
from bot.host.scenario import Scenario
from bot.host.table import NoSeat, NotBegun, Table
from bot.runtime.reviewer import Reviewer
from bot.runtime.worker import Worker
from bot.service import Service
from engine.pieces import Role, Seat
from engine.refusal import Refusal
from engine.view import View


class NewLobby(NamedTuple):
    options: Options
    players: list[Player]
    thread: int | None = None
    """Made for it, in the channel that asked."""
    private: bool = False
    """Whether that thread is."""
    note: str = ""
    """For its opener alone."""
    deal: Deal | None = None
    daily: bool = False
    scenario: Scenario | None = None
    invited: Mapping[User, Mapping[Seat, Role | None]] = {}
    """Each with the seats that their yes gives them."""


class Card(NamedTuple):
    """A challenge's, which is edited when that closes."""

    deal: Deal


Outcome: TypeAlias = Request | NewLobby | Page | Card | discord.ui.Modal
Step: TypeAlias = Callable[..., Awaitable[Outcome]]


@dataclass
class Context:
    interaction: discord.Interaction
    service: Service
    worker: Worker
    control: ControlId | None = None
    """None for a slash command."""
    loaded: Table | None = None
    in_server: dict[User, bool] = field(default_factory=dict)
    """Of the people who have been looked up for this request."""
    anyway: bool = False
    """The pressed control answers a question about a deal's ranking."""
    acknowledge: Callable[..., Awaitable[None]] | None = None
    reviewer: Reviewer | None = None
    held: AsyncExitStack = field(default_factory=AsyncExitStack)
    """What a step enters here is left once its outcome has been carried out."""

    @property
    def user(self) -> User:
        return self.interaction.user.id

    @property
    def game(self) -> int | None:
        return self.loaded.id if self.loaded else None

    @property
    def typed(self) -> bool:
        return self.control is None

    @property
    def in_dm(self) -> bool:
        return self.interaction.guild_id is None

    @property
    def number(self) -> int:
        """Of the consent or suggestion that the pressed control belongs to."""
        assert self.control
        return self.control.number

    @property
    def asker(self) -> Asker:
        allowed = self.interaction.permissions
        moderator = allowed.manage_messages or allowed.manage_guild or allowed.administrator
        return Asker(
            self.user,
            moderator=moderator and self.interaction.guild_id is not None,
            decision=self.control.number if self.control else None,
            in_server=self.in_server,
            anyway=self.anyway,
        )

    async def expect_a_wait(self, *, public: bool = False) -> None:
        """Acknowledge now, since the answer will take a moment."""
        if self.acknowledge:
            with suppress(*UNDELIVERED):  # The answer tries again.
                await self.acknowledge(public=public)

    def place(self) -> tuple[int, int]:
        """The server and the channel."""
        guild, channel = self.interaction.guild_id, self.interaction.channel_id
        if guild is None or channel is None:
            raise Refusal("Games are played in a server's channel. `/games` links to yours.")
        return guild, channel

    async def table(self) -> Table:
        """The pressed control's game, or else this channel's."""
        if self.loaded is None:
            if self.control is None:
                self.loaded = await self.service.load(await self.service.games.in_channel(self.place()[1]))
            else:
                self.loaded = await self._own_table(self.control.game)
        return self.loaded

    async def _own_table(self, game: int) -> Table:
        table, here = await self.service.games.load(game), self.interaction
        # Away from its channel, a game answers only to its players, and never in another server.
        if table is None or not (
            table.channel == here.channel_id
            or (table.seats_of(self.user) and here.guild_id in (None, table.guild))
        ):
            raise Refusal("That control belongs to a game that is not yours, or is no longer stored.")
        return table

    async def scene(self) -> Scene:
        return await Scene.of(self.service, await self.table())

    async def view(self) -> View:
        return (await self.table()).view_for(self.user)

    async def seated(self) -> Table:
        """The table, if this person has a seat at it and its game has begun."""
        table = await self.table()
        if not table.begun:
            raise NotBegun
        if not table.seats_of(self.user):
            raise NoSeat
        return table

    async def playing(self) -> Table:
        check_playing(await self.table())
        return await self.seated()

    async def acting(self) -> tuple[Table, View]:
        """The table and the active seat's View, if this person may take an action."""
        table = await self.playing()
        if self.asker.decision not in (None, table.decision):
            raise Stale
        check_turn(table, table.seats_of(self.user))
        if not table.position.actions_left:
            raise Refusal("No actions are left this turn. Press **End turn**, or **Undo**.")
        return table, table.view_for(self.user, table.position.active)

    async def submit(self, request: Request | NewLobby) -> Change:
        if isinstance(request, NewLobby):
            return await self.service.open(
                self.interaction.id,
                *self.place(),
                self.user,
                request.options,
                request.players,
                thread=request.thread,
                private=request.private,
                deal=request.deal,
                daily=request.daily,
                scenario=request.scenario,
                invited=request.invited,
            )
        return await self.service.submit((await self.table()).id, self.asker, request, self.interaction.id)
