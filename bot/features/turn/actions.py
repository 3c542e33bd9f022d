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
from engine.language import _, city_name, color_name, ngettext
from engine.pieces import ALL_EVENTS, CONTINGENCY_PLANNER, STATIONS, Card, cards_to_cure
from engine.refusal import Refusal
from engine.view import View
from engine.world import CITIES_OF, COLORS, City, Color, members
from render.words import disease, in_order, marked


async def treat(ctx: Context, color: Color | None = None) -> Outcome:
    can = await ctx.acting()
    seen = can.seen
    if color is not None:
        return Play((moves.Treat(color),))
    if treats := can.actions(moves.Treat):
        return one_of(ctx, _("Which disease?"), seen, treats)
    raise Refusal(_("{city} has no cubes to treat.", city=city_name(seen.pawns[seen.active])))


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
        raise Refusal(_("Only the Contingency Planner retrieves an Event."))
    if not events:
        raise Refusal(_("The Player discard pile holds no Event."))
    stored = can.actions(moves.Retrieve) if card is None else []
    return one_of(ctx, _("Which Event?"), seen, stored or [moves.Retrieve(events[0])])


def retrieve_buttons(can: Choices) -> list[Button]:
    """One or two Events need no page of their own."""
    found = can.actions(moves.Retrieve)
    if found[2:]:
        # Translators: a button: take an Event from the discard pile, and store it.
        return [Button(_("Retrieve…"), retrieve.press())]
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
        buttons = [Button(_("Cure {color}", color=disease(each)), cure.press(each)) for each in ready]
        return Page(_("Which disease?"), in_rows(buttons), table)
    if color is None and ready:
        color = ready[0]
    if color is None or color not in ready:
        raise Refusal(_why_no_cure(seen, color))
    held, needed = members(seen.hands[seen.active] & CITIES_OF[color]), cards_to_cure(seen.roles[seen.active])
    if len(held) == needed:
        return Play((moves.Cure(tuple(held)),))
    options = [
        Option(marked(card), cure.press(color, (card,)), sights(seen, card)) for card in in_order(held)
    ]
    menu = Menu(ngettext("Choose {n} card…", "Choose {n} cards…", needed), options, needed, needed, shared=1)
    return Page(_("Which cards does the {color} cure spend?", color=disease(color)), [menu], table)


def _why_no_cure(seen: View, color: Color | None) -> str:
    city, needed = seen.pawns[seen.active], cards_to_cure(seen.roles[seen.active])
    counts = {c: (seen.hands[seen.active] & CITIES_OF[c]).bit_count() for c in COLORS if not seen.is_cured(c)}
    color = max(counts, key=counts.__getitem__) if color is None else color
    if seen.is_cured(color):
        return _("The {color} disease is already cured.", color=color_name(color))
    if counts[color] < needed:
        return _(
            "A cure takes {needed} cards of one color, and you hold {held} {color}.",
            needed=needed,
            held=counts[color],
            color=disease(color),
        )
    return _("A cure needs a research station, and {city} has none.", city=city_name(city))
