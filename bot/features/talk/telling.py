"""Telling the table private cards."""

from typing import Annotated

from bot.features.consent.standing import always_show_button
from bot.host import requests
from bot.host.player import User
from bot.host.table import Table
from bot.ui.arguments import Numbers
from bot.ui.context import Context, Outcome
from bot.ui.controls import control
from bot.ui.page import PRIMARY, Button, Page
from bot.ui.questions import card_menus
from engine.language import _
from engine.pieces import EPIDEMIC, Card
from engine.world import members
from render.words import in_order


@control("tell")
async def tell(ctx: Context, cards: Annotated[tuple[Card, ...], Numbers(range(EPIDEMIC))] = ()) -> Outcome:
    return requests.Tell(cards) if cards else tell_page(await ctx.playing(), ctx.user)


def tell_page(table: Table, user: User) -> Page:
    known = table.view().hands
    secret = [
        c
        for seat in table.seats_of(user)
        for c in in_order(members(table.view(seat).hands[seat] & ~known[seat]))
    ]
    if not secret:
        return Page(_("The table already knows all your cards."), [[always_show_button()]], table)
    rows = card_menus(_("Choose the cards…"), lambda card: tell.press((card,)), secret, several=True)
    rows.append([Button(_("Tell all"), tell.press(tuple(secret)), PRIMARY), always_show_button()])
    return Page(_("Cards that you tell stay on show until they leave your hand."), rows, table)
