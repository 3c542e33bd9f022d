"""The one way a table changes: lock, load, decide, commit, hand on."""

import asyncio
import logging
from collections.abc import Callable, Iterable
from contextlib import nullcontext, suppress
from dataclasses import replace
from random import Random, SystemRandom
from weakref import WeakValueDictionary

from bot import dealer
from bot.host import departures, newcomers, positions
from bot.host.change import Change, Surroundings
from bot.host.deals import Deal
from bot.host.decide import decide, open_lobby
from bot.host.lobby import NewLobby, new_table
from bot.host.player import User
from bot.host.requests import Asker, Begin, Departures, Forget, Redraw, Request, Resume
from bot.host.scenario import Scenario
from bot.host.table import Table
from bot.runtime.clock import Clock
from bot.store.challenges import Challenges
from bot.store.database import Database, Statement
from bot.store.deals import Deals
from bot.store.directory import Directory
from bot.store.games import Damaged, Games
from bot.store.invitations import Invitations
from bot.store.outbox import Outbox
from bot.store.people import People
from bot.store.reviews import Reviews
from bot.store.sign_ins import SignIns
from bot.store.standings import Standings
from engine.language import _, ngettext
from engine.refusal import Refusal

log = logging.getLogger(__name__)
GAMES_PER_SERVER = 500


class NoGame(Refusal):
    def __init__(self) -> None:
        super().__init__(_("There is no game here. `/pandemic start` opens one."))


class Service:
    def __init__(self, database: Database, clock: Clock) -> None:
        self.games, self.outbox, self.people = Games(database), Outbox(database), People(database)
        self.directory, self._invitations = Directory(database), Invitations(database)
        self.deals, self.standings = Deals(database), Standings(database)
        self.reviews, self.challenges = Reviews(database), Challenges(database)
        self.sign_ins = SignIns(database, clock.unix_time)
        self.clock = clock
        self.web_url: str | None = None
        """Where games have their pages, while those are served."""
        self.computer_compiling = False
        """Whether a computer seat waits for the computer player to be compiled."""
        self.rng: Random = SystemRandom()
        self.listeners: list[Callable[[Change], None]] = []
        """Told of every change once it is committed."""
        self._locks: WeakValueDictionary[int | str, asyncio.Lock] = WeakValueDictionary()

    def lock(self, key: int | str) -> asyncio.Lock:
        """Of a game, a server, a person or a deal's code.

        While a game's is held, it and its notices stay as they are. While a deal's is, so does who is new.
        """
        return self._locks.setdefault(key, asyncio.Lock())

    async def load(self, game: int | None) -> Table:
        table = None if game is None else await self.games.load(game)
        if table is None:
            raise NoGame
        return table

    async def open(self, interaction: int, guild: int, channel: int, user: User, new: NewLobby) -> Change:
        """A new lobby, in this channel or a thread of it. It takes its id from the interaction that asked."""
        async with self.lock(guild):
            await self.check_room(guild)
            table = new_table(interaction, guild, channel, new, self.clock.now(), self.clock.unix_time())
            change = open_lobby(table, Asker(user), await self._surroundings(table))
            return await self._commit(change, interaction)

    async def submit(
        self,
        game: int,
        asker: Asker,
        request: Request,
        interaction: int | None = None,
        also: Iterable[Statement] = (),
    ) -> Change:
        """Returns once the change is on disk. A Refusal, or any other error, leaves the game as it was.

        `also` is committed with it.
        """
        async with self.lock(game):
            table = await self.load(game)
            if isinstance(request, Resume) and table.status == "shelved":
                await self.check_room(table.guild)
            around = await self._surroundings(table, asker.in_server)
            if isinstance(request, Begin):
                prepared = await dealer.prepared(self.deals, table, around.unix_time, self.rng)
                around = replace(around, prepared=prepared)
            change = decide(table, asker, request, around)
            if change.invited and asker.user:
                await self._invitations.check(game, asker.user, change.invited, change.now)
            deal = change.table.shown_deal
            async with self.lock(deal.code) if deal and change.reseated else nullcontext():
                await dealer.admit(self.deals, change, table)
                await self._commit(change, interaction, also)
        log.debug("game %s: %s, now at decision %s", game, type(request).__name__, change.table.decision)
        if change.table.status != table.status:
            log.info("game %s: %s", game, change.table.status)
        return change

    async def tell(self, games: Iterable[int], request: Request) -> None:
        """Word from the bot itself. A game that refuses it is passed over."""
        for game in games:
            with suppress(Refusal):
                await self.submit(game, Asker(), request)

    async def show_deal(
        self, guild: int, deal: Deal, user: User, table: Table | None, *, anyway: bool
    ) -> None:
        """Before somebody sees the cards of a table that is not theirs, or of a record. Raises a Refusal."""
        game = table.id if table else 0
        async with self.lock(deal.code):
            past = await self.deals.past(guild, deal, user, game)
            if not newcomers.look(deal, table, past, self.clock.unix_time(), anyway=anyway):
                return
            await self.deals.note_sighting(guild, deal, user, game)
        await self.tell(await self.games.of_user(user, "lobby"), Redraw())

    async def scenario_of_record(self, guild: int, user: User, text: str, turn: int | None) -> Scenario:
        game = await asyncio.to_thread(positions.replayed, text, turn is None)
        if deal := await self.deals.opening_with(guild, game.start):
            await self.show_deal(guild, deal, user, None, anyway=True)  # They have the file already.
        return positions.from_record(game, turn, deal, self.rng)

    async def report_departures(self, table: Table, in_server: dict[User, bool]) -> None:
        if departures.is_news(table, in_server):
            with suppress(Refusal):
                await self.submit(table.id, Asker(in_server=in_server), Departures())

    async def forget(self, user: User) -> None:
        await self.sign_ins.end_all(user)
        for game in await self.games.of_user(user):
            try:
                await self.submit(game, Asker(user), Forget())
            except Damaged:
                await self.games.erase(game)  # Their id cannot be picked out of it.
        await self.people.forget(user)

    async def check_room(self, guild: int) -> None:
        if len(await self.games.live_in_guild(guild)) >= GAMES_PER_SERVER:
            raise Refusal(
                ngettext(
                    "This server has {n} game going, the limit. Finish or abandon one.",
                    "This server has {n} games going, the limit. Finish or abandon one.",
                    GAMES_PER_SERVER,
                )
            )

    async def _surroundings(self, table: Table, newcomers: Iterable[User] = ()) -> Surroundings:
        preferences = await self.people.preferences({*table.known, *newcomers})
        return Surroundings(self.clock.now(), self.clock.unix_time(), self.rng, preferences)

    async def _commit(
        self, change: Change, interaction: int | None, also: Iterable[Statement] = ()
    ) -> Change:
        await self.games.save(change, interaction, also)
        change.tapped = interaction is not None
        for listener in self.listeners:
            listener(change)
        return change
