"""Autocomplete: what is legal for the person typing, with its cost."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine, Iterable, Mapping
from functools import lru_cache
from typing import Any, TypeAlias, TypeVar

import discord
from discord.app_commands import Choice

from bot.chat import typed
from bot.chat.commands.reading import COST_MARK, admission_of, bare, seat_named
from bot.chat.inbound.context import Context
from bot.chat.page import MOST_OPTIONS
from bot.chat.pages.deals import shape_of
from bot.chat.pages.turn import cost, sights
from bot.chat.steps.actions import legal
from bot.chat.steps.deals import DAILY, MOST_CHALLENGES
from bot.chat.steps.sharing import shares
from bot.chat.steps.travel import WAYS
from engine import moves
from engine.advisor.routes import reachable
from engine.legal import legal_events
from engine.names import CARD, CITY, COLOR, LONGEST, ROLE, Names, fold
from engine.pieces import DISPATCHER, HAND_LIMIT, STATIONS, Seat, cards_to_cure
from engine.refusal import Refusal
from engine.view import View, as_known
from engine.world import ALL_CITIES, CITY_NAMES, COLOR_OF, DISTANCE, City, members
from render import rulebook
from render.board import REGIONS
from render.words import counted

log = logging.getLogger(__name__)
T = TypeVar("T")
Offers: TypeAlias = Iterable[tuple[str, str]]
"""Each value, with a note to show beside it."""
Completer: TypeAlias = Callable[[discord.Interaction, str], Coroutine[Any, Any, list[Choice[str]]]]


def _completer(offers: Callable[[Context, str], Awaitable[Offers]]) -> Completer:
    async def complete(interaction: discord.Interaction, text: str) -> list[Choice[str]]:
        admission = admission_of(interaction)
        ctx = Context(interaction, admission.service, admission.worker)
        try:
            with admission.admitting(ctx.user) as objection:
                found = [] if objection else list(await offers(ctx, bare(text[:LONGEST])))
        except Refusal:
            found = []
        except Exception:
            log.exception("game %s: autocomplete failed", ctx.game)
            found = []
        return [
            Choice(name=COST_MARK.join(filter(None, [value, note]))[:100], value=value)
            for value, note in found[:MOST_OPTIONS]
        ]

    return complete


def _among(names: Names[T], text: str, notes: Mapping[T, str]) -> Offers:
    """In the order of `notes` until something is typed."""
    spelled = {thing: name for name, thing in names.things.items()}
    return [
        (spelled[thing], notes[thing])
        for thing in (names.matching(text) if fold(text) else notes)
        if thing in notes
    ]


@_completer
async def destination(ctx: Context, text: str) -> Offers:
    _, seen = await ctx.acting()
    named = ctx.interaction.namespace.pawn
    pawn = await seat_named(ctx, named and named[:LONGEST])
    pawn = seen.active if pawn is None else pawn
    if way := WAYS.get(ctx.interaction.namespace.by):
        return _among(CITY, text, _costs_by(seen, pawn, way))
    return _among(CITY, text, await asyncio.to_thread(_costs, seen, pawn))


@lru_cache(128)
def _costs(seen: View, pawn: Seat) -> dict[City, str]:
    """With a full hand the search is long, and every keystroke asks for it again."""
    ways = reachable(seen, pawn)
    nearest = sorted(ways, key=lambda city: (len(ways[city].moves), len(ways[city].cards)))
    return {city: cost(ways[city]) for city in nearest}


def _costs_by(seen: View, pawn: Seat, way: type[moves.Travel]) -> dict[City, str]:
    origin = seen.pawns[pawn]
    cities = [move.to for move in legal(seen, way) if getattr(move, "pawn", seen.active) == pawn]
    if way is moves.Drive and cities:
        near = sorted((drives, city) for city, drives in enumerate(DISTANCE[origin]))
        return {city: f"{counted(n, 'action')}, no card" for n, city in near if 0 < n <= seen.actions_left}

    if way is moves.DirectFlight:
        return {city: f"1 action, spends {CITY_NAMES[city]}" for city in cities}
    prices = {
        moves.CharterFlight: f"spends {CITY_NAMES[origin]}",
        moves.OperationsFlight: "spends a City card",
    }
    return dict.fromkeys(cities, f"1 action, {prices.get(way, 'no card')}")


@_completer
async def player(ctx: Context, text: str) -> Offers:
    seen = await ctx.view()
    return _among(
        ROLE, text, {r: f"in {CITY_NAMES[city]}" for r, city in zip(seen.roles, seen.pawns, strict=True)}
    )


@_completer
async def movable_pawn(ctx: Context, text: str) -> Offers:
    _, seen = await ctx.acting()
    seats = seen.seats if seen.roles[seen.active] is DISPATCHER else [seen.active]
    return _among(ROLE, text, {seen.roles[seat]: f"in {CITY_NAMES[seen.pawns[seat]]}" for seat in seats})


@_completer
async def treatable(ctx: Context, text: str) -> Offers:
    _, seen = await ctx.acting()
    counts = {
        move.color: seen.count(seen.pawns[seen.active], move.color) for move in legal(seen, moves.Treat)
    }
    return _among(COLOR, text, {color: f"1 action, {counted(n, 'cube')} here" for color, n in counts.items()})


@_completer
async def curable(ctx: Context, text: str) -> Offers:
    _, seen = await ctx.acting()
    price = f"1 action, {cards_to_cure(seen.roles[seen.active])} cards"
    return _among(COLOR, text, {COLOR_OF[move.cards[0]]: price for move in legal(seen, moves.Cure)})


@_completer
async def retrievable(ctx: Context, text: str) -> Offers:
    _, seen = await ctx.acting()
    return _among(CARD, text, {move.card: "1 action" for move in legal(seen, moves.Retrieve)})


@_completer
async def movable_station(ctx: Context, text: str) -> Offers:
    seen = await ctx.view()
    stations = members(seen.stations) if seen.stations.bit_count() == STATIONS else []
    return _among(CITY, text, dict.fromkeys(stations, "loses its station"))


@_completer
async def shareable(ctx: Context, text: str) -> Offers:
    table = await ctx.playing()
    seats = table.seats_of(ctx.user)
    if table.position.active not in seats or table.window_open:
        held = sum(table.view_for(ctx.user).hands[seat] for seat in seats)
        return _among(CARD, text, dict.fromkeys(members(held & ALL_CITIES), "offer it in advance"))
    _, seen = await ctx.acting()
    notes = {
        move.card: f"{'give' if isinstance(move, moves.Give) else 'take'}, 1 action" for move in shares(seen)
    }
    return _among(CARD, text, notes)


@_completer
async def discardable(ctx: Context, text: str) -> Offers:
    table, seen = await ctx.playing(), await ctx.view()
    full = [seat for seat in table.seats_of(ctx.user) if seen.hand_sizes[seat] > HAND_LIMIT]
    return _among(CARD, text, {card: "" for seat in full for card in members(seen.hands[seat])})


def event_city(kind: type[moves.Airlift | moves.GovernmentGrant | moves.ResilientPopulation]) -> Completer:
    async def offers(ctx: Context, text: str) -> Offers:
        table, seen = await ctx.playing(), await ctx.view()
        playable = [move for seat in table.seats_of(ctx.user) for move in legal_events(as_known(seen), seat)]
        cities = {m.to if isinstance(m, moves.Airlift) else m.city for m in playable if isinstance(m, kind)}
        worst = sorted(cities, key=lambda city: (-sum(seen.cubes[city :: len(CITY_NAMES)]), city))
        return _among(CITY, text, {city: sights(seen, city) for city in worst})

    return _completer(offers)


@_completer
async def zoom(_: Context, text: str) -> Offers:
    regions = [(name, "region") for name in REGIONS if fold(text) in fold(name)]
    return [*regions, *((CITY_NAMES[city], "") for city in CITY.matching(text))]


@_completer
async def topic(_: Context, text: str) -> Offers:
    return [(found.title, "") for found in rulebook.search(text)]


@_completer
async def time_zone(_: Context, text: str) -> Offers:
    return typed.zone_offers(text)


@_completer
async def deal(ctx: Context, text: str) -> Offers:
    now = ctx.service.clock.unix_time()
    challenges = await ctx.service.deals.closing_after(ctx.place()[0], "challenge", now, MOST_CHALLENGES)
    offers = [
        (DAILY, "today's deal"),
        *((each.code, f"{each.name} ({shape_of(each)})") for each in challenges),
    ]
    return [offer for offer in offers if fold(text) in fold("".join(offer))]
