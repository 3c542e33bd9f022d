"""`/pandemic forget-me`."""

from bot.ui.arguments import Flag
from bot.ui.context import Context, Outcome
from bot.ui.controls import control
from bot.ui.page import DANGER, Button, Page


@control("forget")
async def forget(ctx: Context, confirmed: Flag = False) -> Outcome:
    if confirmed:
        await ctx.service.forget(ctx.user)
        return Page("You are forgotten. Messages that were already posted stay in Discord.")
    text = (
        "This removes your id and preferences from every game on every server. Your seats become vacant, "
        "a game with nobody else in it ends, and your results no longer count as yours. It cannot be undone."
    )
    return Page(text, [[Button("Forget me", forget.press(confirmed=True), DANGER)]])
