"""The websocket side: sessions that identify, beat, drop and resume."""

import asyncio
from collections import deque
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from secrets import token_hex
from time import monotonic

import msgspec
from aiohttp import WSMsgType, web
from discord import Intents

from benchmarks.loopback.model import Guild, Json

DISPATCH, HEARTBEAT, IDENTIFY, RESUME, INVALID_SESSION, HELLO, HEARTBEAT_ACK = 0, 1, 2, 6, 9, 10, 11
UNKNOWN_ERROR, BAD_TOKEN, DISALLOWED_INTENTS = 4000, 4004, 4014
PRIVILEGED = Intents(members=True, presences=True, message_content=True).value
REPLAYABLE = 2000


def _frame(op: int, data: object = None, **more: object) -> str:
    return msgspec.json.encode({"op": op, "d": data, **more}).decode()


class _Link:
    """One connection. Frames and close codes queue up, so that the world can change without awaiting."""

    def __init__(self) -> None:
        self.outbox: asyncio.Queue[str | int] = asyncio.Queue()
        self.dead = False

    async def write_to(self, socket: web.WebSocketResponse) -> None:
        with suppress(ConnectionError):
            while isinstance(item := await self.outbox.get(), str):
                if not self.dead:
                    await socket.send_str(item)
            await socket.close(code=item)


@dataclass
class _Session:
    intents: int
    link: _Link | None
    id: str = field(default_factory=token_hex)
    sequence: int = 0
    sent: deque[str] = field(default_factory=lambda: deque(maxlen=REPLAYABLE))

    def dispatch(self, event: str, data: Json) -> None:
        self.sequence += 1
        self.sent.append(_frame(DISPATCH, data, t=event, s=self.sequence))
        if self.link:
            self.link.outbox.put_nowait(self.sent[-1])


class Gateway:
    def __init__(self, shards: int, greeting: Callable[[int], Iterable[tuple[str, Json]]]) -> None:
        """`greeting` gives the events that open a shard's session, READY first."""
        self.shards = shards
        self.url = ""
        self.token = "loopback-token"
        self.token_valid = True
        self.identifies = 0
        self.resumes = 0
        self._greeting = greeting
        self._sessions: dict[int, _Session] = {}
        self._links: set[_Link] = set()
        self._refusing_until = 0.0

    @property
    def connected(self) -> bool:
        return sum(session.link is not None for session in self._sessions.values()) == self.shards

    def accepts(self, token: str) -> bool:
        return self.token_valid and token == self.token

    def shard_of(self, guild: Guild | None) -> int:
        return (guild.id >> 22) % self.shards if guild else 0

    def dispatch(self, event: str, data: Json, guild: Guild | None, intent: int = 0) -> None:
        """With the bot away, the event waits for a RESUME, and a new IDENTIFY loses it."""
        session = self._sessions.get(self.shard_of(guild))
        if session and session.intents & intent == intent:
            session.dispatch(event, data)

    def drop(self, *, resumable: bool = True, refuse_for: float = 0, code: int = UNKNOWN_ERROR) -> None:
        """Closes every connection, and turns new ones away for `refuse_for` seconds."""
        self._refusing_until = monotonic() + refuse_for
        for link in self._links:
            link.outbox.put_nowait(code)
        for session in self._sessions.values():
            session.link = None
        if not resumable:
            self._sessions.clear()

    def go_silent(self) -> None:
        """Nothing more arrives over the present connections, and the bot is not told."""
        for link in self._links:
            link.dead = True

    def reject_token(self) -> None:
        """Until `token_valid` is set again."""
        self.token_valid = False
        self.drop(resumable=False, code=BAD_TOKEN)

    async def serve(self, request: web.Request) -> web.StreamResponse:
        if monotonic() < self._refusing_until:
            return web.Response(status=503)
        socket, link = web.WebSocketResponse(timeout=1), _Link()
        await socket.prepare(request)
        self._links.add(link)
        link.outbox.put_nowait(_frame(HELLO, {"heartbeat_interval": 41_250}))
        writer = asyncio.create_task(link.write_to(socket))
        try:
            async for frame in socket:
                if frame.type is WSMsgType.TEXT:
                    self._receive(link, msgspec.json.decode(frame.data))
        finally:
            self._links.discard(link)
            for session in self._sessions.values():
                if session.link is link:
                    session.link = None
            link.outbox.put_nowait(UNKNOWN_ERROR)
            await writer
        return socket

    def _receive(self, link: _Link, frame: Json) -> None:
        op, data = frame["op"], frame["d"]
        if op == IDENTIFY:
            self.identifies += 1
        if op == HEARTBEAT:
            link.outbox.put_nowait(_frame(HEARTBEAT_ACK))
        elif op in (IDENTIFY, RESUME) and not self.accepts(data["token"]):
            link.outbox.put_nowait(BAD_TOKEN)
        elif op == IDENTIFY:
            self._identify(link, data)
        elif op == RESUME:
            self._resume(link, data)

    def _identify(self, link: _Link, data: Json) -> None:
        if data["intents"] & PRIVILEGED:
            link.outbox.put_nowait(DISALLOWED_INTENTS)
            return
        shard = data.get("shard", [0])[0]
        self._sessions[shard] = session = _Session(data["intents"], link)
        ready = {"session_id": session.id, "resume_gateway_url": self.url, "shard": [shard, self.shards]}
        for event, payload in self._greeting(shard):
            session.dispatch(event, payload | ready if event == "READY" else payload)

    def _resume(self, link: _Link, data: Json) -> None:
        session = next((each for each in self._sessions.values() if each.id == data["session_id"]), None)
        if session is None or (missed := session.sequence - data["seq"]) > len(session.sent):
            link.outbox.put_nowait(_frame(INVALID_SESSION, False))
            return
        self.resumes += 1
        session.link = link
        for frame in list(session.sent)[len(session.sent) - missed :]:
            link.outbox.put_nowait(frame)
        session.dispatch("RESUMED", {})
