"""Answering in advance: passes, orders and offers."""

from bot.features.events.passing import (
    CANCEL_PASS,
    ORDERS,
    PASSING,
    STANDING_PASSES,
    pass_,
    pass_next,
    standing_order,
)
from bot.features.turn.sharing import offer, offering, withdraw_offer
from bot.host.player import User
from bot.host.table import Table
from bot.host.windows import ORDERABLE
from bot.ui.context import Context, Outcome
from bot.ui.controls import control
from bot.ui.page import MOST_ROWS, Button, Embed, Page, in_rows
from bot.ui.questions import card_menus
from engine.world import ALL_CITIES, members
from render.words import capital, marked


@control("ahead")
async def ahead(ctx: Context) -> Outcome:
    return ahead_page(await ctx.playing(), ctx.user)


def arranged(table: Table, user: User) -> list[str]:
    lines = []
    for seat in table.seats_of(user):
        player = table.players[seat]
        if player.standing_pass:
            lines.append(f"⏩ You are passing{PASSING[player.standing_pass]}.")
        lines += [f"📌 You will {ORDERS[card]}." for card in player.orders]
        lines += [
            f"🤝 The {table.position.roles[to]} may take {marked(c)}." for c, to in player.offers.items()
        ]
    return list(dict.fromkeys(lines))


def ahead_page(table: Table, user: User) -> Page:
    seen, seats = table.view_for(user), table.seats_of(user)
    players = [table.players[seat] for seat in seats]
    if given := [pass_.press(player.standing_pass) for player in players if player.standing_pass]:
        passes = [
            *(each for each in STANDING_PASSES if each.press != given[0]),
            CANCEL_PASS,
        ]
    else:
        passes = [Button("Pass the next window", pass_next.press()), *STANDING_PASSES]
    orders = [
        Button(f"Do not {ORDERS[card]}", standing_order.press(card, standing=False))
        if card in player.orders
        else Button(capital(ORDERS[card]), standing_order.press(card, standing=True))
        for seat, player in zip(seats, players, strict=True)
        for card in members(seen.events(seat))
        if card in ORDERABLE
    ]
    held = [card for seat in seats for card in members(seen.hands[seat] & ALL_CITIES)]
    offered = [card for player in players for card in player.offers]
    rows = [
        *card_menus(offering(table), offer.press, held),
        *card_menus("Take an offer back…", withdraw_offer.press, offered),
    ]
    buttons = in_rows([*passes, *orders])
    # With four full hands there is one row left, which the rarest pass can be left out of.
    rows += buttons if len(rows) + len(buttons) <= MOST_ROWS else in_rows([*passes[1:], *orders])
    opening = (
        "Spare the table a wait. A standing pass ends early at an Epidemic, when you gain an Event, "
        "and when the next step could lose the game."
    )
    settled = arranged(table, user)
    return Page(opening, rows, table, Embed("\n".join(settled)) if settled else None)
