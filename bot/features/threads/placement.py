"""Where a new lobby goes: into the channel that asked for it, or into a thread that is made for it."""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import suppress

from bot.features.directory.cards import seated_page
from bot.features.directory.tables import list_tables
from bot.host import threads
from bot.host.lobby import NewLobby, check_may_choose_deal
from bot.host.options import CHOICES, Options
from bot.host.player import Player
from bot.host.requests import ChooseDeal, Request, Resume
from bot.host.status import may_move, would_spoil
from bot.store.games import ChannelTaken
from bot.ui.arguments import Settings
from bot.ui.context import Context, Outcome, made_at
from bot.ui.control_ids import Press
from bot.ui.controls import control
from bot.ui.page import DANGER, PRIMARY, Button, Page
from engine.language import _, lazy
from engine.refusal import Refusal

DOUBLE_CLICK = 5
"""Seconds."""
PATIENCE = 10
"""Seconds until the asker is told to wait. Over its limit on new threads, Discord may take minutes."""
_TRY_AGAIN = lazy("Discord would not make a thread just now. Nothing was changed, so try again.")


async def place(ctx: Context, lobby: NewLobby, thread: bool | None, in_thread: Press | None) -> Outcome:
    """Every new lobby's way to its place. With `thread` None, the channel's default decides.

    An open daily deal or challenge gets a private thread, unless `thread` is False.
    `in_thread` asks for the same lobby in a thread, and is offered if the channel is taken. None means that
    no button can ask for it.
    """
    _guild, channel = ctx.place()
    hide = thread is not False and threads.needs_privacy(lobby, ctx.service.clock.unix_time())
    lobby = lobby._replace(threadless=thread is False)
    if thread is None:
        thread = await ctx.service.directory.prefers_threads(channel)
    exposed = ctx.front_end.why_no_thread(private=True) if hide else None
    private = hide and not exposed
    obstacle = None if private else ctx.front_end.why_no_thread()
    if (thread or private) and not obstacle:
        instead = _("Or play in this channel, with `thread: False`.")
        ctx.front_end.check_can_use_threads(instead)
        await _take_turn(ctx, ctx.user)
        await _check_room(ctx)
        if outcome := await _in_a_thread(
            ctx, private, lambda new: lobby._replace(thread=new, private=private)
        ):
            return outcome
        obstacle = _("Discord would not make a thread just now.")
    ctx.front_end.check_can_host()
    if not await is_taken(ctx):
        note = f"{exposed or obstacle} " + _("So this game is played here.")
        return lobby._replace(note=note) if thread or hide else lobby
    others = Button(_("Find a seat"), list_tables.press(only_open=True))
    if obstacle or not in_thread:
        advice = obstacle or _("Add `thread: True` to get a thread.")
        return Page(f"{ChannelTaken()} {advice}", [[others]])
    return Page(str(ChannelTaken()), [[Button(_("Start in a thread"), in_thread, PRIMARY), others]])


async def resume_here(ctx: Context, in_the_open: Press | None) -> Outcome:
    """Here, or in a private thread if it comes from elsewhere and would spoil its deal.

    Where there can be none, `in_the_open` is offered. None means that they have just pressed it.
    """
    table, (guild, channel) = await ctx.table(), ctx.place()
    ctx.front_end.check_can_host()
    arrives = table.channel != channel and may_move(table) and table.seats_of(ctx.user)
    hide = arrives and would_spoil(table, ctx.service.clock.unix_time())
    if not (hide and in_the_open):
        return Resume(channel, within=ctx.within)
    if obstacle := ctx.front_end.why_no_thread(private=True):
        risk = _(
            "Anyone who can see {channel} could watch, and that spoils the deal for them.",
            channel=f"<#{channel}>",
        )
        return Page(f"{obstacle} {risk}", [[Button(_("Resume here anyway"), in_the_open, DANGER)]], table)
    ctx.front_end.check_can_use_threads()
    await _take_turn(ctx, ctx.user)
    await ctx.service.check_room(guild)
    return await _in_a_thread(ctx, True, lambda new: Resume(new, _parent(ctx))) or Page(_TRY_AGAIN())


