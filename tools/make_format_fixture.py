"""Write tests/fixtures/format-N.db, for the present format: `python -m tools.make_format_fixture`.

Each game has a channel of its own, numbered as in `tests/bot/store/test_old_servers.py`. A released format's
file is never written again, since it stands for the databases that operators have.
"""

import asyncio
import sqlite3
from collections.abc import Sequence
from contextlib import closing
from datetime import UTC, datetime
from itertools import count
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Any, get_args

from benchmarks.players.scripted import computer
from bot.host import requests as r
from bot.host.deals import Deal, DealKind, Dealt, dealt_ahead, new_deal
from bot.host.duties import Duty
from bot.host.history import played_turns
from bot.host.lobby import NewLobby
from bot.host.notices import CARD, CHANNEL
from bot.host.options import DAY, HOUR, Options
from bot.host.player import Player, User
from bot.host.preferences import Preferences
from bot.host.scenario import Scenario
from bot.host.table import Table
from bot.runtime.clock import Clock
from bot.runtime.computer_requests import plainest
from bot.service import Service
from bot.store.database import open_database
from bot.store.outbox import EVERY_CALL, Posted
from bot.store.schema import MIGRATIONS, back_up
from engine import moves
from engine.advisor.player.skill import QUICK
from engine.advisor.review import Review, review_turn
from engine.advisor.talk import Claim
from engine.advisor.why import Reason, Why
from engine.names import CARD as CARDS
from engine.world import CITY_COUNT, members

FIXTURE = Path(__file__).parents[1] / "tests" / "fixtures" / f"format-{len(MIGRATIONS)}.db"
GUILD, GAMES_CHANNEL = 2, 50
A, B, C, D = 101, 102, 103, 104
NOON = datetime(2030, 6, 3, 12, tzinfo=UTC).timestamp()
TO_CHICAGO = moves.Drive(0, CARDS.find("Chicago"))


class Server:
    """A game's id is its channel's number."""

    service: Service
    unix_time = NOON

    async def do(self, game: int, user: User | None, *requests: r.Request | moves.Move) -> Table:
        for each in requests:
            request = each if isinstance(each, r.Request) else r.Play((each,))
            await self.service.submit(game, r.Asker(user), request)
        return await self.service.load(game)

    async def lobby(self, game: int, users: Sequence[User], options: Options, **more: Any) -> None:
        channel = GAMES_CHANNEL if "thread" in more else game
        await self.service.open(
            game, GUILD, channel, users[0], NewLobby(options, [*map(Player, users)], **more)
        )

    async def begin(self, game: int, users: Sequence[User], options: Options, **more: Any) -> Table:
        await self.lobby(game, users, options, **more)
        return await self.do(game, users[0], r.Begin())

    def dealt(self, kind: DealKind = "game", name: str = "", closes: float | None = None) -> Dealt:
        """The first of two seats starts, and the second holds Forecast."""
        rng = self.service.rng
        tries = (dealt_ahead(new_deal(rng, "introductory", 2, kind, name, closes), rng) for _ in count())
        forecast = CARDS.find("Forecast")
        return next(t for t in tries if not t.opening.active and forecast in members(t.opening.hands[1]))

    async def deal(self, kind: DealKind = "game", name: str = "", closes: float | None = None) -> Deal:
        await self.service.deals.add(GUILD, dealt := self.dealt(kind, name, closes))
        return dealt.deal

    async def play(self, game: int, until: Duty | None = None, *, well: bool = False) -> Table:
        """To the end, or to a wait of this kind."""
        while (table := await self.service.load(game)).status == "playing":
            if (wait := table.waits[0]).duty == until:
                break
            idle = not well and wait.duty in ("turn", "window")
            request = plainest(table, wait) if idle else computer(table, wait, QUICK)
            await self.do(game, table.person(wait), request)
        return table

    async def deliver(self) -> None:
        outbox = self.service.outbox
        for destination in await outbox.destinations():
            game, to = destination
            table = await self.do(game, None, *[r.Told(to, EVERY_CALL)] * (to != CARD))
            slot, channel = {CHANNEL: ("table", game), CARD: ("card", GAMES_CHANNEL)}.get(to, ("hand", to))
            posted = Posted(channel, 1000 * game + to, table.turn)
            await outbox.settle(destination, list(await outbox.owed(destination)), {slot: posted})


