"""Asking before somebody spends a card that a cure cannot do without."""

from typing import Annotated

from bot.features.concede.words import too_few
from bot.host import requests
from bot.host.play import CostsACure
from bot.host.player import UNTIL, Until
from bot.ui.arguments import Cities, Flag, OneOf, Steps
from bot.ui.context import Context, Outcome
from bot.ui.controls import control
from bot.ui.page import DANGER, Button, Page, in_rows, my_hand
from bot.ui.receipts import refusal_page
from engine.language import _, listed, ngettext
from render.words import marked

ThenEnd = Annotated[Until | None, OneOf.in_order(None, *UNTIL)]


@control("pay")
async def play_anyway(ctx: Context, then_end: ThenEnd, confirmed: Flag, sequence: Steps) -> Outcome:
    ctx.spends_anyway = True
    return requests.Play(sequence, then_end=then_end, confirmed=confirmed)


@control("payadopt")
async def adopt_anyway(ctx: Context, then_end: ThenEnd, confirmed: Flag, cards: Cities = ()) -> Outcome:
    ctx.spends_anyway = True
    return requests.Adopt(ctx.number, then_end, confirmed, cards)


@refusal_page.register
def _costs_a_cure(question: CostsACure, request: object, _ctx: Context) -> Page:
    cards, shortage = question.lost
    if isinstance(request, requests.Adopt):
        press, number = adopt_anyway.press(request.then_end, request.confirmed, request.cards), request.number
    else:
        assert isinstance(request, requests.Play)
        press, number = play_anyway.press(request.then_end, request.confirmed, request.moves), None
    label = ngettext("Spend it anyway", "Spend them anyway", len(cards))
    buttons = [Button(label, press, DANGER, number), my_hand()]
    # Translators: {shortage} is such as "too few red cards for a cure".
    text = _(
        "Spending {cards} leaves {shortage}, so the game could not be won.",
        cards=listed(map(marked, cards)),
        shortage=too_few(shortage),
    )
    return Page(text, in_rows(buttons))
