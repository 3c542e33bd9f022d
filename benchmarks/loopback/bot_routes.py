"""The routes that take the bot's token, and count against its global limit."""

from collections.abc import Callable
from time import monotonic

from discord import ChannelType

from benchmarks.loopback import payloads, posting, sizes
from benchmarks.loopback.errors import ApiError
from benchmarks.loopback.http_request import HttpRequest
from benchmarks.loopback.model import BOT, Channel, Guild, Json, Message, User
from benchmarks.loopback.world import World

DAILY_IDENTIFIES = 1000


class BotRoutes:
    def __init__(self, world: World) -> None:
        self.nonce_seconds = 180.0
        """How long a nonce is remembered. Discord says only that it is some minutes."""
        self._world = world
        self._nonces: dict[str, Message] = {}
        self.handlers: dict[str, Callable[[HttpRequest], object]] = {
            "GET /users/@me": lambda _: payloads.user(world.bot),
            "GET /oauth2/applications/@me": lambda _: payloads.application(world.bot) | world.application,
            "GET /users/@me/guilds": self._guilds,
            "GET /gateway/bot": self._gateway,
            "GET /applications/{application}/commands": lambda _: list(world.commands.values()),
            "PUT /applications/{application}/commands": self._sync,
            "POST /users/@me/channels": self._open_dm,
            "GET /users/{user}": lambda request: payloads.user(self._user(request.id("user"))),
            "GET /guilds/{guild}": lambda request: payloads.guild(self._guild(request), world.bot),
            "GET /guilds/{guild}/members/{user}": self._member,
            "GET /channels/{channel}": lambda request: payloads.channel(self._channel(request), world.bot),
            "POST /channels/{channel}/threads": self._make_thread,
            "PATCH /channels/{channel}": self._unarchive,
            "PUT /channels/{channel}/thread-members/{user}": self._add_member,
            "DELETE /channels/{channel}/thread-members/{user}": self._remove_member,
            "POST /channels/{channel}/messages": self._send,
            "GET /channels/{channel}/messages/{message}": self._fetch,
            "PATCH /channels/{channel}/messages/{message}": self._edit,
            "DELETE /channels/{channel}/messages/{message}": self._delete,
        }

    def _gateway(self, _: HttpRequest) -> Json:
        gateway = self._world.gateway
        limit = {
            "total": DAILY_IDENTIFIES,
            "remaining": max(DAILY_IDENTIFIES - gateway.identifies, 0),
            "reset_after": 86_400_000,
            "max_concurrency": 1,
        }
        return {"url": gateway.url, "shards": gateway.shards, "session_start_limit": limit}

    def _sync(self, request: HttpRequest) -> list[Json]:
        sizes.check_commands(request.body)
        world = self._world
        world.commands = {
            command["name"]: command | {"id": str(world.new_id()), "application_id": str(world.bot.id)}
            for command in request.body
        }
        return list(world.commands.values())

    def _user(self, user_id: int) -> User:
        if user_id not in self._world.users:
            raise ApiError(404, 10013, "Unknown User")
        return self._world.users[user_id]

    def _open_dm(self, request: HttpRequest) -> Json:
        return payloads.channel(
            self._world.dm(self._user(int(request.body["recipient_id"]))), self._world.bot
        )

    def _guilds(self, request: HttpRequest) -> list[Json]:
        guilds = [guild for guild in self._world.guilds.values() if guild.has_bot]
        return [payloads.guild(guild, self._world.bot) for guild in guilds[: int(request.query["limit"])]]

    def _guild(self, request: HttpRequest) -> Guild:
        guild = self._world.guilds.get(request.id("guild"))
        if guild is None or not guild.has_bot:
            raise ApiError(404, 10004, "Unknown Guild")
        return guild

    def _member(self, request: HttpRequest) -> Json:
        guild, user = self._guild(request), self._user(request.id("user"))
        if guild not in user.guilds and not user.bot:
            raise ApiError(404, 10007, "Unknown Member")
        return payloads.member(user, user.guilds.get(guild, BOT))

    def _channel(self, request: HttpRequest) -> Channel:
        channel = self._world.channels.get(request.id("channel"))
        if channel is None or channel.deleted:
            raise ApiError(404, 10003, "Unknown Channel")
        admitted = channel.has_bot and channel.bot_permissions.view_channel
        if channel.guild and not (channel.guild.has_bot and admitted):
            raise ApiError(403, 50001, "Missing Access")
        return channel

    def _make_thread(self, request: HttpRequest) -> Json:
        channel, private = self._channel(request), request.body["type"] == ChannelType.private_thread.value
        _need(channel, "create_private_threads" if private else "create_public_threads")
        sizes.within("name", request.body["name"], 100)
        thread = self._world.add_bots_thread(
            channel, request.body["name"], private=private, invitable=request.body["invitable"]
        )
        return payloads.channel(thread, self._world.bot)

    def _unarchive(self, request: HttpRequest) -> Json:
        assert request.body == {"archived": False}
        posting.check_unlocked(thread := self._channel(request))
        self._world.set_thread(thread, archived=False, locked=thread.locked)
        return payloads.channel(thread, self._world.bot)

    def _active_thread(self, request: HttpRequest) -> Channel:
        if (thread := self._channel(request)).archived:
            raise ApiError(400, 50083, "Thread is archived")
        return thread

    def _add_member(self, request: HttpRequest) -> None:
        _need(thread := self._active_thread(request), "send_messages_in_threads")
        if thread.guild not in self._user(request.id("user")).guilds:
            raise ApiError(403, 50001, "Missing Access")
        thread.members.add(request.id("user"))

    def _remove_member(self, request: HttpRequest) -> None:
        thread = self._active_thread(request)
        if not (thread.private and thread.made_by_bot):
            _need(thread, "manage_threads")
        thread.members.discard(request.id("user"))

    def _message(self, request: HttpRequest) -> Message:
        channel, message = self._channel(request), self._world.messages.get(request.id("message"))
        if message is None or message.channel is not channel or message.deleted or message.only_for:
            raise ApiError(404, 10008, "Unknown Message")
        return message

    def _send(self, request: HttpRequest) -> Json:
        channel = self._channel(request)
        if channel.recipient:
            _check_reachable(channel.recipient)
        _need(channel, "send_messages_in_threads" if channel.parent else "send_messages")
        _need_for_contents(channel, request)
        nonce = None if request.body.get("nonce") is None else str(request.body["nonce"])
        sizes.within("nonce", nonce, 25)
        version = posting.compose(self._world, request.body, request.uploads)
        # A nonce belongs to its author, so one from another channel matches too.
        message = self._nonces.get(nonce) if nonce and request.body.get("enforce_nonce") else None
        if message is None or monotonic() - message.versions[0].at > self.nonce_seconds:
            message = posting.post(self._world, channel, version)
            message.nonce = nonce
            if nonce:
                self._nonces[nonce] = message
        elif message.deleted:
            raise ApiError(404, 10008, "Unknown Message")
        return payloads.message(message, self._world.bot)

    def _fetch(self, request: HttpRequest) -> Json:
        message = self._message(request)
        _need(message.channel, "read_message_history")
        return payloads.message(message, self._world.bot)

    def _edit(self, request: HttpRequest) -> Json:
        message = self._message(request)
        _need_for_contents(message.channel, request)
        posting.edit(self._world, message, request.body, request.uploads)
        return payloads.message(message, self._world.bot)

    def _delete(self, request: HttpRequest) -> None:
        message = self._message(request)
        posting.check_editable(message)
        self._world.delete_message(message)


def _check_reachable(user: User) -> None:
    if not any(guild.has_bot for guild in user.guilds):
        raise ApiError(403, 50278, "Cannot send messages to this user due to having no mutual guilds")
    if not user.dms_open:
        raise ApiError(403, 50007, "Cannot send messages to this user")


def _need(channel: Channel, permission: str) -> None:
    if channel.guild and not getattr(channel.bot_permissions, permission):
        raise ApiError(403, 50013, "Missing Permissions")


def _need_for_contents(channel: Channel, request: HttpRequest) -> None:
    if request.uploads:
        _need(channel, "attach_files")
    if request.body.get("embeds"):
        _need(channel, "embed_links")
    if request.body.get("message_reference"):
        _need(channel, "read_message_history")
