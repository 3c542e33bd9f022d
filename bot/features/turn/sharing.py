"""Share knowledge, and offering a card in advance."""

from functools import partial
from typing import Annotated

from bot.host import requests
from bot.host.choices import Choices
from bot.host.player import User
from bot.host.requests import Play
from bot.host.table import Table
from bot.ui.arguments import SEAT, AnyCity, AnySeat, Number
from bot.ui.context import Context, Outcome
from bot.ui.controls import control
from bot.ui.page import Button, Page, in_rows
from bot.ui.questions import by_color, card_menus, do, label_of, move_menu
from engine import moves
from engine.language import _, card_name, city_name, pgettext, role_name
from engine.pieces import Card, Seat
from engine.refusal import Refusal
from engine.world import ALL_CITIES, CITIES, members
from render.words import in_order


@control("share")
async def share(ctx: Context, other: AnySeat = None, card: AnyCity = None) -> Outcome:
    can = await ctx.acting()
    table, seen = can.table, can.seen
    here = city_name(seen.pawns[seen.active])
    company = [seat for seat in can.company if other in (None, seat)]
    if other == seen.active:
        raise Refusal(_("Sharing takes two. Name the other player."))
    if not company and other is not None:
        role = role_name(seen.roles[other])
        raise Refusal(_("{role:The} is not in {city} to share with.", role=role, city=here))
    if not company:
        raise Refusal(_("Nobody else is in {city} to share with.", city=here))
    found = [move for move in can.shares if move.other in company and card in (None, move.card)]
    source = can.hidden_giver if can.hidden_giver in company else None
    if card is not None and len(found) <= 1:
        kind = moves.Give if seen.hands[seen.active] >> card & 1 else moves.Take
        partner = company[0] if source is None or kind is moves.Give else source
        return Play((found[0] if found else kind(card, partner),))
    asking = (
        []
        if source is None or card is not None
        else [Button(_("Ask the Researcher for…"), wish.press(source))]
    )
    if not found and not asking:
        raise Refusal(
            _(
                "Only the {card} card can be shared here, unless the Researcher gives. Nobody here holds it.",
                card=here,
            )
        )
    if len(found) == 1 and ctx.typed and not asking:
        return Play((found[0],))
    most = min(seen.actions_left, len({move.card for move in found}))
    rows = in_rows([*(do(label_of(seen, move), move) for move in found), *asking])
    if most > 1 or rows[1:]:
        rows = [move_menu(_("Choose…"), seen, found, most), *in_rows(asking)]
    return Page(_("What changes hands? Each card costs an action."), rows, table)


def share_buttons(can: Choices) -> list[Button]:
    """The share itself, if it is certainly the only one."""
    seen = can.seen
    if len(can.shares) == 1 and can.hidden_giver is None and (can.on_turn or seen.open_hands):
        return [do(label_of(seen, move), move) for move in can.shares]
    return [Button(_("Share…"), share.press())] * bool(can.shares or can.hidden_giver is not None)


@control("wish")
async def wish(ctx: Context, other: Annotated[Seat, SEAT]) -> Outcome:
    can = await ctx.acting()
    table, seen = can.table, can.seen
    cards = can.wishes(other)
    text, known = _("Which card do you ask for?"), in_order(members(seen.hands[other]))
    return by_color(
        text,
        table,
        cards,
        partial(share.press, other),
        lambda card: pgettext("a card", "held") if card in known else pgettext("a card", "if held"),
    )


@control("offer")
async def offer(ctx: Context, card: AnyCity = None, taker: AnySeat = None) -> Outcome:
    table = await ctx.playing()
    seen = table.view_for(ctx.user)
    if card is None:
        return offer_page(table, ctx.user, taker)
    if not any(seen.hands[seat] >> card & 1 for seat in table.seats_of(ctx.user)):
        raise Refusal(
            _(
                "You do not hold {card}. Outside your turn, `/share` offers your own card.",
                card=card_name(card),
            )
        )
    if card not in CITIES:
        raise Refusal(_("Only City cards change hands."))
    others = [seat for seat in seen.seats if not seen.hands[seat] >> card & 1] if taker is None else [taker]
    if len(others) == 1:
        return requests.Offer(card, others[0])
    buttons = [Button(role_name(seen.roles[seat]), offer.press(card, seat)) for seat in others]
    return Page(
        _("Who may take {card} from you? The table will see the card.", card=card_name(card)),
        in_rows(buttons),
        table,
    )


@control("unoffer")
async def withdraw_offer(_ctx: Context, card: Annotated[Card, Number(CITIES)]) -> Outcome:
    return requests.Offer(card, None)


async def share_or_offer(ctx: Context, other: Seat | None, card: Card | None) -> Outcome:
    table = await ctx.playing()
    if table.position.active in table.seats_of(ctx.user) and not table.window_open:
        return await share(ctx, other, card)
    return await offer(ctx, card, other)


def offering(table: Table) -> str:
    if table.options.open_hands:
        return _("Let a teammate take a card…")
    return _("Let a teammate take a card… (the table will see it)")


def offer_page(table: Table, user: User, taker: Seat | None) -> Page:
    seen = table.view_for(user)
    held = [
        card for seat in table.seats_of(user) for card in in_order(members(seen.hands[seat] & ALL_CITIES))
    ]
    if not held:
        return Page(_("Outside your turn you can offer a City card, and you hold none."))
    rows = card_menus(offering(table), lambda card: offer.press(card, taker), held)
    return Page(_("Outside your turn, you can offer a card in advance. Which one?"), rows, table)
