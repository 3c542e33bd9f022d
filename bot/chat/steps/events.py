"""Playing an Event."""

from functools import partial

from bot.chat.controls import verbs
from bot.chat.inbound.context import Context, Outcome
from bot.chat.page import Page, in_rows
from bot.chat.pages.forecast import forecast_page
from bot.chat.pages.prompts import event_buttons, prospects
from bot.chat.pages.turn import sights
from bot.chat.steps.asking import by_color, check, pawn_button, which_station
from bot.host import requests
from bot.host.requests import Play
from bot.host.table import Table
from engine import moves
from engine.pieces import (
    AIRLIFT,
    CARD_NAMES,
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
from engine.world import ALL_CITIES, CITIES, City, members


async def _holding(ctx: Context, card: Card) -> tuple[Table, View, Seat]:
    table = await ctx.playing()
    seen = table.view_for(ctx.user)
    for seat in table.seats_of(ctx.user):
        if card in members(seen.events(seat)):
            if seen.forecaster is not None:
                check(seen, moves.Forecast(seat))
            return table, seen, seat
    raise Refusal(f"You do not hold {CARD_NAMES[card]}.")


async def _take_time(ctx: Context, question: Page) -> Page:
    """Starting to play an Event extends the holder's window."""
    table = await ctx.table()
    if any(wait.duty == "window" for wait in table.waits_on(ctx.user)):
        await ctx.submit(requests.Consider())
    return question


async def event(ctx: Context, card: Card | None = None) -> Outcome:
    if card is None:
        table = await ctx.playing()
        seen = table.view_for(ctx.user)
        held = [each for seat in table.seats_of(ctx.user) for each in members(seen.events(seat))]
        if not held:
            raise Refusal("You hold no Event.")
        text = "\n".join(prospects(seen, held))
        return Page(text, in_rows(event_buttons(held)), table)
    if card in (FORECAST, ONE_QUIET_NIGHT):
        _, _, seat = await _holding(ctx, card)
        return Play((moves.Forecast(seat) if card == FORECAST else moves.OneQuietNight(seat),))
    if card == AIRLIFT:
        return await airlift(ctx)
    return await (grant(ctx) if card == GOVERNMENT_GRANT else remove(ctx))


async def airlift(ctx: Context, city: City | None = None, pawn: Seat | None = None) -> Outcome:
    table, seen, seat = await _holding(ctx, AIRLIFT)
    pawns = [each for each in seen.seats if seen.pawns[each] != city] if pawn is None else [pawn]
    if len(pawns) > 1:
        buttons = [pawn_button(seen, each, verbs.Airlift(city, each)) for each in pawns]
        return await _take_time(ctx, Page("Whose pawn does the Airlift move?", in_rows(buttons), table))
    pawn = pawns[0] if pawns else seat
    if city is not None:
        return Play((moves.Airlift(seat, pawn, city),))
    text, cities = f"Where does the {seen.roles[pawn]} land?", set(CITIES) - {seen.pawns[pawn]}
    page = by_color(text, table, cities, partial(verbs.Airlift, pawn=pawn), partial(sights, seen))
    return await _take_time(ctx, page)


async def grant(ctx: Context, city: City | None = None, moved: City | None = None) -> Outcome:
    table, seen, seat = await _holding(ctx, GOVERNMENT_GRANT)
    if city is None:
        sites = members(ALL_CITIES & ~seen.stations)
        page = by_color("Where does the station go?", table, sites, verbs.Grant, partial(sights, seen))
        return await _take_time(ctx, page)
    if moved is None and seen.stations.bit_count() == STATIONS:
        return await _take_time(ctx, which_station(table, seen, partial(moves.GovernmentGrant, seat, city)))
    return Play((moves.GovernmentGrant(seat, city, moved),))


async def remove(ctx: Context, city: City | None = None) -> Outcome:
    table, seen, seat = await _holding(ctx, RESILIENT_POPULATION)
    pile = seen.infection_discard
    if city is None and not pile:
        raise Refusal("The Infection discard pile is empty, so there is no card to remove yet.")
    if city is not None or (len(pile) == 1 and ctx.typed):
        return Play((moves.ResilientPopulation(seat, pile[0] if city is None else city),))
    text = "Which Infection card leaves the game?"
    return await _take_time(ctx, by_color(text, table, pile, verbs.Remove, partial(sights, seen)))


async def forecast(ctx: Context) -> Outcome:
    table = await ctx.playing()
    ordering = table.position.forecaster in table.seats_of(ctx.user)
    return await (arrange(ctx) if ordering else event(ctx, FORECAST))


async def arrange(ctx: Context, *chosen: City) -> Outcome:
    table = await ctx.playing()
    seat = table.position.forecaster
    if seat is None or seat not in table.seats_of(ctx.user):
        raise Refusal("You have no Forecast to put in order.")
    return forecast_page(table, seat, chosen)
