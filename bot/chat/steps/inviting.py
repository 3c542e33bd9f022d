"""Inviting a person to a table."""

import discord

from bot.chat.inbound.context import Context, Outcome
from bot.chat.inbound.people import look_up_others
from bot.chat.permissions import check_threads_allowed
from bot.chat.sight import can_view
from bot.host import requests
from bot.host.decide import check_live
from engine.refusal import Refusal


async def invite(ctx: Context, person: discord.User | discord.Member) -> Outcome:
    table = await ctx.table()
    check_live(table)
    if person.bot:
        raise Refusal("A bot cannot take a seat. **Add computer** or `/pandemic replace` seats the computer.")
    guild, here = ctx.interaction.guild, ctx.interaction.channel
    # The channel of an interaction may come without its permission overwrites.
    channel = guild and guild.get_channel(
        here.parent_id if isinstance(here, discord.Thread) else table.channel
    )
    if channel and isinstance(person, discord.Member) and not can_view(person, channel):
        raise Refusal(
            "They cannot see this channel. A moderator can let them in, or you can play in another."
        )
    if isinstance(here, discord.Thread) and channel and isinstance(person, discord.Member):
        check_threads_allowed(channel.permissions_for(person), "They lack")
    await look_up_others(ctx, person.id)
    return requests.Invite(person.id)
