"""Who asks, and where: an interaction, or what stands in for one when the asking is done on the web."""

from dataclasses import dataclass, field
from typing import TypeAlias

import discord


@dataclass
class Visit:
    """A member at a table's channel, under the names that an interaction has for the same."""

    client: discord.Client
    user: discord.Member
    channel: discord.abc.GuildChannel | discord.Thread
    id: int = field(default_factory=lambda: discord.utils.time_snowflake(discord.utils.utcnow()))

    @property
    def guild(self) -> discord.Guild:
        return self.channel.guild

    @property
    def channel_id(self) -> int:
        return self.channel.id

    @property
    def permissions(self) -> discord.Permissions:
        return self.channel.permissions_for(self.user)

    @property
    def app_permissions(self) -> discord.Permissions:
        return self.channel.permissions_for(self.guild.me)


Caller: TypeAlias = discord.Interaction | Visit
