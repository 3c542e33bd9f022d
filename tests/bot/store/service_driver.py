"""The service on a real database file, with a clock that stands still."""

import sqlite3
from contextlib import asynccontextmanager, closing, contextmanager
from itertools import count
from random import Random

from bot.host import requests as r
from bot.host.change import Change, Surroundings
from bot.host.lobby import NewLobby
from bot.host.notices import CHANNEL
from bot.host.options import Options
from bot.host.player import Player
from bot.runtime.clock import Clock
from bot.service import Service
from bot.store.database import open_database
from bot.store.outbox import EVERY_CALL
from tests.bot.host.table_driver import NOON, A, B

GUILD = 2
_IDS = count(5000)
PERSON, SERVER = 812_345_678_901_234_567, 898_765_432_109_876_543


class Shop:
    def __init__(self, path, database):
        self.path, self.database, self.unix_time = path, database, NOON

    async def lobby(self, *users, channel=None, guild=GUILD, **options):
        game, players = next(_IDS), [Player(user) for user in users or (A, B)]
        await self.service.open(
            game, guild, channel or game, players[0].user, NewLobby(Options(**options), players)
        )
        return game

    async def begun(self, *users, **options):
        game = await self.lobby(*users, **options)
        await self.do(game, users[0] if users else A, r.Begin())
        return game

    async def place(self, sitting, guild=GUILD, channel=None):
        """Store a made-up game."""
        table = sitting.table
        table.id, table.guild = next(_IDS), guild
        table.channel = channel or table.id
        change = Change(table, r.Asker(), Surroundings(0, NOON, Random(0), {}), sitting.log, reseated=True)
        await self.service.games.save(change, None)
        return table.id

    async def do(self, game, user, request, interaction=None):
        request = request if isinstance(request, r.Request) else r.Play((request,))
        return await self.service.submit(game, r.Asker(user), request, interaction)

    async def tell(self, game):
        """The channel has had its calls."""
        await self.do(game, None, r.Told(CHANNEL, EVERY_CALL))

    async def log(self, game):
        return await self.service.games.log(await self.service.load(game))

    def on_disk(self):
        return b"".join(file.read_bytes() for file in self.path.parent.glob(self.path.name + "*"))


@asynccontextmanager
async def opened(path):
    async with open_database(path) as database:
        shop = Shop(path, database)
        shop.service = Service(database, await Clock.load(database, lambda: shop.unix_time))
        shop.service.rng = Random(0)
        yield shop


def sql(path, statement, *values):
    """As an operator's own tool would."""
    with closing(sqlite3.connect(path)) as connection, connection:
        return connection.execute(statement, values).fetchall()


def dump(path):
    with closing(sqlite3.connect(path)) as connection:
        return list(connection.iterdump())


@contextmanager
def writes_held_up(path):
    with closing(sqlite3.connect(path)) as other:
        other.execute("BEGIN IMMEDIATE")
        yield


def shows(shop, number):
    """Whether an id stands anywhere in the files, as text or as SQLite writes an integer or a row id."""
    row_id = bytes([*(number >> shift & 0x7F | 0x80 for shift in range(57, 7, -7)), number & 0xFF])
    return any(form in shop.on_disk() for form in (str(number).encode(), number.to_bytes(8), row_id))
