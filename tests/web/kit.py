"""The real service and web server on loopback, with a stand-in for Discord. The `web` fixture is one.

await web.game.begin_at(position(...))            # `game` is that of tests/bot/features/table.py.
ana = await web.sign_in(ANA)                      # An aiohttp session, whose requests name the origin.
await ana.get(await web.path())                   # /g/<the channel's game>
async with web.live(ana) as stream:
    event = await stream.next()                   # Its name, data and id; None once it is over.
await context.add_cookies([await web.cookie(BEN)])    # For Playwright, which then opens web.url + path.
web.discord.shut_out.add(ONLOOKER)                # They cannot see the channel.
await web.restart()                               # The same database and port.
"""

import asyncio
from contextlib import AsyncExitStack, asynccontextmanager, nullcontext
from typing import NamedTuple

import aiohttp
from aiohttp.test_utils import unused_port

from bot.web.guard import cookie_name
from bot.web.server import serving
from bot.web.site import Site
from tests.bot.features.table import ANA, BEN, CLEO, DAN, GUILD, ONLOOKER, opened

PATIENCE = 60


class FakeDiscord:
    def __init__(self, front_end):
        self.front_end, self.shut_out, self.down, self.visits = front_end, set(), False, 0
        self.names = {ANA: "Ana", BEN: "Ben", CLEO: "Cleo", DAN: "Dan", ONLOOKER: "Olga"}

    async def visit(self, user, table):
        self.visits += 1
        if self.down:
            raise TimeoutError
        return None if user in self.shut_out else self.front_end

    async def name(self, guild, user):
        if self.down:
            raise TimeoutError
        return self.names.get(user)

    def folding(self, game):
        return nullcontext()

    def answered(self, change, user, *, asked):
        """Nobody is called here."""

    def place(self, place):
        return "Game Night" if place == GUILD else "games"


class Event(NamedTuple):
    name: str
    data: str
    id: str | None


class Stream:
    def __init__(self, response):
        self.response, self.received, self._unread = response, b"", b""

    async def next(self):
        async with asyncio.timeout(PATIENCE):
            while True:
                while b"\n\n" not in self._unread:
                    if not (more := await self.response.content.readany()):
                        return None
                    self.received, self._unread = self.received + more, self._unread + more
                block, self._unread = self._unread.split(b"\n\n", 1)
                fields = [line.partition(": ")[::2] for line in block.decode().split("\n")]
                if name := dict(fields).get("event"):
                    data = "\n".join(value for field, value in fields if field == "data")
                    return Event(name, data, dict(fields).get("id"))

    async def rest(self):
        """Every event until the end."""
        return [event, *await self.rest()] if (event := await self.next()) else []


async def until(condition):
    async with asyncio.timeout(PATIENCE):
        while not condition():  # noqa: ASYNC110
            await asyncio.sleep(0.01)


class Web:
    def __init__(self, file, url=None, settles=True):
        self.file, self.settles, self.port = file, settles, unused_port()
        self.address = f"http://127.0.0.1:{self.port}"
        self.url = url or self.address
        self.running, self.sessions = AsyncExitStack(), AsyncExitStack()

    async def start(self):
        self.game = game = await self.running.enter_async_context(opened(self.file, self.settles))
        self.service, self.discord = game.service, FakeDiscord(game.server)
        self.site = Site(self.url, game.service, game.worker, game.reviewer, self.discord, self.discord)
        await self.running.enter_async_context(serving(self.site, "127.0.0.1", self.port))

    async def restart(self):
        await self.running.aclose()
        before = self.game
        await self.start()
        self.game.time.now, self.game._ids = before.time.now + 1, before._ids

    async def path(self):
        return f"/g/{(await self.game.table()).id}"

    async def cookie(self, user):
        token = await self.service.sign_ins.issue(user, "cookie")
        return {"name": cookie_name(self.site), "value": token, "url": self.url}

    async def client(self, **cookies):
        jar = aiohttp.CookieJar(unsafe=True)  # Or it would take no cookie from an IP address.
        session = aiohttp.ClientSession(self.address, headers={"Origin": self.url}, cookie_jar=jar)
        jar.update_cookies(cookies, aiohttp.client.URL(self.address))
        return await self.sessions.enter_async_context(session)

    async def sign_in(self, user):
        cookie = await self.cookie(user)
        return await self.client(**{cookie["name"]: cookie["value"]})

    @asynccontextmanager
    async def live(self, client, path=None):
        async with client.get(f"{path or await self.path()}/live") as response:
            assert response.status == 200, await response.text()
            yield Stream(response)


@asynccontextmanager
async def served(file, **how):
    web = Web(file, **how)
    async with web.running, web.sessions:
        await web.start()
        yield web
