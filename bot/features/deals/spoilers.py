"""Asking before somebody sees the cards of a deal that is new to them."""

from collections.abc import Iterator, Sequence
from typing import Annotated

from bot.host.newcomers import CostsRanking
from bot.host.table import Table
from bot.ui.context import Context, Outcome
from bot.ui.control_ids import Argument, Press, UnknownControl
from bot.ui.controls import control, run_press
from bot.ui.page import DANGER, Button, Page
from bot.ui.receipts import refusal_page
from engine.language import _
from engine.refusal import Refusal


class WouldSee(CostsRanking):
    def __init__(self, question: CostsRanking, again: Press) -> None:
        super().__init__(str(question))
        self.again = again


class _Asking:
    """A press of one of these controls, by its place, so new ones go last. It takes all arguments left."""

    _TAGS = (
        *("begin", "join", "enter", "pastlog", "record", "review", "pastturn", "playfrom"),
        *("log", "piles", "text", "zoom", "odds", "back"),
    )

    def write(self, value: Press) -> Sequence[Argument]:
        return (self._TAGS.index(value.tag), *value.arguments)

    def read(self, first: Argument, rest: Iterator[Argument]) -> Press:
        if first is None or first >= len(self._TAGS):
            raise UnknownControl
        return Press(self._TAGS[first], tuple(rest))


@control("anyway")
async def anyway(ctx: Context, again: Annotated[Press, _Asking()]) -> Outcome:
    """The same again, from somebody who has been told what it costs in a deal's ranking."""
    ctx.anyway = True
    return await run_press(ctx, again)


@refusal_page.register
def _would_see(question: WouldSee, _request: object, _ctx: Context) -> Page:
    return Page(str(question), [[Button(_("Show it anyway"), anyway.press(question.again), DANGER)]])


async def finished(ctx: Context, game: int) -> Table:
    table = await ctx.service.games.load(game)
    if table is None or table.status != "finished" or table.guild != ctx.place()[0]:
        raise Refusal(
            _("This server has no such finished game. `/pandemic history` lists those that it has.")
        )
    return table


async def show_cards(ctx: Context, table: Table, again: Press) -> None:
    """Before anything that shows this table's cards. `again` asks for the same, if they must agree first."""
    if table.shown_deal is None or not table.begun or ctx.user in table.people:
        return
    try:
        await ctx.service.show_deal(table.guild, table.shown_deal, ctx.user, table, anyway=ctx.anyway)
    except CostsRanking as question:
        raise WouldSee(question, again) from None


async def revisited(ctx: Context, game: int, again: Press) -> Table:
    """A finished game whose cards this person is about to see."""
    table = await finished(ctx, game)
    if ctx.user not in table.people and not await ctx.front_end.in_sight([table]):
        raise Refusal(
            _("That game was played in a channel that you cannot see, so only its players can read it.")
        )
    await show_cards(ctx, table, again)
    return table
