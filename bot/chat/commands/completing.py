"""Autocomplete: what is legal for the person typing, with its cost."""

import logging
from collections.abc import Awaitable, Callable, Coroutine, Iterable, Mapping
from typing import Any, TypeAlias, TypeVar

import discord
from discord.app_commands import Choice

from bot.chat import typed
from bot.chat.call import Call
from bot.chat.commands.reading import COST_MARK, bare, desk_of, seat_named
from bot.chat.page import MOST_OPTIONS
from bot.chat.pages.turn import cost, sights
from bot.chat.steps.actions import legal
from bot.chat.steps.sharing import shares
from bot.chat.steps.travel import WAYS
from engine import moves
from engine.advisor.routes import reachable
from engine.legal import legal_events
from engine.names import CARD, CITY, COLOR, ROLE, Names, fold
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


def _completer(offers: Callable[[Call, str], Awaitable[Offers]]) -> Completer:
    async def complete(interaction: discord.Interaction, text: str) -> list[Choice[str]]:
        desk = desk_of(interaction)
        call = Call(interaction, desk.service, desk.worker)
        try:
            found = [] if desk.busy else list(await offers(call, bare(text)))
        except Refusal:
            found = []
        except Exception:
            log.exception("game %s: autocomplete failed", call.game)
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
async def destination(call: Call, text: str) -> Offers:
    _, seen = await call.acting()
    pawn = await seat_named(call, call.interaction.namespace.pawn)
    pawn = seen.active if pawn is None else pawn
    if way := WAYS.get(call.interaction.namespace.by):
        return _among(CITY, text, _costs_by(seen, pawn, way))
    ways = reachable(seen, pawn)
    nearest = sorted(ways, key=lambda city: (len(ways[city].moves), len(ways[city].cards)))
    return _among(CITY, text, {city: cost(ways[city]) for city in nearest})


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
async def player(call: Call, text: str) -> Offers:
    seen = await call.view()
    return _among(
        ROLE, text, {r: f"in {CITY_NAMES[city]}" for r, city in zip(seen.roles, seen.pawns, strict=True)}
    )


@_completer
async def movable_pawn(call: Call, text: str) -> Offers:
    _, seen = await call.acting()
    seats = seen.seats if seen.roles[seen.active] is DISPATCHER else [seen.active]
    return _among(ROLE, text, {seen.roles[seat]: f"in {CITY_NAMES[seen.pawns[seat]]}" for seat in seats})


@_completer
async def treatable(call: Call, text: str) -> Offers:
    _, seen = await call.acting()
    counts = {
        move.color: seen.count(seen.pawns[seen.active], move.color) for move in legal(seen, moves.Treat)
    }
    return _among(COLOR, text, {color: f"1 action, {counted(n, 'cube')} here" for color, n in counts.items()})


@_completer
async def curable(call: Call, text: str) -> Offers:
    _, seen = await call.acting()
    price = f"1 action, {cards_to_cure(seen.roles[seen.active])} cards"
    return _among(COLOR, text, {COLOR_OF[move.cards[0]]: price for move in legal(seen, moves.Cure)})


@_completer
async def retrievable(call: Call, text: str) -> Offers:
    _, seen = await call.acting()
    return _among(CARD, text, {move.card: "1 action" for move in legal(seen, moves.Retrieve)})


@_completer
async def movable_station(call: Call, text: str) -> Offers:
    seen = await call.view()
    stations = members(seen.stations) if seen.stations.bit_count() == STATIONS else []
    return _among(CITY, text, dict.fromkeys(stations, "loses its station"))


@_completer
async def shareable(call: Call, text: str) -> Offers:
    table = await call.playing()
    seats = table.seats_of(call.user)
    if table.state.active not in seats or table.window_open:
        held = sum(table.view_for(call.user).hands[seat] for seat in seats)
        return _among(CARD, text, dict.fromkeys(members(held & ALL_CITIES), "offer it in advance"))
    _, seen = await call.acting()
    notes = {
        move.card: f"{'give' if isinstance(move, moves.Give) else 'take'}, 1 action" for move in shares(seen)
    }
    return _among(CARD, text, notes)


@_completer
async def discardable(call: Call, text: str) -> Offers:
    table, seen = await call.playing(), await call.view()
    full = [seat for seat in table.seats_of(call.user) if seen.hand_sizes[seat] > HAND_LIMIT]
    return _among(CARD, text, {card: "" for seat in full for card in members(seen.hands[seat])})


def event_city(kind: type[moves.Airlift | moves.GovernmentGrant | moves.ResilientPopulation]) -> Completer:
    async def offers(call: Call, text: str) -> Offers:
        table, seen = await call.playing(), await call.view()
        playable = [move for seat in table.seats_of(call.user) for move in legal_events(as_known(seen), seat)]
        cities = {m.to if isinstance(m, moves.Airlift) else m.city for m in playable if isinstance(m, kind)}
        worst = sorted(cities, key=lambda city: (-sum(seen.cubes[city :: len(CITY_NAMES)]), city))
        return _among(CITY, text, {city: sights(seen, city) for city in worst})

    return _completer(offers)


@_completer
async def zoom(_: Call, text: str) -> Offers:
    regions = [(name, "region") for name in REGIONS if fold(text) in fold(name)]
    return [*regions, *((CITY_NAMES[city], "") for city in CITY.matching(text))]


@_completer
async def topic(_: Call, text: str) -> Offers:
    return [(found.title, "") for found in rulebook.search(text)]


@_completer
async def time_zone(_: Call, text: str) -> Offers:
    return [(name, "") for name in typed.zones_matching(text)]
