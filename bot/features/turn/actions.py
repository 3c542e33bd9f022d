"""The actions besides moving and sharing."""

from typing import Annotated

from bot.host.choices import Choices
from bot.host.requests import Play
from bot.ui.arguments import Cities, Number
from bot.ui.context import Context, Outcome
from bot.ui.controls import control
from bot.ui.page import PLAIN, Button, Menu, Option, Page, in_rows
from bot.ui.questions import do, label_of, one_of, which_station
from bot.ui.words import sights
from engine import moves
from engine.pieces import ALL_EVENTS, CONTINGENCY_PLANNER, STATIONS, Card, cards_to_cure
from engine.refusal import Refusal
from engine.view import View
from engine.world import CITIES_OF, CITY_NAMES, COLOR_NAMES, COLORS, City, Color, members
from render.words import disease, marked


async def treat(ctx: Context, color: Color | None = None) -> Outcome:
    can = await ctx.acting()
    seen = can.seen
    if color is not None:
        return Play((moves.Treat(color),))
    if treats := can.actions(moves.Treat):
        return one_of(ctx, "Which disease?", seen, treats)
    raise Refusal(f"{CITY_NAMES[seen.pawns[seen.active]]} has no cubes to treat.")


@control("build")
async def build(ctx: Context, *, moved: City | None = None) -> Outcome:
    can = await ctx.acting()
    if moved is None and can.seen.stations.bit_count() == STATIONS:
        return which_station(can, moves.Build)
    return Play((moves.Build(moved),))


@control("retrieve")
async def retrieve(ctx: Context, *, card: Card | None = None) -> Outcome:
    can = await ctx.acting()
    seen = can.seen
    events = members(seen.player_discard & ALL_EVENTS) if card is None else [card]
    if seen.roles[seen.active] is not CONTINGENCY_PLANNER:
        raise Refusal("Only the Contingency Planner retrieves an Event.")
    if not events:
        raise Refusal("The Player discard pile holds no Event.")
    stored = can.actions(moves.Retrieve) if card is None else []
    return one_of(ctx, "Which Event?", seen, stored or [moves.Retrieve(events[0])])


def retrieve_buttons(can: Choices) -> list[Button]:
    """One or two Events need no page of their own."""
    found = can.actions(moves.Retrieve)
    if found[2:]:
        return [Button("Retrieve…", retrieve.press())]
    return [do(label_of(can.seen, move), move, style=PLAIN) for move in found]


@control("cure")
async def cure(
    ctx: Context, color: Annotated[Color | None, Number(COLORS)] = None, chosen: Cities = ()
) -> Outcome:
    can = await ctx.acting()
    table, seen = can.table, can.seen
    if chosen:
        return Play((moves.Cure(chosen),))
    ready = list(can.cures)
    if color is None and len(ready) > 1:
        buttons = [Button(f"Cure {disease(each)}", cure.press(each)) for each in ready]
        return Page("Which disease?", in_rows(buttons), table)
    if color is None and ready:
        color = ready[0]
    if color is None or color not in ready:
        raise Refusal(_why_no_cure(seen, color))
    held, needed = members(seen.hands[seen.active] & CITIES_OF[color]), cards_to_cure(seen.roles[seen.active])
    if len(held) == needed:
        return Play((moves.Cure(tuple(held)),))
    options = [Option(marked(card), cure.press(color, (card,)), sights(seen, card)) for card in held]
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
