"""Cards changing hands: Share knowledge, offers made in advance, and telling the table."""

from functools import partial

from bot.chat.controls import verbs
from bot.chat.inbound.context import Context, Outcome
from bot.chat.page import Button, Page, in_rows
from bot.chat.pages.hand import offer_page, tell_page
from bot.chat.steps.actions import legal
from bot.chat.steps.asking import by_color, move_menu
from bot.host import requests
from bot.host.requests import Play
from engine import moves
from engine.advisor.rehearsal import maybe_held
from engine.pieces import CARD_NAMES, RESEARCHER, Card, Seat
from engine.refusal import Refusal
from engine.view import View
from engine.world import ALL_CITIES, CITIES, CITY_NAMES, members


def _company(seen: View) -> list[Seat]:
    here = seen.pawns[seen.active]
    return [seat for seat in seen.seats if seen.pawns[seat] == here and seat != seen.active]


def shares(seen: View) -> list[moves.Give | moves.Take]:
    """What the active player can give or take, or ask for in the hope that it is held."""
    here = seen.pawns[seen.active]
    hoped = [moves.Take(here, other) for other in _company(seen) if maybe_held(seen, other) >> here & 1]
    return [*legal(seen, moves.Give), *legal(seen, moves.Take), *hoped]


async def share(ctx: Context, other: Seat | None = None, card: Card | None = None) -> Outcome:
    table, seen = await ctx.acting()
    here = CITY_NAMES[seen.pawns[seen.active]]
    company = [seat for seat in _company(seen) if other in (None, seat)]
    if other == seen.active:
        raise Refusal("Sharing takes two. Name the other player.")
    if not company:
        absent = "Nobody else is" if other is None else f"The {seen.roles[other]} is not"
        raise Refusal(f"{absent} in {here} to share with.")
    choices = [move for move in shares(seen) if move.other in company and card in (None, move.card)]
    # The Researcher's hidden cards can be asked for by name.
    source = next((s for s in company if seen.roles[s] is RESEARCHER and maybe_held(seen, s)), None)
    if card is not None and len(choices) <= 1:
        kind = moves.Give if seen.hands[seen.active] >> card & 1 else moves.Take
        partner = company[0] if source is None or kind is moves.Give else source
        return Play((choices[0] if choices else kind(card, partner),))
    asking = (
        [] if source is None or card is not None else [Button("Ask the Researcher for…", verbs.Wish(source))]
    )
    if not choices and not asking:
        raise Refusal(
            f"Only the {here} card can be shared here, unless the Researcher gives. Nobody here holds it."
        )
    if len(choices) == 1 and ctx.typed and not asking:
        return Play((choices[0],))
    most = min(seen.actions_left, len({move.card for move in choices}))
    menus = [move_menu("Choose…", seen, choices, most)] if choices else []
    return Page("What changes hands? Each card costs an action.", [*menus, *in_rows(asking)], table)


async def wish(ctx: Context, other: Seat) -> Outcome:
    table, seen = await ctx.acting()
    cards = members((maybe_held(seen, other) | seen.hands[other]) & ALL_CITIES)
    text, known = "Which card do you ask for?", members(seen.hands[other])
    return by_color(
        text, table, cards, partial(verbs.Share, other), lambda card: "held" if card in known else "if held"
    )


async def offer(ctx: Context, card: Card | None, taker: Seat | None = None) -> Outcome:
    table = await ctx.playing()
    seen = table.view_for(ctx.user)
    if card is None:
        return offer_page(table, ctx.user, taker)
    if not any(seen.hands[seat] >> card & 1 for seat in table.seats_of(ctx.user)):
        raise Refusal(
            f"You do not hold {CARD_NAMES[card]}. Outside your turn, `/share` offers your own card."
        )
    if card not in CITIES:
        raise Refusal("Only City cards change hands.")
    others = [seat for seat in seen.seats if not seen.hands[seat] >> card & 1] if taker is None else [taker]
    if len(others) == 1:
        return requests.Offer(card, others[0])
    buttons = [Button(seen.roles[seat], verbs.Offer(card, seat)) for seat in others]
    return Page(
        f"Who may take {CARD_NAMES[card]} from you? The table will see the card.", in_rows(buttons), table
    )


async def share_or_offer(ctx: Context, other: Seat | None, card: Card | None) -> Outcome:
    table = await ctx.playing()
    if table.position.active in table.seats_of(ctx.user) and not table.window_open:
        return await share(ctx, other, card)
    return await offer(ctx, card, other)


async def tell(ctx: Context, *cards: Card) -> Outcome:
    return requests.Tell(cards) if cards else tell_page(await ctx.playing(), ctx.user)
