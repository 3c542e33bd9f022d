"""Putting a Forecast's cards in order."""

from collections.abc import Sequence
from functools import partial

from bot.host.table import Table
from bot.ui.arguments import Cities
from bot.ui.context import Context, Outcome
from bot.ui.control_ids import Press
from bot.ui.controls import control
from bot.ui.page import PRIMARY, SUCCESS, Button, Link, OnAMap, Ordering, Page, Row, in_lines
from bot.ui.questions import do
from engine import moves
from engine.infection import protection
from engine.language import _
from engine.pieces import FORECAST_DEPTH, Seat
from engine.refusal import Refusal
from engine.view import View
from engine.world import COLOR_OF, City
from render.words import cubes_in, marked


@control("arrange")
async def arrange(ctx: Context, chosen: Cities = ()) -> Outcome:
    table = await ctx.playing()
    seat = table.position.forecaster
    if seat is None or seat not in table.seats_of(ctx.user):
        raise Refusal(_("You have no Forecast to put in order."))
    return forecast_page(table, seat, chosen)


def _harm(seen: View, city: City) -> int:
    """The cubes that a city has of its own color, or less than none if its card would add nothing."""
    return -1 if protection(seen, city, COLOR_OF[city]) else seen.count(city, COLOR_OF[city])


def forecast_page(table: Table, seat: Seat, chosen: Sequence[City] = ()) -> Page:
    seen = table.view(seat)
    top = seen.known_top[:FORECAST_DEPTH]
    order = [*dict.fromkeys(city for city in (*chosen, *top) if city in top)]
    placed, cards = len(set(chosen).intersection(top)), {}
    for place, city in enumerate(order):
        name = f"**{marked(city)}**" if place < placed else marked(city)
        risk = " 💥" if seen.count(city, COLOR_OF[city]) == 3 else ""
        cards[city] = _("{city}: {cubes}", city=name, cubes=cubes_in(seen, city) or _("no cubes")) + risk
    lines = [f"{place}. {card}" for place, card in enumerate(cards.values(), 1)]
    done = do(_("Put back in this order"), moves.Arrange(tuple(order)), style=SUCCESS)
    buttons: list[Button | Link] = [done]
    if (safest := sorted(top, key=partial(_harm, seen))) != order:
        buttons.append(Button(_("Safest first"), arrange.press(tuple(safest)), PRIMARY))
    rows: list[Row] = [[*buttons, Button(_("Start over"), arrange.press())] if placed else buttons]
    if len(rest := order[placed:]) > 1:
        picks = [
            Button(f"{placed + 1}. {marked(city)}", arrange.press((*order[:placed], city))) for city in rest
        ]
        rows[:0] = in_lines(picks, 3)
    opening = _("🔮 **Forecast.** Card 1 is drawn first, and an Infect step turns {rate}.", rate=seen.rate)
    unordered = done._replace(press=Press(done.press.tag, done.press.arguments[: -len(order)]))
    return Page(
        "\n".join([opening, *lines]), rows, table, on_a_map=OnAMap(ordering=Ordering(cards, unordered))
    )
