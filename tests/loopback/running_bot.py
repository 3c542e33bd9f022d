"""The real bot process on the loopback Discord, and games that are set up at a position while it runs."""

import asyncio
import sqlite3
from contextlib import asynccontextmanager, closing
from random import Random

import aiosqlite
import pytest

from benchmarks.instant_delivery import delivered
from benchmarks.loopback.model import PATIENCE
from benchmarks.loopback.process import BotProcess
from benchmarks.loopback.server import Loopback, until
from benchmarks.players.read_messages import control, decision, offered, tables
from bot.host.change import Surroundings
from bot.host.decide import decide
from bot.host.options import Options
from bot.host.player import Player
from bot.host.requests import Asker, Tick
from bot.host.table import Table
from bot.store.database import Database
from bot.store.games import Games
from engine.moves import Treat
from engine.world import COLOR_OF
from tests.positions import c, player, position

LONGER_THAN_A_RETRY = 1.3
CAUGHT_UP = "The stored servers are up to date"
"""Until then, the bot could find a test's game before it hears of its server, and think it had left that."""
TREAT = Treat(COLOR_OF[c("Atlanta")])


def opening(*hands, **changes):
    """Three cubes to treat where the first of these players stands. Nothing dangerous is coming."""
    roles = ("Scientist", "Researcher", "Operations Expert")
    players = [player(role, hand=hand) for role, hand in zip(roles, hands or ([], []), strict=False)]
    return position(*players, **{"cubes": {"Atlanta": 3}, "infections": ["Lima", "Tokyo"]} | changes)


async def reply(interaction):
    return await interaction.answer()


async def is_refused(interaction):
    """For a request whose success is public, or silent. Waits for its answer, which must come."""
    await until(lambda: interaction.callback)
    return bool(interaction.answers) and interaction.answers[0].message.only_for is not None


class Game:
    def __init__(self, host, number, channel, users):
        self.host, self.id, self.channel, self.guild, self.users = host, number, channel, channel.guild, users
        self.people = host.discord.people
        self.posts = f"POST /channels/{channel.id}/messages"
        self.edits = f"PATCH /channels/{channel.id}/messages"

    @property
    def table(self):
        return tables(self.channel)[-1]

    def dms(self, seat):
        return self.host.discord.world.dm(self.users[seat])

    def slash(self, seat, command, **options):
        return self.people.slash(self.users[seat], self.channel, command, options)

    def press(self, seat, verb, *arguments, on=None):
        message = on or self.table
        return self.people.click(self.users[seat], message, control(message.now, verb, *arguments))

    def treat(self):
        return self.people.click(self.users[0], self.table, *offered(self.table.now)[TREAT])

    async def ready_to_end(self):
        """The page whose button ends the first turn."""
        return (await reply(self.slash(0, "end"))).message

    async def end_turn(self):
        await reply(self.press(0, "end", on=await self.ready_to_end()))

    async def stored(self):
        return await self.host.games.load(self.id)

    async def cubes(self):
        return (await self.stored()).state.count(c("Atlanta"), TREAT.color)

    async def remarks(self):
        return [entry.note.remark for entry in await self.host.games.log(await self.stored()) if entry.note]

    async def until(self, holds):
        async with asyncio.timeout(PATIENCE):
            while not holds(table := await self.stored()):  # noqa: ASYNC110
                await asyncio.sleep(0.02)
        return table

    async def delivered(self):
        """Waits until nothing is owed, and checks that the table message is up to date."""
        await until(lambda: not self.host.sql("SELECT 1 FROM outbox WHERE game = ?", self.id))
        assert decision(self.table.now) == (await self.stored()).decision

    def calls(self, seat):
        """The table messages that called this player to take their turn."""
        turns = (message for message in tables(self.channel) if control(message.versions[0], "end"))
        return [message for message in turns if self.users[seat].id in message.pinged]

    def requests(self, channel=None):
        path = f"/channels/{(channel or self.channel).id}/"
        return [request for request in self.host.discord.requests if request.path.startswith(path)]


class Host:
    def __init__(self, discord, bot):
        self.discord, self.bot, self.world, self.faults = discord, bot, discord.world, discord.faults
        self.games = None

    @property
    def log(self):
        return self.bot.log.read_text("utf-8")

    def sql(self, statement, *values):
        with closing(
            sqlite3.connect(self.bot.database, timeout=PATIENCE, isolation_level=None)
        ) as connection:
            return connection.execute(statement, values).fetchall()

    async def let_pass(self, seconds):
        """By the bot's own game clock, so that it has had that long to do what it must not."""
        before = self.sql("SELECT reading FROM clock")
        await until(lambda: self.sql("SELECT reading FROM clock") != before)
        ((began,),) = self.sql("SELECT reading FROM clock")
        await until(lambda: self.sql("SELECT 1 FROM clock WHERE reading > ?", began + seconds))

    async def game(self, state=None, *, thread=False, computer=False, **options):
        """In a server of its own. With `computer`, the last seat is the computer's."""
        world, state = self.world, state or opening()
        guild = world.add_guild()
        channel = world.add_thread(world.add_channel(guild)) if thread else world.add_channel(guild)
        users = [
            world.add_user(f"player-{seat}", guild) for seat in state.seats[: len(state.seats) - computer]
        ]
        players = [Player(user.id) for user in users] + [Player(computer=True)] * computer
        ((now,),) = self.sql("SELECT reading FROM clock")
        options = Options(hands="open" if state.open_hands else "private", **options)
        table = Table(world.new_id(), guild.id, channel.id, options, players, now, "playing", state, state, 1)
        table.decision = table.step_began = 1
        change = decide(table, Asker(), Tick(), Surroundings(now, 0, Random(0), {}))
        change.table, change.notices, change.reseated = delivered(change), [], True
        await self.games.save(change, None)
        game = Game(self, table.id, channel, users)
        await reply(game.slash(0, "board"))
        await game.delivered()
        return game


@asynccontextmanager
async def hosted(folder, launcher="tests.loopback.patient_bot", **environment):
    """Whatever happens in the block, the bot must break none of Discord's limits, and log no token."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("benchmarks.loopback.interactions.ACK_SECONDS", PATIENCE)
        patch.setattr("benchmarks.players.attempt.ACK_SECONDS", PATIENCE)
        patch.setattr("benchmarks.players.attempt.DEFER_AFTER", PATIENCE)
        async with Loopback() as discord:
            discord.rates.buckets.clear()
            discord.rates.global_limit = 10**6  # After a stall of the test, paced requests arrive together.
            bot = BotProcess(
                discord, folder / "games.db", {"PANDEMIC_LOG_LEVEL": "debug", **environment}, launcher
            )
            async with bot, aiosqlite.connect(bot.database, timeout=PATIENCE) as connection:
                host = Host(discord, bot)
                host.games = Games(Database(connection, connection))
                try:
                    await until(lambda: CAUGHT_UP in host.log)
                    yield host
                finally:
                    discord.faults.clear()
                    print(host.log[-5000:])
            assert not [each for each in discord.violations if each.limit in ("size", "route")]
            tokens = [discord.gateway.token, *(each.payload["token"] for each in discord.interactions)]
            log = host.log
            assert not [token for token in tokens if token in log]
