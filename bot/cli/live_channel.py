"""The live check in one channel: the bot's permissions, then posting, editing and deleting a board."""

import asyncio
from collections.abc import AsyncIterator
from io import BytesIO
from random import Random

import discord
from discord.abc import GuildChannel

from bot.cli.finding import Finding
from bot.discord.permissions import INVITED_WITH, LEAST
from engine.deal import deal
from engine.language import listed
from engine.pieces import Role
from engine.view import view
from render.board import draw_board

DELETE_SECONDS = 10
_TEXT = "A test of pandemic-bot. This message deletes itself."
_CURES = {
    10003: "Discord knows no such channel. Right-click the channel, and choose Copy Link.",
    50001: "The bot cannot see that channel. Invite it to that server, and allow it View Channel there. "
    "In a private thread, mention the bot to let it in; in a voice channel, allow it Connect.",
    50013: "The bot lacks a permission there. Look at the channel's permissions, and at any timeout.",
    160005: "That thread is locked. Unlock it.",
    200000: "The server's AutoMod blocked the message. Exempt the bot's role.",
    400001: "Uploads are restricted in that server, so games there have no picture.",
}


async def examine_channel(client: discord.Client, channel_id: int) -> AsyncIterator[Finding]:
    try:
        channel = await client.fetch_channel(channel_id)
        if not isinstance(channel, GuildChannel | discord.Thread) or not isinstance(
            channel, discord.abc.Messageable
        ):
            yield Finding(
                "FIX", "No game can be played there. Name a text channel, a thread or a forum's post."
            )
            return
        granted = await _granted(client, channel)
        needless = "send_messages" if isinstance(channel, discord.Thread) else "send_messages_in_threads"
        if lacking := _lacking(LEAST & ~discord.Permissions(**{needless: True}), granted):
            yield Finding("FIX", f"In #{channel.name}, allow the bot {listed(lacking)}.")
            return
        yield Finding("ok", f"The bot has its permissions in #{channel.name}.")
        if channel.type is discord.ChannelType.text and (lacking := _lacking(INVITED_WITH & ~LEAST, granted)):
            yield Finding(
                "?",
                f"For games in threads of #{channel.name}, allow the bot {listed(lacking)}. "
                "A daily deal or a challenge needs a private one, or anyone there can watch it.",
            )
        yield await _try_a_board(channel)
    except discord.HTTPException as error:
        yield Finding("FIX", _why(error))


def _why(error: discord.HTTPException) -> str:
    return _CURES.get(error.code, f"Discord answered: {error}")


async def _granted(client: discord.Client, channel: GuildChannel | discord.Thread) -> discord.Permissions:
    assert client.user
    # Without a gateway nothing is cached, so the roles come with a fetched server.
    guild = await client.fetch_guild(channel.guild.id)
    place = await guild.fetch_channel(
        channel.parent_id if isinstance(channel, discord.Thread) else channel.id
    )
    assert isinstance(place, GuildChannel)
    # The base class tells what is granted. A text channel would hide what depends on Send Messages.
    return GuildChannel.permissions_for(place, await guild.fetch_member(client.user.id))


def _lacking(wanted: discord.Permissions, granted: discord.Permissions) -> list[str]:
    flags = [flag for flag, lacks in wanted & ~granted if lacks]
    return [
        "View Channel" if flag == "read_messages" else flag.replace("_", " ").title().replace(" In ", " in ")
        for flag in flags
    ]


def _board(seed: int) -> discord.File:
    picture = draw_board(view(deal(tuple(Role)[:4], 5, Random(seed)), None))
    return discord.File(BytesIO(picture), "board.png")


async def _try_a_board(channel: discord.abc.Messageable) -> Finding:
    embed = discord.Embed().set_image(url="attachment://board.png")
    try:
        message = await channel.send(_TEXT, embed=embed, file=_board(0), silent=True)
    except discord.HTTPException as error:
        return Finding("FIX", f"A board could not be posted. {_why(error)}")
    problems = []
    try:
        await message.edit(embed=embed, attachments=[_board(1)])
    except discord.HTTPException as error:
        problems.append(f"The board could not be edited. {_why(error)}")
    finally:
        try:
            await asyncio.wait_for(message.delete(), DELETE_SECONDS)
        except discord.HTTPException as error:
            problems.append(f"The board could not be deleted, so delete it yourself. {_why(error)}")
    return (
        Finding("FIX", " ".join(problems))
        if problems
        else Finding("ok", "A board was posted, edited and deleted.")
    )