async def finished_games(server: Server) -> None:
    service, cup = server.service, await server.deal("challenge", "June Cup", NOON + 7 * DAY)
    await server.begin(1, (A, B), Options(), deal=cup, thread=1)
    lost = await server.play(1)
    turns = played_turns(lost, await service.games.log(lost))
    await service.reviews.want(1)
    await service.reviews.keep(1, Review(tuple(map(review_turn, turns))))
    await server.begin(2, (C, C), Options(), daily=True)
    await server.play(2, well=True)
    await service.reviews.want(2)
    await server.begin(3, (C, D), Options(), deal=cup, thread=3)


async def table_talk(server: Server) -> None:
    table = await server.begin(4, (A, B), Options(hands="private"), deal=await server.deal())
    card = min(members(table.state.hands[1]))
    assert card < CITY_COUNT
    await server.do(4, A, r.StateGoal("Go west"))
    await server.do(4, B, r.Offer(card, 0), r.MakeClaim(Claim("meet", 1, CARDS.find("Tokyo"), 0)))
    await server.do(4, B, r.Suggest((TO_CHICAGO,)))


async def waits(server: Server) -> None:
    usual, private = Options(), Options(hands="private")
    await server.begin(5, (A, B), usual, thread=5)
    await server.play(5, "discard")
    await server.begin(6, (A, B), private, deal=await server.deal())
    await server.do(6, B, moves.Forecast(1))
    await server.begin(7, (A, B), private, deal=await server.deal())
    await server.do(7, None, r.DmFailed(B))
    await server.do(7, A, r.EndTurn(True))
    await server.begin(8, (A, B), usual, scenario=Scenario("record", server.dealt().opening))
    await server.do(8, B, moves.Forecast(1))
    await server.play(8, "turn")
    await server.begin(9, (A, B), usual, deal=await server.deal())
    await server.do(9, A, TO_CHICAGO)
    await server.do(9, B, r.Undo())
    await server.begin(10, (A, B), Options(computers="show-plan"), deal=await server.deal())
    await server.do(10, A, r.Leave("computer"))
    await server.service.submit(
        10, r.Asker(computer=0), r.Play((TO_CHICAGO,), Why((Reason("treat", card=TO_CHICAGO.to),)))
    )
    await server.begin(11, (A, B, C), usual)
    await server.do(11, C, r.Leave("computer", until_back=True))
    await server.do(11, A, r.Abandon())
    await server.begin(12, (A, B), usual)
    await server.do(12, B, r.Leave(C))
    await server.lobby(13, (A, B, C, D), usual, thread=13)
    await server.lobby(14, (A, B), usual, daily=True)
    await server.do(14, A, r.Invite(D))
    await server.begin(15, (A, B), usual, thread=15)
    await server.do(15, None, r.Reach("gone"))


async def fill(server: Server) -> None:
    service = server.service
    await service.directory.set_prefers_threads(GUILD, GAMES_CHANNEL, True)
    await service.people.set_preferences(D, Preferences(time_zone="Asia/Tokyo", quiet=(22 * 60, 8 * 60)))
    await server.lobby(16, (A, B), Options(pace="live"))
    server.unix_time += 0.8 * HOUR
    await server.do(16, None, r.Tick())
    for stories in (finished_games, table_talk, waits):
        await stories(server)
    await server.deliver()
    await server.begin(17, (A, B), Options(hands="private"), thread=17)
    tables = [await service.load(game) for game in range(1, 18)]
    if missing := set(get_args(Duty)) - {wait.duty for table in tables for wait in table.waits}:
        raise SystemExit(f"No game waits for {missing}.")


async def make(path: Path) -> None:
    async with open_database(path) as database:
        server = Server()
        server.service = Service(database, await Clock.load(database, lambda: server.unix_time))
        server.service.rng = Random(0)
        server.service.clock.start()
        await fill(server)


if __name__ == "__main__":
    if FIXTURE.exists():
        raise SystemExit(f"{FIXTURE} exists, and is never written again.")
    with TemporaryDirectory() as folder:
        asyncio.run(make(path := Path(folder) / "pandemic.db"))
        with closing(sqlite3.connect(path)) as connection:
            connection.execute("VACUUM")
        back_up(path, FIXTURE)
