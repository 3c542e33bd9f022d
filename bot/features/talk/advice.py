"""Advice by invitation: stating a goal, and asking for suggestions."""

from bot.host import requests
from bot.host.play import NeedsGoal, check_turn
from bot.host.talk import GOAL_LIMIT
from bot.ui.context import Context, Outcome
from bot.ui.controls import control, fixed_control
from bot.ui.page import PRIMARY, Button, Form, Page
from bot.ui.receipts import refusal_page
from engine.language import _

invite_advice = fixed_control("advice", requests.InviteAdvice())


@control("goal")
async def goal(ctx: Context) -> Outcome:
    """Opens the form, and takes what was written in it."""
    table = await ctx.playing()
    if ctx.written is not None:
        return requests.StateGoal(ctx.written)
    check_turn(table, table.seats_of(ctx.user))
    return Form(
        _("Your goal this turn"),
        _("What are you trying to do?"),
        "goal",
        goal.press(),
        GOAL_LIMIT,
        table=table,
    )


def goal_button() -> Button:
    return Button(_("State your goal"), goal.press(), PRIMARY)


@refusal_page.register
def _needs_goal(refusal: NeedsGoal, _request: object, _ctx: Context) -> Page:
    return Page(str(refusal), [[goal_button()]])
