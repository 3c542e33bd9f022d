"""Servers, channels and people, and what their moderators can do to them. The bot hears of each change."""

from collections.abc import Iterator
from datetime import timedelta

from discord import Intents, Permissions
from discord.utils import time_snowflake, utcnow

from benchmarks.loopback import payloads
from benchmarks.loopback.gateway import Gateway
from benchmarks.loopback.model import MEMBER, Channel, Guild, Json, Message, User


class World:
    def __init__(self, shards: int, behind: timedelta) -> None:
        self.behind = behind
        """How old new things are by their ids. It can only shrink."""
        self._last_id = 0
        self.bot = User(self.new_id(), "Pandemic", bot=True)
        self.users = {self.bot.id: self.bot}
        self.guilds: dict[int, Guild] = {}
        self.channels: dict[int, Channel] = {}
        self.messages: dict[int, Message] = {}
        self.commands: dict[str, Json] = {}
        self.application: Json = {}
        """What its owner has changed in the Developer Portal."""
        self.gateway = Gateway(shards, self._greeting)

    def new_id(self) -> int:
        self._last_id = max(self._last_id + 1, time_snowflake(utcnow() - self.behind))
        return self._last_id

    def add_guild(self) -> Guild:
        # The shard is read from an id's time, and guilds made in one instant must still spread.
        guild = Guild(self.new_id() - (len(self.guilds) << 22))
        self.guilds[guild.id] = guild
        self.return_bot(guild)
        return guild

    def add_channel(self, guild: Guild) -> Channel:
        return self._add(Channel(self.new_id(), guild), "CHANNEL_CREATE")

    def add_thread(self, parent: Channel) -> Channel:
        return self._add(Channel(self.new_id(), parent.guild, parent), "THREAD_CREATE")

    def add_private_thread(self, parent: Channel) -> Channel:
        thread = Channel(self.new_id(), parent.guild, parent, private=True, has_bot=False)
        return self._add(thread, "THREAD_CREATE")

    def add_bots_thread(self, parent: Channel, name: str, *, private: bool, invitable: bool) -> Channel:
        thread = Channel(self.new_id(), parent.guild, parent, private=private, invitable=invitable)
        thread.name, thread.made_by_bot = name, True
        return self._add(thread, "THREAD_CREATE")

    def add_bot_to(self, thread: Channel) -> None:
        thread.has_bot = True
        self._announce("THREAD_CREATE", thread)

    def add_user(self, name: str, guild: Guild, permissions: Permissions = MEMBER) -> User:
        user = User(self.new_id(), name, guilds={guild: permissions})
        self.users[user.id] = user
        return user

    def dm(self, user: User) -> Channel:
        if user.dm is None:
            user.dm = Channel(self.new_id(), recipient=user)
            self.channels[user.dm.id] = user.dm
        return user.dm

    def remove_member(self, user: User, guild: Guild) -> None:
        """Without a privileged intent the bot is not told."""
        del user.guilds[guild]

    def set_bot_permissions(self, channel: Channel, permissions: Permissions) -> None:
        """A thread has its parent's permissions, so for a thread this sets those."""
        channel = channel.parent or channel
        channel.granted = permissions
        self._announce("CHANNEL_UPDATE", channel)

    def set_thread(self, thread: Channel, *, archived: bool, locked: bool = False) -> None:
        thread.archived, thread.locked = archived, locked
        self._announce("THREAD_UPDATE", thread)

    def delete_channel(self, channel: Channel) -> None:
        assert channel.guild, "A DM cannot be deleted."
        for each in channel.guild.channels:
            each.deleted |= channel in (each, each.parent)
        self._announce("THREAD_DELETE" if channel.parent else "CHANNEL_DELETE", channel)

    def delete_message(self, message: Message) -> None:
        message.deleted = True
        guild = message.channel.guild
        if message.only_for is None and (guild is None or guild.has_bot):
            data = {"id": str(message.id), "channel_id": str(message.channel.id)}
            intent = Intents.guild_messages if guild else Intents.dm_messages
            self.gateway.dispatch(
                "MESSAGE_DELETE", data | ({"guild_id": str(guild.id)} if guild else {}), guild, intent.flag
            )

    def remove_bot(self, guild: Guild) -> None:
        guild.has_bot = False
        self.gateway.dispatch("GUILD_DELETE", {"id": str(guild.id)}, guild, Intents.guilds.flag)

    def return_bot(self, guild: Guild) -> None:
        guild.has_bot = True
        self.gateway.dispatch("GUILD_CREATE", payloads.guild(guild, self.bot), guild, Intents.guilds.flag)

    def _add(self, channel: Channel, event: str) -> Channel:
        assert channel.guild
        self.channels[channel.id] = channel
        channel.guild.channels.append(channel)
        self._announce(event, channel)
        return channel

    def _announce(self, event: str, channel: Channel) -> None:
        if channel.guild and channel.guild.has_bot and channel.has_bot:
            self.gateway.dispatch(
                event, payloads.channel(channel, self.bot), channel.guild, Intents.guilds.flag
            )

    def _greeting(self, shard: int) -> Iterator[tuple[str, Json]]:
        guilds = [
            each for each in self.guilds.values() if each.has_bot and self.gateway.shard_of(each) == shard
        ]
        ready = {
            "user": payloads.user(self.bot),
            "application": payloads.application(self.bot),
            "guilds": [{"id": str(guild.id), "unavailable": True} for guild in guilds],
        }
        yield "READY", ready
        for guild in guilds:
            yield "GUILD_CREATE", payloads.guild(guild, self.bot) | {"unavailable": False}
