"""The way back to the game from any page, and who may look at it."""

from bot.features.deals.spoilers import show_cards
from bot.host.table import Table
from bot.ui.context import Context, Outcome
from bot.ui.controls import control
from bot.ui.page import Page
from engine.language import _


async def looked_at(ctx: Context) -> Table:
    """Raises a Refusal if they may not see its cards, or must agree to that first."""
    table = await ctx.table()
    await show_cards(ctx, table, back.press())
    return table


@control("back")
async def back(ctx: Context) -> Outcome:
    """The front end draws the game in place of any seat page."""
    await looked_at(ctx)
    return Page(_("Back to the game"), seat_of=ctx.user)
