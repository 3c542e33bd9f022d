"""Where a new lobby goes: into the channel that asked for it, or into a thread that is made for it."""

import asyncio
from contextlib import suppress
from datetime import timedelta
from typing import Final

import discord

from bot.chat import permissions
from bot.chat.controls import verbs
from bot.chat.failures import UNDELIVERED
from bot.chat.inbound.context import Context, NewLobby, Outcome
from bot.chat.membership import report_departures
from bot.chat.page import PRIMARY, Button, Page
from bot.host.options import CHOICES, Options
from bot.host.table import Player
from bot.store.games import ChannelTaken
from engine.refusal import Refusal

MOST_LOBBIES_EACH = 3
"""In one server's threads, which the bot cannot delete again."""
DOUBLE_CLICK = timedelta(seconds=5)
PATIENCE = 10
"""Seconds. Over its limit on new threads, Discord may ask for a wait of minutes."""
_WEEK: Final = 10080
"""In minutes: the longest that Discord leaves a quiet thread unarchived."""


async def place(ctx: Context, lobby: NewLobby, thread: bool | None, in_thread: verbs.Verb | None) -> Outcome:
    """Every new lobby's way to its place. With `thread` None, the channel's default decides.

    `in_thread` asks for the same lobby in a thread, and is offered if the channel is taken. None means that
    no button can ask for it.
    """
    _, channel = ctx.place()
    if thread is None:
        thread = await ctx.service.directory.prefers_threads(channel)
    obstacle = permissions.no_thread(ctx.interaction)
    if thread and not obstacle:
        # A second tap must find the first one's lobby, however long Discord takes over the thread.
        await ctx.held.enter_async_context(ctx.service.lock(ctx.user))
        await _check_room(ctx)
        try:
            return lobby._replace(thread=await _make_thread(ctx))
        except UNDELIVERED:
            obstacle = "Discord would not make a thread just now."
    if lack := permissions.missing(ctx.interaction):
        raise Refusal(lack)
    if not await is_taken(ctx):
        return lobby._replace(note=f"{obstacle} So this game is played here.") if thread else lobby
    others = Button("Find a seat", verbs.Tables(only_open=True))
    if obstacle or not in_thread:
        return Page(f"{ChannelTaken()} {obstacle or 'Add `thread: True` to get one.'}", [[others]])
    return Page(str(ChannelTaken()), [[Button("Start in a thread", in_thread, PRIMARY), others]])


def asking_for(options: Options) -> verbs.StartInThread:
    chosen = (n for n, (name, choice) in CHOICES.items() if getattr(options, name) == choice.value)
    return verbs.StartInThread(tuple(chosen))


def options_of(verb: verbs.StartInThread) -> Options:
    chosen = (CHOICES[number] for number in verb.choices)
    return Options(**{name: choice.value for name, choice in chosen})  # type: ignore[arg-type]


async def start(ctx: Context, verb: verbs.StartInThread) -> Outcome:
    return await place(ctx, NewLobby(options_of(verb), [Player(ctx.user)]), True, verb)


async def set_default(ctx: Context, default: bool | None) -> Outcome:
    directory, (guild, channel) = ctx.service.directory, ctx.place()
    if default is not None:
        if not ctx.asker.moderator:
            raise Refusal(
                "Only a moderator can change that. `/pandemic start thread: True` works for anyone."
            )
        if default and (obstacle := permissions.no_thread(ctx.interaction)):
            raise Refusal(obstacle)
        await directory.set_prefers_threads(guild, channel, default)
    if await directory.prefers_threads(channel):
        return Page("New games here get a thread each, unless they are started with `thread: False`.")
    return Page("A new game is played in this channel, unless it is started with `thread: True`.")


async def is_taken(ctx: Context) -> bool:
    service, (_, channel) = ctx.service, ctx.place()
    with suppress(Refusal):  # No game is there, or a damaged one, which is set aside.
        table = await service.load(await service.games.in_channel(channel))
        if table.status == "lobby":
            await report_departures(service, ctx.interaction.guild, table)
        return (await service.load(table.id)).holds_channel
    return False


async def _check_room(ctx: Context) -> None:
    """Whatever could refuse the lobby comes first, or it would leave an empty thread behind."""
    guild, _ = ctx.place()
    await ctx.service.check_room(guild)
    listed = await ctx.service.directory.live(guild)
    own = [each for each in listed if each.parent and each.opener == ctx.user]
    recently = discord.utils.time_snowflake(discord.utils.snowflake_time(ctx.interaction.id) - DOUBLE_CLICK)
    if not ctx.typed and (fresh := [each for each in own if each.id > recently]):
        raise Refusal(f"You have just opened a lobby, in <#{fresh[0].channel}>.")
    if len(own) >= MOST_LOBBIES_EACH:
        where = ", ".join(f"<#{each.channel}>" for each in own)
        raise Refusal(f"You have {len(own)} lobbies open in threads: {where}. Begin or leave one first.")


async def _make_thread(ctx: Context) -> int:
    channel = ctx.interaction.channel
    assert isinstance(channel, discord.TextChannel)
    kind = discord.ChannelType.news_thread if channel.is_news() else discord.ChannelType.public_thread
    name = f"Pandemic with {ctx.interaction.user.display_name}"[:100]
    async with asyncio.timeout(PATIENCE):
        return (await channel.create_thread(name=name, type=kind, auto_archive_duration=_WEEK)).id
