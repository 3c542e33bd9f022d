"""Playing an Event."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from typing import Annotated

from bot.features.events.forecast import arrange
from bot.host import requests
from bot.host.choices import Choices
from bot.host.requests import Play
from bot.host.windows import NoWindow
from bot.ui.arguments import AnyCity, AnySeat, Number
from bot.ui.context import Context, Outcome
from bot.ui.control_ids import Press
from bot.ui.controls import control
from bot.ui.page import PRIMARY, Button, Page, in_rows
from bot.ui.questions import by_color, pawn_button, which_station
from bot.ui.words import sights
from engine import moves
from engine.language import _, card_name, role_name
from engine.pieces import (
    AIRLIFT,
    EVENTS,
    FORECAST,
    GOVERNMENT_GRANT,
    ONE_QUIET_NIGHT,
    RESILIENT_POPULATION,
    STATIONS,
    Card,
    Seat,
)
from engine.refusal import Refusal
from engine.view import View
from engine.world import CITIES, City, members
from render.risk import what_it_could_do
from render.words import marked


async def _holding(ctx: Context, card: Card) -> tuple[Choices, Seat]:
    can = await ctx.choices()
    for seat in can.own:
        if card in members(can.seen.events(seat)):
            if can.seen.forecaster is not None:
                can.check(moves.Forecast(seat))
            return can, seat
    raise Refusal(_("You do not hold {card}.", card=card_name(card)))


async def _started(ctx: Context, question: Page) -> Page:
    """Tell the host that they have started to play an Event."""
    with suppress(NoWindow):
        await ctx.submit(requests.Consider())
    return question


@control("event")
async def event(ctx: Context, card: Annotated[Card | None, Number(EVENTS)] = None) -> Outcome:
    if card is None:
        table = await ctx.playing()
        seen = table.view_for(ctx.user)
        held = [each for seat in table.seats_of(ctx.user) for each in members(seen.events(seat))]
        if not held:
            raise Refusal(_("You hold no Event."))
        text = "\n".join(prospects(seen, held))
        return Page(text, in_rows(event_buttons(held)), table)
    if card in (FORECAST, ONE_QUIET_NIGHT):
        _can, seat = await _holding(ctx, card)
        return Play((moves.Forecast(seat) if card == FORECAST else moves.OneQuietNight(seat),))
    if card == AIRLIFT:
        return await airlift(ctx)
    return await (grant(ctx) if card == GOVERNMENT_GRANT else remove(ctx))


@control("airlift")
async def airlift(
    ctx: Context, city: Annotated[City | None, Number((None, *CITIES))] = None, pawn: AnySeat = None
) -> Outcome:
    can, seat = await _holding(ctx, AIRLIFT)
    lifts, seen = can.events(moves.Airlift, [seat]), can.seen
    pawns = sorted({lift.pawn for lift in lifts if city in (None, lift.to)}) if pawn is None else [pawn]
    if len(pawns) > 1 and city is not None:
        buttons = [pawn_button(seen, each, airlift.press(city, each)) for each in pawns]
        return await _started(ctx, Page(_("Whose pawn does the Airlift move?"), in_rows(buttons), can.table))
    pawn = pawns[0] if len(pawns) == 1 else seat
    if city is not None:
        return Play((moves.Airlift(seat, pawn, city),))
    page = where_to_land(can, seat, pawn, partial(airlift.press, pawn=pawn))
    others = (each for each in seen.seats if each != pawn)
    page.rows += in_rows(
        Button(_("Airlift {role:the}…", role=role_name(seen.roles[each])), airlift.press(None, each))
        for each in others
    )
    return await _started(ctx, page)


def where_to_land(can: Choices, seat: Seat, pawn: Seat, press: Callable[[City], Press]) -> Page:
    cities = [lift.to for lift in can.events(moves.Airlift, [seat]) if lift.pawn == pawn]
    return by_color(
        _("Where does {role:the} land?", role=role_name(can.seen.roles[pawn])),
        can.table,
        cities,
        press,
        partial(sights, can.seen),
    )


@control("grant")
async def grant(ctx: Context, city: AnyCity = None, *, moved: City | None = None) -> Outcome:
    can, seat = await _holding(ctx, GOVERNMENT_GRANT)
    if city is None:
        page, seen = where_to_build(can, seat, grant.press), can.seen
        under_pawns = dict.fromkeys(each for each in seen.pawns if not seen.has_station(each))
        page.rows += in_rows(Button(marked(each), grant.press(each)) for each in under_pawns)
        return await _started(ctx, page)
    if moved is None and can.seen.stations.bit_count() == STATIONS:
        return await _started(ctx, which_station(can, partial(moves.GovernmentGrant, seat, city)))
    return Play((moves.GovernmentGrant(seat, city, moved),))


def where_to_build(can: Choices, seat: Seat, press: Callable[[City], Press]) -> Page:
    sites = {each.city for each in can.events(moves.GovernmentGrant, [seat])}
    return by_color(_("Where does the station go?"), can.table, sites, press, partial(sights, can.seen))


@control("remove")
async def remove(ctx: Context, city: AnyCity = None) -> Outcome:
    can, seat = await _holding(ctx, RESILIENT_POPULATION)
    removals = can.events(moves.ResilientPopulation, [seat])
    if city is not None:
        return Play((moves.ResilientPopulation(seat, city),))
    if not removals:
        raise Refusal(_("The Infection discard pile is empty, so there is no card to remove yet."))
    if len(removals) == 1 and ctx.typed:
        return Play((removals[0],))
    return await _started(ctx, which_to_remove(can, seat, remove.press))


def which_to_remove(can: Choices, seat: Seat, press: Callable[[City], Press]) -> Page:
    pile = [each.city for each in can.events(moves.ResilientPopulation, [seat])]
    return by_color(
        _("Which Infection card leaves the game?"), can.table, pile, press, partial(sights, can.seen)
    )


async def play_forecast(ctx: Context) -> Outcome:
    table = await ctx.playing()
    ordering = table.position.forecaster in table.seats_of(ctx.user)
    return await (arrange(ctx) if ordering else event(ctx, FORECAST))


def event_buttons(events: Iterable[Card]) -> list[Button]:
    return [Button(_("Play {card}", card=card_name(card)), event.press(card), PRIMARY) for card in events]


def prospects(seen: View, events: Iterable[Card]) -> list[str]:
    return [
        _("**{card}:** {text}", card=card_name(card), text=what_it_could_do(seen, card)) for card in events
    ]
