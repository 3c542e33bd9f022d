"""The actions besides moving, and the end of a turn."""

from typing import TypeVar

from bot.chat.controls import verbs
from bot.chat.inbound.context import Context, Outcome
from bot.chat.page import SUCCESS, Button, Menu, Option, Page, in_rows
from bot.chat.pages.prompts import discard_rows
from bot.chat.pages.turn import sights
from bot.chat.steps.asking import one_of, which_station
from bot.host.play import check_turn
from bot.host.requests import Play
from engine import moves
from engine.legal import legal_actions
from engine.pieces import ALL_EVENTS, CONTINGENCY_PLANNER, HAND_LIMIT, STATIONS, Card, cards_to_cure
from engine.refusal import Refusal
from engine.view import View, as_known
from engine.world import CITIES_OF, CITY_NAMES, COLOR_NAMES, COLOR_OF, COLORS, City, Color, members
from render import cards
from render.words import disease, marked

A = TypeVar("A", bound=moves.Action)


def legal(seen: View, kind: type[A]) -> list[A]:
    return [move for move in legal_actions(as_known(seen)) if isinstance(move, kind)]


async def treat(ctx: Context, color: Color | None = None) -> Outcome:
    _, seen = await ctx.acting()
    if color is not None:
        return Play((moves.Treat(color),))
    if choices := legal(seen, moves.Treat):
        return one_of(ctx, "Which disease?", seen, choices)
    raise Refusal(f"{CITY_NAMES[seen.pawns[seen.active]]} has no cubes to treat.")


async def build(ctx: Context, moved: City | None = None) -> Outcome:
    table, seen = await ctx.acting()
    if moved is None and seen.stations.bit_count() == STATIONS:
        return which_station(table, seen, moves.Build)
    return Play((moves.Build(moved),))


async def retrieve(ctx: Context, card: Card | None = None) -> Outcome:
    _, seen = await ctx.acting()
    events = members(seen.player_discard & ALL_EVENTS) if card is None else [card]
    if seen.roles[seen.active] is not CONTINGENCY_PLANNER:
        raise Refusal("Only the Contingency Planner retrieves an Event.")
    if not events:
        raise Refusal("The Player discard pile holds no Event.")
    choices = legal(seen, moves.Retrieve) if card is None else []
    return one_of(ctx, "Which Event?", seen, choices or [moves.Retrieve(events[0])])


async def cure(ctx: Context, color: Color | None = None, chosen: tuple[Card, ...] = ()) -> Outcome:
    table, seen = await ctx.acting()
    if chosen:
        return Play((moves.Cure(chosen),))
    ready = sorted({COLOR_OF[move.cards[0]] for move in legal(seen, moves.Cure)})
    if color is None and len(ready) > 1:
        buttons = [Button(f"Cure {disease(each)}", verbs.Cure(each)) for each in ready]
        return Page("Which disease?", in_rows(buttons), table)
    if color is None and ready:
        color = ready[0]
    if color is None or color not in ready:
        raise Refusal(_why_no_cure(seen, color))
    held, needed = members(seen.hands[seen.active] & CITIES_OF[color]), cards_to_cure(seen.roles[seen.active])
    if len(held) == needed:
        return Play((moves.Cure(tuple(held)),))
    options = [Option(marked(card), verbs.Cure(color, (card,)), sights(seen, card)) for card in held]
    menu = Menu(f"Choose {needed} cards…", options, needed, needed, shared=1)
    return Page(f"Which cards does the {disease(color)} cure spend?", [menu], table)


def _why_no_cure(seen: View, color: Color | None) -> str:
    city, needed = seen.pawns[seen.active], cards_to_cure(seen.roles[seen.active])
    counts = {c: (seen.hands[seen.active] & CITIES_OF[c]).bit_count() for c in COLORS if not seen.is_cured(c)}
    color = max(counts, key=counts.__getitem__) if color is None else color
    if seen.is_cured(color):
        return f"The {COLOR_NAMES[color]} disease is already cured."
    if counts[color] < needed:
        return f"A cure takes {needed} cards of one color, and you hold {counts[color]} {disease(color)}."
    return f"A cure needs a research station, and {CITY_NAMES[city]} has none."


async def discard(ctx: Context, card: Card | None = None) -> Outcome:
    table = await ctx.playing()
    seen, seats = table.view_for(ctx.user), table.seats_of(ctx.user)
    seat = max(seats, key=seen.hand_sizes.__getitem__)
    if seen.hand_sizes[seat] <= HAND_LIMIT:
        raise Refusal(f"You discard only when you hold more than {HAND_LIMIT} cards.")
    if card is not None:
        return Play((moves.Discard(seat, card),))
    lines = [f"Get down to {HAND_LIMIT} cards. An Event may be played instead.", *cards.hand(seen, seat)]
    return Page("\n".join(lines), discard_rows(seen, seat), table)


async def end_and_pass(ctx: Context) -> Outcome:
    table = await ctx.playing()
    check_turn(table, table.seats_of(ctx.user))
    buttons = [
        Button("End turn, pass until it matters", verbs.End("matters"), SUCCESS),
        Button("End turn, pass for this turn", verbs.End("turn")),
        Button("End turn, pass until my turn", verbs.End("my-turn")),
    ]
    text = (
        "You are still asked after an Epidemic, with a new Event, or when the next step could lose the game."
    )
    return Page(text, in_rows(buttons), table)
