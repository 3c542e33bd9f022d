"""A tap on a city or a card: what there is to know of it, and what it can do now."""

from typing import Annotated

from bot.features.events.playing import event_buttons, prospects
from bot.features.table.controls import local_buttons
from bot.features.table.seat import is_up
from bot.features.tabletop.looking import looked_at
from bot.features.turn.actions import build, cure
from bot.features.turn.deeds import LIKELIEST, deed_label
from bot.features.turn.sharing import offer, offering
from bot.features.turn.travel import go
from bot.host.choices import Choices, choices
from bot.ui.arguments import Number
from bot.ui.context import Context, Outcome
from bot.ui.controls import control
from bot.ui.page import PLAIN, SUCCESS, Aim, Button, OnAMap, Page, in_rows
from bot.ui.questions import do, label_of, make
from bot.ui.words import cost
from engine import moves
from engine.advisor.deeds import deeds
from engine.advisor.threats import threats
from engine.language import _, city_name, listed, role_name
from engine.pieces import EVENTS, Card
from engine.view import View
from engine.world import CITIES, COLOR_OF, NEIGHBORS, City
from render.city import city_in_words
from render.words import disease, in_order, marked

_BEST_WAYS = 3


def own_city(can: Choices) -> dict[City, Aim]:
    """Where there is nothing to do but treat, a tap on the active pawn's city does that."""
    treats = can.actions(moves.Treat)
    only = len(treats) == len(local_buttons(can)) == 1
    return {can.seen.pawns[can.seen.active]: Aim(make.press((treats[0],)))} if only else {}


async def _choices(ctx: Context) -> tuple[Choices, bool]:
    """And whether they may take an action."""
    table = await looked_at(ctx)
    return choices(table, ctx.user), is_up(table, ctx.user) and not table.paused


def _about(seen: View, city: City) -> list[str]:
    lines = [f"**{marked(city)}**", city_in_words(seen, city)]
    if holders := [role_name(seen.roles[seat]) for seat in seen.seats if seen.hands[seat] >> city & 1]:
        lines.append(_("{role:The} holds its card.", role=holders[0]))
    elif seen.player_discard >> city & 1:
        lines.append(_("Its card is in the Player discard pile."))
    if threats(seen).drawable >> city & 1:
        lines.append(_("The coming Infect step can draw it."))
    links = _("It is linked to {cities}.", cities=listed(map(city_name, in_order(NEIGHBORS[city]))))
    return [lines[0], " ".join(lines[1:]), f"-# {links}"]


@control("city")
async def show_city(ctx: Context, city: Annotated[City, Number(CITIES)]) -> Outcome:
    can, acting = await _choices(ctx)
    here = acting and city == can.seen.pawns[can.seen.active]
    buttons = local_buttons(can) if here else []
    return Page("\n".join(_about(can.seen, city)), [[*buttons]], can.table, on_a_map=OnAMap(spot=city))


@control("reach")
async def reach(ctx: Context, city: Annotated[City, Number(CITIES)]) -> Outcome:
    """For a city that takes a card, or is far without: the ways there, and the likeliest deeds by them."""
    outcome, can = await go(ctx, None, city), await ctx.acting()
    if isinstance(outcome, Page):
        ways = can.routes(can.seen.active, city)[:_BEST_WAYS]
        found = [each for way in ways for each in deeds(can.seen, {city: way}) if each.route == way]
        there = [each for each in sorted(found, key=lambda each: -each.rank) if each.there]
        outcome.rows += in_rows(
            do(f"{deed_label(can.seen, each)} · {cost(each)}", *each.moves, style=PLAIN)
            for each in list(dict.fromkeys(there))[:LIKELIEST]
        )
        outcome.on_a_map = OnAMap(spot=city)
    return outcome


@control("card")
async def show_card(ctx: Context, card: Annotated[Card, Number((*CITIES, *EVENTS))]) -> Outcome:
    can, acting = await _choices(ctx)
    seen, found = can.seen, (move for seat in can.own for move in can.discards(seat))
    discards = [do(label_of(seen, move), move, style=PLAIN) for move in found if move.card == card]
    if card in EVENTS:
        playable = event_buttons(each for each in can.event_cards(can.own) if each == card)
        return Page("\n".join(prospects(seen, [card])), [[*playable, *discards]], can.table)
    buttons = _uses(can, card) if acting else []
    is_open = can.table.status == "playing" and not can.table.paused
    if is_open and not acting and any(seen.hands[seat] >> card & 1 for seat in can.own):
        buttons.append(Button(offering(can.table), offer.press(card)))
    return Page("\n".join(_about(seen, card)), [[*discards, *buttons]], can.table, on_a_map=OnAMap(spot=card))


def _uses(can: Choices, card: City) -> list[Button]:
    seen, color = can.seen, COLOR_OF[card]
    flights = [move for move in can.actions(moves.DirectFlight) if move.to == card]
    shares = [move for move in can.shares if move.card == card]
    buttons = [do(label_of(seen, move), move) for move in (*flights, *shares)]
    if any(card in each.cards for each in can.cures.get(color, ())):
        buttons.append(Button(_("Cure {color}", color=disease(color)), cure.press(color), SUCCESS))
    held, here = seen.hands[seen.active] >> card & 1, seen.pawns[seen.active] == card
    if held and here and can.actions(moves.Build):
        buttons.append(Button(_("Build a station here"), build.press()))
    chartering = here and bool(can.actions(moves.CharterFlight))
    if held and (chartering or can.actions(moves.OperationsFlight)):
        buttons.append(Button(_("Fly anywhere…"), go.press(seen.active)))
    return buttons
