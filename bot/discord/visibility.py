"""Who can see which table. The bot never shows a way into a channel that Discord hides from somebody."""

from collections.abc import Sequence
from contextlib import suppress

import discord

from bot.discord.caller import Caller
from bot.discord.failures import UNDELIVERED
from bot.discord.permissions import check_threads_allowed
from bot.host.table import Table, Within
from bot.store.directory import Listing
from bot.ui.front_end import Listed
from engine.language import _
from engine.refusal import Refusal


async def _sees(member: discord.Member, table: Table | Listing) -> bool:
    """A thread that was made for the table is as visible as its card."""
    guild, within = member.guild, table.within
    place: object = guild.get_channel_or_thread(table.parent or (within.parent if within else table.channel))
    if place is None and not (table.parent or within):
        with suppress(*UNDELIVERED):  # An archived thread, with a table from before `within` was stored.
            place = await guild.fetch_channel(table.channel)
    if isinstance(place, discord.Thread):
        within, place = Within(place.parent_id, place.is_private()), place.parent
    if not isinstance(place, discord.abc.GuildChannel):
        return False
    # Who else is in a private thread is not known without a privileged intent.
    seated = any(member.id in (player.user, player.deputy) for player in table.players)
    allowed = place.permissions_for(member)
    return allowed.view_channel and (seated or allowed.manage_threads or not (within and within.private))


def check_can_play(interaction: Caller, table: Table) -> None:
    """For somebody who takes a seat. Buttons work in a thread where they could not type a command."""
    guild, member, here = interaction.guild, interaction.user, interaction.channel_id
    if here == table.parent or (here == table.channel and isinstance(interaction.channel, discord.Thread)):
        check_threads_allowed(interaction.permissions)
    elif guild and isinstance(member, discord.Member):
        thread = guild.get_thread(table.channel)
        if parent := guild.get_channel(table.parent or (thread.parent_id if thread else 0)):
            check_threads_allowed(parent.permissions_for(member))


def check_can_invite(interaction: Caller, person: object, table: Table) -> None:
    guild, here = interaction.guild, interaction.channel
    # The channel of an interaction may come without its permission overwrites.
    channel = guild and guild.get_channel(
        here.parent_id if isinstance(here, discord.Thread) else table.channel
    )
    if channel and isinstance(person, discord.Member):
        if not channel.permissions_for(person).view_channel:
            raise Refusal(
                # Translators: "They" is the one person whom the reader has tried to invite.
                _("They cannot see this channel. A moderator can let them in, or you can play in another.")
            )
        if isinstance(here, discord.Thread):
            check_threads_allowed(channel.permissions_for(person), guest=True)


async def in_sight(interaction: Caller, tables: Sequence[Listed]) -> list[Listed]:
    """Those of this server's tables that the asker is known to be able to see."""
    guild, member = interaction.guild, interaction.user
    if guild is None or not isinstance(member, discord.Member):
        return []
    return [t for t in tables if t.channel == interaction.channel_id or await _sees(member, t)]
