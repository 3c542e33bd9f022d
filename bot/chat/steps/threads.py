"""Where a new lobby goes: into the channel that asked for it, or into a thread that is made for it."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from datetime import timedelta
from typing import Final

import discord

from bot.chat import permissions
from bot.chat.controls import verbs
from bot.chat.failures import UNDELIVERED
from bot.chat.inbound.context import Context, NewLobby, Outcome
from bot.chat.inbound.responder import LATE
from bot.chat.membership import report_departures
from bot.chat.page import PRIMARY, Button, Page
from bot.chat.pages.directory import seated_page
from bot.host.options import CHOICES, Options
from bot.host.player import Player
from bot.host.requests import Resume
from bot.host.status import may_move, would_spoil
from bot.store.games import ChannelTaken
from engine.refusal import Refusal

MOST_LOBBIES_EACH = 3
"""In one server's threads, which the bot cannot delete again."""
DOUBLE_CLICK = timedelta(seconds=5)
PATIENCE = 10
"""Seconds until the asker is told to wait. Over its limit on new threads, Discord may take minutes."""
_REFUSED = "Discord would not make a thread just now."
_TRY_AGAIN = f"{_REFUSED} Nothing was changed, so try again."
_WEEK: Final = 10080
"""In minutes: the longest that Discord leaves a quiet thread unarchived."""


async def place(ctx: Context, lobby: NewLobby, thread: bool | None, in_thread: verbs.Verb | None) -> Outcome:
    """Every new lobby's way to its place. With `thread` None, the channel's default decides.

    An open daily deal or challenge gets a private thread, unless `thread` is False.
    `in_thread` asks for the same lobby in a thread, and is offered if the channel is taken. None means that
    no button can ask for it.
    """
    _, channel = ctx.place()
    hide = thread is not False and _would_spoil(lobby, ctx.service.clock.unix_time())
    if thread is None:
        thread = await ctx.service.directory.prefers_threads(channel)
    exposed = permissions.no_thread(ctx.interaction, private=True) if hide else None
    private = hide and not exposed
    obstacle = None if private else permissions.no_thread(ctx.interaction)
    if (thread or private) and not obstacle:
        instead = "Or play in this channel, with `thread: False`."
        permissions.check_threads_allowed(ctx.interaction.permissions, instead=instead)
        await _take_turn(ctx)
        await _check_room(ctx)
        if outcome := await _in_a_thread(
            ctx, private, lambda new: lobby._replace(thread=new, private=private)
        ):
            return outcome
        obstacle = _REFUSED
    if lack := permissions.missing(ctx.interaction):
        raise Refusal(lack)
    if not await is_taken(ctx):
        why = exposed or obstacle
        return lobby._replace(note=f"{why} So this game is played here.") if thread or hide else lobby
    others = Button("Find a seat", verbs.Tables(only_open=True))
    if obstacle or not in_thread:
        return Page(f"{ChannelTaken()} {obstacle or 'Add `thread: True` to get one.'}", [[others]])
    return Page(str(ChannelTaken()), [[Button("Start in a thread", in_thread, PRIMARY), others]])


def _would_spoil(lobby: NewLobby, unix_time: float) -> bool:
    deal = lobby.scenario.shows if lobby.scenario else lobby.deal
    return deal.is_open(unix_time) if deal else lobby.daily


async def resume(ctx: Context) -> Outcome:
    """Here, or in a private thread if it comes from elsewhere and would spoil its deal."""
    table, (guild, channel) = await ctx.table(), ctx.place()
    if lack := permissions.missing(ctx.interaction):
        raise Refusal(lack)
    arrives = table.channel != channel and may_move(table) and table.seats_of(ctx.user)
    hide = arrives and would_spoil(table, ctx.service.clock.unix_time())
    if not hide or permissions.no_thread(ctx.interaction, private=True):
        return Resume(channel)
    permissions.check_threads_allowed(ctx.interaction.permissions)
    await _take_turn(ctx)
    await ctx.service.check_room(guild)
    return await _in_a_thread(ctx, True, lambda new: Resume(new, channel)) or Page(_TRY_AGAIN)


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


async def _take_turn(ctx: Context) -> None:
    """A second tap must not make a second thread, however long Discord takes over the first."""
    if (lock := ctx.service.lock(ctx.user)).locked():
        raise Refusal("You have just asked for a thread. Its table opens as soon as Discord has made it.")
    await ctx.held.enter_async_context(lock)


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


async def _in_a_thread(
    ctx: Context, private: bool, request_for: Callable[[int], NewLobby | Resume]
) -> Outcome | None:
    """None if Discord refuses. One that it only delays is never given up, or it would come and stay empty."""
    if discord.utils.utcnow() - ctx.interaction.created_at > LATE:
        await ctx.expect_a_wait()
        if not ctx.interaction.response.is_done():
            raise Refusal("That reached the bot too late, and nothing was changed.")
    making = asyncio.create_task(_make_thread(ctx, private))
    await asyncio.wait([making], timeout=PATIENCE)
    if making.done():
        return request_for(thread) if (thread := making.result()) else None
    held = ctx.held.pop_all()

    async def finish() -> Page:
        async with held:
            if not (thread := await making):
                return Page(_TRY_AGAIN)
            try:
                return seated_page((await ctx.submit(request_for(thread))).table)
            except Refusal as refusal:
                return Page(str(refusal))

    finishing = asyncio.create_task(finish())
    page = Page("Discord is slow to make the thread. The table opens as soon as it has, and pings you there.")
    page.successor = lambda: finishing
    return page


async def _make_thread(ctx: Context, private: bool) -> int | None:
    channel, kinds = ctx.interaction.channel, discord.ChannelType
    assert isinstance(channel, discord.TextChannel)
    kind = (
        kinds.private_thread if private else kinds.news_thread if channel.is_news() else kinds.public_thread
    )
    name = f"Pandemic with {ctx.interaction.user.display_name}"[:100]
    try:
        made = await channel.create_thread(name=name, type=kind, auto_archive_duration=_WEEK, invitable=False)
    except UNDELIVERED:
        # The request may have worked, and only its answer been lost. The gateway then tells of the thread.
        for each in channel.threads:
            ours = (each.owner_id, each.name, each.type) == (channel.guild.me.id, name, kind)
            if ours and each.id > ctx.interaction.id and not await ctx.service.games.in_channel(each.id):
                return each.id
        return None
    return made.id
