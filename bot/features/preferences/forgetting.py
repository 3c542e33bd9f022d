"""`/pandemic forget-me`."""

from bot.ui.arguments import Flag
from bot.ui.context import Context, Outcome
from bot.ui.controls import control
from bot.ui.page import DANGER, Button, Page
from engine.language import _


@control("forget")
async def forget(ctx: Context, confirmed: Flag = False) -> Outcome:
    if confirmed:
        await ctx.service.forget(ctx.user)
        return Page(_("You are forgotten. Messages that were already posted stay in Discord."))
    text = _(
        "This removes your id and preferences from every game on every server. Your seats become vacant, "
        "a game with nobody else in it ends, and your results no longer count as yours. It cannot be undone."
    )
    return Page(text, [[Button(_("Forget me"), forget.press(confirmed=True), DANGER)]])
