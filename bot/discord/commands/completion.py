"""Autocomplete: what is legal for the person typing, with its cost."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine, Iterable, Mapping
from functools import partial
from typing import Any, NamedTuple, TypeAlias, TypeVar

import discord
from discord.app_commands import Choice, Namespace

from bot.discord.commands.declaring import admission_of
from bot.discord.commands.options import COST_MARK, bare, seat_named
from bot.discord.inbound.responder import Responder
from bot.features.deals.lookup import DAILY
from bot.features.turn.travel import WAYS
from bot.host.challenges import MOST_CHALLENGES
from bot.host.choices import Choices
from bot.ui.context import Context
from bot.ui.page import MOST_OPTIONS
from bot.ui.shortening import shortened
from bot.ui.times.zones import zone_offers
from bot.ui.words import cost, shape_of, sights
from engine import moves
from engine.advisor.routes import Route
from engine.language import _, city_name, ngettext, pgettext, speaking
from engine.names import CARD, CITY, COLOR, LONGEST, ROLE, Names, fold
from engine.pieces import STATIONS, Seat, cards_to_cure
from engine.refusal import Refusal
from engine.world import ALL_CITIES, CITY_NAMES, DISTANCE, City, members
from render import rulebook
from render.board import REGIONS
from render.board.layout import region_name

log = logging.getLogger(__name__)
T = TypeVar("T")


class Offer(NamedTuple):
    value: str
    note: str = ""
    name: str = ""
    """What is shown, if that is not the value."""


Offers: TypeAlias = Iterable[Offer]
Completer: TypeAlias = Callable[[discord.Interaction, str], Coroutine[Any, Any, list[Choice[str]]]]


def _completer(offers: Callable[[Context, str], Awaitable[Offers]]) -> Completer:
    async def complete(interaction: discord.Interaction, text: str) -> list[Choice[str]]:
        admission = admission_of(interaction)
        ctx = admission.context(interaction, Responder(interaction))
        try:
            language = await ctx.service.people.language(ctx.user, ctx.app_language)
            with speaking(language), admission.admitting(ctx.user) as objection:
                found = [] if objection else list(await offers(ctx, bare(text[:LONGEST])))
        except Refusal:
            found = []
        except Exception:
            log.exception("game %s: autocomplete failed", ctx.game)
            found = []
        return [
            Choice(name=shortened(COST_MARK.join(filter(None, [name or value, note])), 100), value=value)
            for value, note, name in found[:MOST_OPTIONS]
        ]

    return complete


def _among(names: Names[T], text: str, notes: Mapping[T, str]) -> Offers:
    """In the order of `notes` until something is typed."""
    spelled = {thing: name for name, thing in names.things.items()}
    return [
        Offer(spelled[thing], notes[thing], names.shown(spelled[thing]))
        for thing in (names.matching(text) if fold(text) else notes)
        if thing in notes
    ]


async def destination(interaction: discord.Interaction, text: str) -> list[Choice[str]]:
    return await _completer(partial(_destinations, options=interaction.namespace))(interaction, text)


async def _destinations(ctx: Context, text: str, options: Namespace) -> Offers:
    can = await ctx.acting()
    seen = can.seen
    named = options.pawn
    pawn = await seat_named(ctx, named and named[:LONGEST])
    pawn = seen.active if pawn is None else pawn
    if way := WAYS.get(options.by):
        return _among(CITY, text, _costs_by(can, pawn, way))
    return _among(CITY, text, _costs(await asyncio.to_thread(can.destinations, pawn)))


def _costs(ways: Mapping[City, Route]) -> dict[City, str]:
    nearest = sorted(ways, key=lambda city: (len(ways[city].moves), len(ways[city].cards)))
    return {city: cost(ways[city]) for city in nearest}


def _costs_by(can: Choices, pawn: Seat, way: type[moves.Travel]) -> dict[City, str]:
    seen, origin = can.seen, can.seen.pawns[pawn]
    cities = [move.to for move in can.actions(way) if getattr(move, "pawn", seen.active) == pawn]
    if way is moves.Drive and cities:
        near = sorted((drives, city) for city, drives in enumerate(DISTANCE[origin]))
        return {city: _without_a_card(n) for n, city in near if 0 < n <= seen.actions_left}
    if way is moves.DirectFlight:
        return {city: _for_the_card(city) for city in cities}
    prices = {
        moves.CharterFlight: _for_the_card(origin),
        moves.OperationsFlight: _("1 action, spends a City card"),
    }
    return dict.fromkeys(cities, prices.get(way, _without_a_card(1)))


def _without_a_card(actions: int) -> str:
    return ngettext("{n} action, no card", "{n} actions, no card", actions)


def _for_the_card(city: City) -> str:
    return ngettext("{n} action, spends {cards}", "{n} actions, spends {cards}", 1, cards=city_name(city))


def _in(city: City) -> str:
    return pgettext("where a pawn is", "in {city}", city=city_name(city))


@_completer
async def player(ctx: Context, text: str) -> Offers:
    seen = await ctx.view()
    return _among(ROLE, text, {r: _in(city) for r, city in zip(seen.roles, seen.pawns, strict=True)})


@_completer
async def movable_pawn(ctx: Context, text: str) -> Offers:
    can = await ctx.acting()
    seen = can.seen

    return _among(ROLE, text, {seen.roles[seat]: _in(seen.pawns[seat]) for seat in can.pawns})


@_completer
async def treatable(ctx: Context, text: str) -> Offers:
    can = await ctx.acting()
    seen = can.seen
    counts = {
        move.color: seen.count(seen.pawns[seen.active], move.color) for move in can.actions(moves.Treat)
    }
    return _among(
        COLOR,
        text,
        {
            color: ngettext("1 action, {n} cube here", "1 action, {n} cubes here", n)
            for color, n in counts.items()
        },
    )


@_completer
async def curable(ctx: Context, text: str) -> Offers:
    can = await ctx.acting()
    seen = can.seen
    price = ngettext("1 action, {n} card", "1 action, {n} cards", cards_to_cure(seen.roles[seen.active]))
    return _among(COLOR, text, dict.fromkeys(can.cures, price))


@_completer
async def retrievable(ctx: Context, text: str) -> Offers:
    can = await ctx.acting()
    return _among(CARD, text, {move.card: _("1 action") for move in can.actions(moves.Retrieve)})


@_completer
async def movable_station(ctx: Context, text: str) -> Offers:
    seen = await ctx.view()
    stations = members(seen.stations) if seen.stations.bit_count() == STATIONS else []
    return _among(CITY, text, dict.fromkeys(stations, _("loses its station")))


@_completer
async def shareable(ctx: Context, text: str) -> Offers:
    table = await ctx.playing()
    seats = table.seats_of(ctx.user)
    if table.position.active not in seats or table.window_open:
        held = sum(table.view_for(ctx.user).hands[seat] for seat in seats)
        return _among(CARD, text, dict.fromkeys(members(held & ALL_CITIES), _("offer it in advance")))
    can = await ctx.acting()
    notes = {
        move.card: _("give, 1 action") if isinstance(move, moves.Give) else _("take, 1 action")
        for move in can.shares
    }
    return _among(CARD, text, notes)


@_completer
async def discardable(ctx: Context, text: str) -> Offers:
    can = await ctx.choices()
    return _among(CARD, text, {each.card: "" for seat in can.own for each in can.discards(seat)})


def event_city(kind: type[moves.Airlift | moves.GovernmentGrant | moves.ResilientPopulation]) -> Completer:
    async def offers(ctx: Context, text: str) -> Offers:
        can = await ctx.choices()
        seen = can.seen
        cities = {m.to if isinstance(m, moves.Airlift) else m.city for m in can.events(kind, can.own)}
        worst = sorted(cities, key=lambda city: (-sum(seen.cubes[city :: len(CITY_NAMES)]), city))
        return _among(CITY, text, {city: sights(seen, city) for city in worst})

    return _completer(offers)


@_completer
async def zoom(_ctx: Context, text: str) -> Offers:
    regions = [
        Offer(name, pgettext("what a zoom shows", "region"), region_name(name))
        for name in REGIONS
        if fold(text) in fold(name) or fold(text) in fold(region_name(name))
    ]
    return [*regions, *(Offer(CITY_NAMES[city], "", city_name(city)) for city in CITY.matching(text))]


@_completer
async def topic(_ctx: Context, text: str) -> Offers:
    return [Offer(found.title) for found in rulebook.search(text)]


@_completer
async def time_zone(_ctx: Context, text: str) -> Offers:
    return [Offer(*each) for each in zone_offers(text)]


@_completer
async def deal(ctx: Context, text: str) -> Offers:
    now = ctx.service.clock.unix_time()
    challenges = await ctx.service.deals.closing_after(ctx.place()[0], "challenge", now, MOST_CHALLENGES)
    offers = [
        Offer(DAILY, _("today's deal")),
        *(Offer(each.code, f"{each.name} ({shape_of(each)})") for each in challenges),
    ]
    return [offer for offer in offers if fold(text) in fold("".join(offer))]
