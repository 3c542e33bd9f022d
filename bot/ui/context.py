"""What a handler is given: who asks, at which table, and the means to look things up."""

from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack, suppress
from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

from bot.host.change import Change, check_fresh
from bot.host.choices import Choices, choices
from bot.host.decide import check_playing
from bot.host.lobby import NewLobby
from bot.host.player import User
from bot.host.requests import Asker, Request
from bot.host.table import NoSeat, NotBegun, Table, Within
from bot.runtime.reviewer import Reviewer
from bot.runtime.worker import Worker
from bot.service import Service
from bot.ui.control_ids import ControlId
from bot.ui.front_end import FrontEnd
from bot.ui.page import Form, Page
from bot.ui.scene import Scene
from engine.language import _, spoken
from engine.refusal import Refusal
from engine.view import View


class Source(NamedTuple):
    """The message on which a control was pressed."""

    id: int
    private: bool
    """Only this person sees it, and the answer may replace it."""
    quote: str = ""
    """The text of its embed."""


Outcome: TypeAlias = Request | NewLobby | Page | Form
Step: TypeAlias = Callable[["Context"], Awaitable[Outcome]]


@dataclass
class Context:
    service: Service
    worker: Worker
    reviewer: Reviewer
    front_end: FrontEnd
    id: int
    """Of the press or command. It is applied only once, and a lobby that it opens takes it."""
    user: User
    guild: int | None
    channel: int | None
    moderator: bool = False
    within: Within | None = None
    """If the channel is a thread."""
    source: Source | None = None
    written: str | None = None
    """The text of a form that is being sent."""
    control: ControlId | None = None
    """None for a slash command."""
    loaded: Table | None = None
    in_server: dict[User, bool] = field(default_factory=dict)
    """Of the people who have been looked up for this request."""
    anyway: bool = False
    """The pressed control answers a question about a deal's ranking."""
    spends_anyway: bool = False
    """It answers the question about a card that a cure needs."""
    held: AsyncExitStack = field(default_factory=AsyncExitStack)
    """What is entered here is left once the answer has been given."""
    app_language: str | None = None
    """The one that their Discord is set to."""

    @property
    def game(self) -> int | None:
        return self.loaded.id if self.loaded else None

    @property
    def typed(self) -> bool:
        return self.control is None

    @property
    def in_dm(self) -> bool:
        return self.guild is None

    @property
    def on_private_page(self) -> bool:
        return self.source is not None and self.source.private

    @property
    def on_live_message(self) -> bool:
        return self.source is not None and not self.source.private

    @property
    def number(self) -> int:
        """Of the consent or suggestion that the pressed control belongs to."""
        assert self.control
        return self.control.number

    @property
    def asker(self) -> Asker:
        decision = self.control.number if self.control else None
        return Asker(
            self.user,
            moderator=self.moderator,
            decision=decision,
            in_server=self.in_server,
            anyway=self.anyway,
            spends_anyway=self.spends_anyway,
        )

    def place(self) -> tuple[int, int]:
        """The server and the channel."""
        if self.guild is None or self.channel is None:
            raise Refusal(_("Games are played in a server's channel. `/games` links to yours."))
        return self.guild, self.channel

    async def table(self) -> Table:
        """The pressed control's game, or else this channel's."""
        if self.loaded is None:
            if self.control is None:
                self.loaded = await self.service.load(await self.service.games.in_channel(self.place()[1]))
            else:
                self.loaded = await self._own_table(self.control.game)
        return self.loaded

    async def _own_table(self, game: int) -> Table:
        table = await self.service.games.load(game)
        if table is None or not table.answers_to(self.user, self.guild, self.channel):
            raise Refusal(_("That control belongs to a game that is not yours, or is no longer stored."))
        return table

    async def public_language(self) -> str:
        """For an answer that the channel sees: its table's, if it has one."""
        with suppress(Refusal):
            return (await self.service.load(await self.service.games.in_channel(self.place()[1]))).language
        return spoken()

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

    async def choices(self) -> Choices:
        return choices(await self.playing(), self.user)

    async def acting(self) -> Choices:
        """Their choices, if this person may take an action."""
        can = await self.choices()
        check_fresh(can.table, self.asker)
        can.check_acting()
        return can

    async def submit(self, request: Request | NewLobby) -> Change:
        if isinstance(request, NewLobby):
            lobby = request._replace(within=self.within, language=request.language or spoken())
            return await self.service.open(self.id, *self.place(), self.user, lobby)
        return await self.service.submit((await self.table()).id, self.asker, request, self.id)

    async def look_up_others(self, *more: User | str | None) -> None:
        """Find out who of the table, and of these, is still in the server. The request takes that along."""
        users = {*(await self.table()).known, *(user for user in more if isinstance(user, int))}
        self.in_server |= await self.front_end.look_up(users - {self.user, *self.in_server})


def made_at(snowflake: int) -> float:
    """The Unix time that the id of a press or a game holds."""
    return ((snowflake >> 22) + 1420070400000) / 1000