async def to_the_daily_deal(ctx: Context) -> Outcome:
    """A lobby gets the private thread that it would have got if it had been opened for that."""
    table = await ctx.table()
    if table.private or table.threadless or ctx.front_end.why_no_thread(private=True):
        return ChooseDeal(True)
    check_may_choose_deal(table, ctx.user)
    ctx.front_end.check_can_use_threads()
    await _take_turn(ctx, f"thread of {table.id}")
    return await _in_a_thread(ctx, True, lambda new: ChooseDeal(True, new, _parent(ctx))) or Page(
        _TRY_AGAIN()
    )


def _parent(ctx: Context) -> int:
    """Of a thread that is made now."""
    return ctx.within.parent if ctx.within else ctx.place()[1]


def settings_of(options: Options) -> tuple[int, ...]:
    """As a control's id holds them."""
    return tuple(n for n, (name, choice) in CHOICES.items() if getattr(options, name) == choice.value)


def options_of(settings: Sequence[int]) -> Options:
    chosen = (CHOICES[number] for number in settings)
    return Options(**{name: choice.value for name, choice in chosen})  # type: ignore[arg-type]


@control("thread")
async def start_in_thread(ctx: Context, settings: Settings = ()) -> Outcome:
    return await place(
        ctx, NewLobby(options_of(settings), [Player(ctx.user)]), True, start_in_thread.press(settings)
    )


async def set_default(ctx: Context, default: bool | None) -> Outcome:
    directory, (guild, channel) = ctx.service.directory, ctx.place()
    if default is not None:
        threads.check_may_set_default(ctx.asker)
        if default and (obstacle := ctx.front_end.why_no_thread()):
            raise Refusal(obstacle)
        await directory.set_prefers_threads(guild, channel, default)
    if await directory.prefers_threads(channel):
        return Page(_("New games here get a thread each, unless they are started with `thread: False`."))
    return Page(_("A new game is played in this channel, unless it is started with `thread: True`."))


async def is_taken(ctx: Context) -> bool:
    service, (_guild, channel) = ctx.service, ctx.place()
    with suppress(Refusal):  # No game is there, or a damaged one, which is set aside.
        table = await service.load(await service.games.in_channel(channel))
        if table.status == "lobby":
            await service.report_departures(table, await ctx.front_end.look_up(table.known))
        return (await service.load(table.id)).holds_channel
    return False


async def _take_turn(ctx: Context, key: int | str) -> None:
    """A second tap must not make a second thread, however long Discord takes over the first."""
    if (lock := ctx.service.lock(key)).locked():
        raise Refusal(_("You have just asked for a thread. Its table opens as soon as Discord has made it."))
    await ctx.held.enter_async_context(lock)


async def _check_room(ctx: Context) -> None:
    """Whatever could refuse the lobby comes first, or it would leave an empty thread behind."""
    guild, _channel = ctx.place()
    await ctx.service.check_room(guild)
    listed = await ctx.service.directory.live(guild)
    own = [each for each in listed if each.parent and each.opener == ctx.user]
    if not ctx.typed and (
        fresh := [each for each in own if made_at(ctx.id) - made_at(each.id) < DOUBLE_CLICK]
    ):
        raise Refusal(_("You have just opened a lobby, in {channel}.", channel=f"<#{fresh[0].channel}>"))
    threads.check_room([each.channel for each in own])


async def _in_a_thread(
    ctx: Context, private: bool, request_for: Callable[[int], NewLobby | Request]
) -> Outcome | None:
    """None if Discord refuses. One that it only delays is never given up, or it would come and stay empty."""
    await ctx.front_end.check_in_time()
    making = asyncio.create_task(ctx.front_end.make_thread(private=private))
    await asyncio.wait([making], timeout=PATIENCE)
    if making.done():
        return request_for(thread) if (thread := making.result()) else None
    held = ctx.held.pop_all()

    async def finish() -> Page:
        async with held:
            if not (thread := await making):
                return Page(_TRY_AGAIN())
            try:
                return seated_page((await ctx.submit(request_for(thread))).table)
            except Refusal as refusal:
                return Page(str(refusal))

    finishing = asyncio.create_task(finish())
    page = Page(
        _("Discord is slow to make the thread. The table opens as soon as it has, and pings you there.")
    )
    page.successor = lambda: finishing
    return page
