"""The loopback Discord.

    async with Loopback() as discord:
        guild = discord.world.add_guild()
        channel, player = discord.world.add_channel(guild), discord.world.add_user("player", guild)
        async with BotProcess(discord, folder / "games.db"):
            answer = await discord.people.slash(player, channel, "pandemic start").answer()
            discord.faults.fail("POST /channels", 503)
            discord.people.click(player, answer.message, "Join")

Only the bot writes messages here, and no MESSAGE_CREATE or MESSAGE_UPDATE is sent back to it.
"""

import asyncio
import socket
import struct
from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta
from functools import partial
from math import ceil
from time import monotonic
from typing import Self, TypeVar

import msgspec
from aiohttp import web

from benchmarks.loopback.bot_routes import BotRoutes
from benchmarks.loopback.errors import ApiError, Limit, RateLimited
from benchmarks.loopback.faults import Faults
from benchmarks.loopback.http_request import HttpRequest, read_request
from benchmarks.loopback.interactions import CALLBACK_ROUTE, Interaction, InteractionRoutes
from benchmarks.loopback.model import PATIENCE, Json
from benchmarks.loopback.people import People
from benchmarks.loopback.rates import Rates
from benchmarks.loopback.sizes import REQUEST_BYTES
from benchmarks.loopback.world import World

T = TypeVar("T")
Handler = Callable[[HttpRequest], object]
API = "/api/v10"


@dataclass
class Request:
    route: str
    """Such as "POST /channels/{channel}/messages"."""
    path: str
    counted: bool
    """Whether it counts against the global limit."""
    at: float
    status: int | None = None
    """None while it is under way, and when its connection broke."""
    code: int = 0
    """Discord's error code."""


@dataclass(frozen=True)
class Violation:
    limit: Limit
    request: Request
    detail: str


async def until(found: Callable[[], T | None], seconds: float | None = PATIENCE) -> T:
    """Waits for `found` to give something true. Raises TimeoutError."""
    async with asyncio.timeout(seconds):
        while True:
            if result := found():
                return result
            await asyncio.sleep(0.01)


class Loopback:
    def __init__(self, shards: int = 1, behind: timedelta = timedelta()) -> None:
        self.world = World(shards, behind)
        self.gateway = self.world.gateway
        self.faults = Faults()
        self.rates = Rates()
        self.bot_routes = BotRoutes(self.world)
        self._interaction_routes = InteractionRoutes(self.world)
        self.people = People(self.world, self._interaction_routes.by_token)
        self.requests: list[Request] = []
        self.violations: list[Violation] = []
        self.url = ""

        app = web.Application(client_max_size=REQUEST_BYTES)
        app.router.add_get("/", self.gateway.serve)
        for route, handler in (self.bot_routes.handlers | self._interaction_routes.handlers).items():
            method, path = route.split()
            app.router.add_route(method, API + path, partial(self._serve, route, handler))
        app.router.add_route("*", API + "/{rest:.*}", partial(self._serve, "unknown", _unknown_route))
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)

    @property
    def interactions(self) -> list[Interaction]:
        return list(self._interaction_routes.by_token.values())

    async def __aenter__(self) -> Self:
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        port = self._runner.addresses[0][1]
        self.url, self.gateway.url = f"http://127.0.0.1:{port}", f"ws://127.0.0.1:{port}/"
        return self

    async def __aexit__(self, *_: object) -> None:
        self.gateway.drop()
        await self._runner.cleanup()

    async def _serve(self, route: str, handler: Handler, request: web.Request) -> web.Response:
        counted = route not in self._interaction_routes.handlers
        record = Request(route, request.path.removeprefix(API), counted, monotonic())
        self.requests.append(record)
        # discord.py takes a 429 without Via for a ban, and parses only this exact content type.
        headers = {"Via": "1.1 loopback", "Content-Type": "application/json"}
        try:
            body = await self._answer(request, record, handler, headers)
            record.status = 204 if body is None else 200
        except ConnectionError:
            _reset(request)
            return web.Response()
        except ApiError as error:
            body = _error_body(error, headers)
            record.status, record.code = error.status, error.code
        if body is None:
            del headers["Content-Type"]
            return web.Response(status=record.status, headers=headers)
        return web.Response(status=record.status, headers=headers, body=msgspec.json.encode(body))

    async def _answer(
        self, request: web.Request, record: Request, handler: Handler, headers: dict[str, str]
    ) -> object:
        # Read first, so that a delayed request still takes effect after its sender is killed.
        parsed = await read_request(request)
        faults = self.faults.take(f"{request.method} {record.path}")
        for fault in faults:
            if not fault.after:
                await fault.strike()
        try:
            if record.counted:
                if not self.gateway.accepts(request.headers.get("Authorization", "").removeprefix("Bot ")):
                    raise ApiError(401, 0, "401: Unauthorized")
                self.rates.take_global()
            if record.route != CALLBACK_ROUTE:
                scope = parsed.path.get("channel") or parsed.path.get("guild") or parsed.path.get("token", "")
                self.rates.take(record.route, scope, headers)
            return handler(parsed)
        except ApiError as error:
            if error.limit:
                self.violations.append(Violation(error.limit, record, str(error)))
            raise
        finally:
            for fault in faults:
                if fault.after:
                    await fault.strike()


def _unknown_route(_: HttpRequest) -> None:
    raise ApiError(404, 0, "The loopback Discord does not serve this route", "route")


def _error_body(error: ApiError, headers: dict[str, str]) -> Json:
    body: Json = {"code": error.code, "message": str(error)}
    if isinstance(error, RateLimited):
        body |= {"retry_after": error.retry_after, "global": error.is_global}
        headers["Retry-After"] = str(ceil(error.retry_after))
        headers["X-RateLimit-Scope"] = "global" if error.is_global else "user"
        if error.is_global:
            headers["X-RateLimit-Global"] = "true"
    return body


def _reset(request: web.Request) -> None:
    if (transport := request.transport) and not transport.is_closing():
        # Lingering for no time makes the close a TCP reset.
        linger = struct.pack("ii", 1, 0)
        transport.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, linger)
        transport.abort()
