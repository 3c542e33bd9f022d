"""Who can see which table. The bot never shows a way into a channel that Discord hides from somebody."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress

import discord

from bot.discord.failures import UNDELIVERED
from bot.discord.permissions import check_threads_allowed
from bot.host.table import Table
from bot.store.directory import Listing
from bot.ui.front_end import Listed
from engine.refusal import Refusal

MOST_LOOKUPS = 10
PATIENCE = 2


def can_view(member: discord.Member, channel: object) -> bool:
    """For a thread, whether they can see its channel."""
    if isinstance(channel, discord.Thread):
        channel = channel.parent
    return isinstance(channel, discord.abc.GuildChannel) and channel.permissions_for(member).view_channel


def _sees(member: discord.Member, channel: object, table: Table | Listing) -> bool:
    if not can_view(member, channel):
        return False
    if isinstance(channel, discord.Thread) and channel.is_private():
        # Who else is in a private thread is not known without a privileged intent.
        seated = any(member.id in (player.user, player.deputy) for player in table.players)
        return seated or channel.permissions_for(member).manage_threads
    return True


def check_can_play(interaction: discord.Interaction, table: Table) -> None:
    """For somebody who takes a seat. Buttons work in a thread where they could not type a command."""
    guild, member, here = interaction.guild, interaction.user, interaction.channel_id
    if here == table.parent or (here == table.channel and isinstance(interaction.channel, discord.Thread)):
        check_threads_allowed(interaction.permissions)
    elif guild and isinstance(member, discord.Member):
        thread = guild.get_thread(table.channel)
        if parent := guild.get_channel(table.parent or (thread.parent_id if thread else 0)):
            check_threads_allowed(parent.permissions_for(member))


def check_can_invite(interaction: discord.Interaction, person: object, table: Table) -> None:
    guild, here = interaction.guild, interaction.channel
    # The channel of an interaction may come without its permission overwrites.
    channel = guild and guild.get_channel(
        here.parent_id if isinstance(here, discord.Thread) else table.channel
    )
    if channel and isinstance(person, discord.Member):
        if not can_view(person, channel):
            raise Refusal(
                "They cannot see this channel. A moderator can let them in, or you can play in another."
            )
        if isinstance(here, discord.Thread):
            check_threads_allowed(channel.permissions_for(person), "They lack")


async def in_sight(interaction: discord.Interaction, tables: Sequence[Listed]) -> list[Listed]:
    """Those of this server's tables that the asker is known to be able to see."""
    guild, member = interaction.guild, interaction.user
    if guild is None or not isinstance(member, discord.Member):
        return []
    # An archived thread is not cached. One that the bot made is as visible as its card.
    places: dict[int, object] = {
        t.channel: guild.get_channel_or_thread(t.parent or t.channel) for t in tables
    }

    async def look_up(channel: int) -> None:
        with suppress(*UNDELIVERED):
            places[channel] = await guild.fetch_channel(channel)

    unknown = [channel for channel, place in places.items() if place is None]
    with suppress(TimeoutError):
        async with asyncio.timeout(PATIENCE):
            await asyncio.gather(*map(look_up, unknown[:MOST_LOOKUPS]))
    return [t for t in tables if t.channel == interaction.channel_id or _sees(member, places[t.channel], t)]
