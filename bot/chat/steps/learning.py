"""Beginning a guided game, and keeping its guide in sight."""

from contextlib import suppress

from bot.chat.controls import verbs
from bot.chat.inbound.context import Context, NewLobby, Outcome
from bot.chat.page import Link, Page
from bot.chat.pages.guide import with_pointer
from bot.chat.scene import Scene, link_to
from bot.chat.steps import threads
from bot.host import lesson, requests
from engine.refusal import Refusal


async def learn(ctx: Context) -> Outcome:
    """It goes into its learner's own lobby, a free channel, or else a thread."""
    service, (guild, channel) = ctx.service, ctx.place()
    # One at a time, or every press could leave another thread behind.
    for game in await service.games.of_user(ctx.user, "playing"):
        with suppress(Refusal):  # A damaged game is set aside.
            if (table := await service.load(game)).guided and table.guild == guild:
                text = (
                    f"Your guided game is going on in <#{table.channel}>. `/pandemic abandon` there ends it."
                )
                return Page(text, [[Link("Open the table", link_to(table))]])
    taken = await threads.is_taken(ctx)
    if taken:
        here = await service.load(await service.games.in_channel(channel))
        if lesson.may_take_over(here, ctx.user):
            ctx.loaded = here
            return requests.Learn()
    lobby = NewLobby(lesson.OPTIONS, lesson.players(ctx.user), scenario=lesson.SCENARIO)
    return await threads.place(ctx, lobby, taken or None, verbs.Learn())


async def pointed(ctx: Context, outcome: Outcome) -> Outcome:
    if isinstance(outcome, Page) and outcome.table and outcome.table.guided:
        return with_pointer(await Scene.of(ctx.service, outcome.table), outcome)
    return outcome
