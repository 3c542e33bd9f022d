"""Answering in advance: passes, orders and offers."""

from bot.features.events.passing import (
    ORDERS,
    PASSING,
    cancel_pass_button,
    pass_,
    pass_next,
    standing_order,
    standing_passes,
)
from bot.features.turn.sharing import offer, offering, withdraw_offer
from bot.host.player import User
from bot.host.table import Table
from bot.host.windows import ORDERABLE
from bot.ui.context import Context, Outcome
from bot.ui.controls import control
from bot.ui.page import MOST_ROWS, Button, Embed, Page, in_rows
from bot.ui.questions import card_menus
from engine.language import _, lazy, role_name
from engine.pieces import ONE_QUIET_NIGHT, RESILIENT_POPULATION
from engine.world import ALL_CITIES, members
from render.words import in_order, marked

_ORDER_LABELS = {
    (ONE_QUIET_NIGHT, True): lazy("Play One Quiet Night after the next Epidemic"),
    (ONE_QUIET_NIGHT, False): lazy("Do not play One Quiet Night after the next Epidemic"),
    (RESILIENT_POPULATION, True): lazy("Play Resilient Population on the next Epidemic's city"),
    (RESILIENT_POPULATION, False): lazy("Do not play Resilient Population on the next Epidemic's city"),
}


@control("ahead")
async def ahead(ctx: Context) -> Outcome:
    return ahead_page(await ctx.playing(), ctx.user)


def arranged(table: Table, user: User) -> list[str]:
    lines = []
    for seat in table.seats_of(user):
        player = table.players[seat]
        if player.standing_pass:
            lines.append(f"⏩ {PASSING[player.standing_pass]}")
        lines += [f"📌 {ORDERS[card, True]}" for card in player.orders]
        lines += [
            _("🤝 {role:The} may take {card}.", role=role_name(table.position.roles[to]), card=marked(card))
            for card, to in player.offers.items()
        ]
    return list(dict.fromkeys(lines))


def ahead_page(table: Table, user: User) -> Page:
    seen, seats = table.view_for(user), table.seats_of(user)
    players = [table.players[seat] for seat in seats]
    if given := [pass_.press(player.standing_pass) for player in players if player.standing_pass]:
        passes = [
            *(each for each in standing_passes() if each.press != given[0]),
            cancel_pass_button(),
        ]
    else:
        passes = [Button(_("Pass the next window"), pass_next.press()), *standing_passes()]
    orders = [
        Button(
            _ORDER_LABELS[card, card not in player.orders](),
            standing_order.press(card, card not in player.orders),
        )
        for seat, player in zip(seats, players, strict=True)
        for card in members(seen.events(seat))
        if card in ORDERABLE
    ]
    held = [card for seat in seats for card in in_order(members(seen.hands[seat] & ALL_CITIES))]
    offered = [card for player in players for card in player.offers]
    rows = [
        *card_menus(offering(table), offer.press, held),
        *card_menus(_("Take an offer back…"), withdraw_offer.press, offered),
    ]
    buttons = in_rows([*passes, *orders])
    # With four full hands there is one row left, which the rarest pass can be left out of.
    rows += buttons if len(rows) + len(buttons) <= MOST_ROWS else in_rows([*passes[1:], *orders])
    opening = _(
        "Spare the table a wait. A standing pass ends early at an Epidemic, when you gain an Event, "
        "and when the next step could lose the game."
    )
    settled = arranged(table, user)
    return Page(opening, rows, table, Embed("\n".join(settled)) if settled else None)
