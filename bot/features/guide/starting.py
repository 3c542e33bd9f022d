"""Beginning a guided game, and keeping its guide in sight."""

from contextlib import suppress

from bot.features.threads.placement import is_taken, place
from bot.host import lesson, requests
from bot.host.change import Change
from bot.host.lobby import NewLobby
from bot.ui.context import Context, Outcome
from bot.ui.controls import control
from bot.ui.page import PLAIN, Button, Link, Page, Style
from bot.ui.receipts import Receipt, receipt
from bot.ui.words import asker_of, link_to
from engine.language import _
from engine.refusal import Refusal


@control("learn")
async def learn(ctx: Context) -> Outcome:
    """It goes into its learner's own lobby, a free channel, or else a thread."""
    service, (guild, channel) = ctx.service, ctx.place()
    # One at a time, or every press could leave another thread behind.
    for game in await service.games.of_user(ctx.user, "playing"):
        with suppress(Refusal):  # A damaged game is set aside.
            if (table := await service.load(game)).guided and table.guild == guild:
                text = _(
                    "Your guided game is going on in {channel}. `/pandemic abandon` there ends it.",
                    channel=f"<#{table.channel}>",
                )
                return Page(text, [[Link(_("Open the table"), link_to(table))]])
    taken = await is_taken(ctx)
    if taken:
        here = await service.load(await service.games.in_channel(channel))
        if lesson.may_take_over(here, ctx.user):
            ctx.loaded = here
            return requests.Learn()
    lobby = NewLobby(lesson.OPTIONS, lesson.players(ctx.user), scenario=lesson.SCENARIO)
    return await place(ctx, lobby, taken or None, learn.press())


def learn_button(style: Style = PLAIN) -> Button:
    return Button(_("Learn to play"), learn.press(), style)


def new_here() -> str:
    return _("🎓 New to Pandemic? **{button}** guides you through a few turns.", button=_("Learn to play"))


@receipt.register
def _began(_request: requests.Learn, change: Change) -> Receipt:
    return Receipt(_("{who} began a guided game.", who=asker_of(change)))
