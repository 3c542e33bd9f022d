"""Moving a pawn."""

from collections.abc import Callable
from functools import partial

import networkx as nx

from bot.host.choices import Choices
from bot.host.requests import Play
from bot.host.table import Table
from bot.ui.arguments import AnyCity, AnySeat
from bot.ui.context import Context, Outcome
from bot.ui.control_ids import Press
from bot.ui.controls import control
from bot.ui.page import MOST_OPTIONS, Aim, Button, Embed, Menu, Option, Page, in_rows
from bot.ui.questions import by_color, do, make, move_menu, pawn_button
from bot.ui.words import cost, sights
from engine import moves
from engine.advisor.deeds import Deed
from engine.advisor.routes import Route, distance
from engine.language import _, capital, city_name, labeled, lazy, lazy_pgettext, ngettext, role_name
from engine.moves import Move
from engine.pieces import Seat
from engine.refusal import Refusal
from engine.view import View
from engine.world import ALL_CITIES, MAP, NEIGHBORS, City, members
from render.steps import steps
from render.words import in_order, marked

WAYS: dict[str, type[moves.Travel]] = {
    "drive": moves.Drive,
    "direct": moves.DirectFlight,
    "charter": moves.CharterFlight,
    "shuttle": moves.ShuttleFlight,
    "dispatch": moves.Dispatch,
    "operations": moves.OperationsFlight,
}
_WAY_NAMES = {
    moves.DirectFlight: lazy("Direct flight"),
    moves.CharterFlight: lazy("Charter flight"),
    moves.OperationsFlight: lazy("Operations flight"),
    moves.Dispatch: lazy_pgettext("a way to travel", "Dispatch"),
    moves.ShuttleFlight: lazy_pgettext("a way to travel", "Shuttle"),
    moves.Drive: lazy_pgettext("a way to travel", "Drive"),
}
"""The least plain first."""
MOST_ROUTES, MOST_STEPS = 15, 8


@control("dispatch")
async def dispatch(ctx: Context) -> Outcome:
    can = await ctx.acting()
    table, seen = can.table, can.seen
    others = [seat for seat in seen.seats if seat != seen.active]
    menus = [free_travel(can, seat) for seat in others if seat in can.pawns]
    pawns = [pawn_button(seen, seat, go.press(seat)) for seat in others]
    return Page(_("Whose pawn moves? The buttons also have flights."), [*menus, *in_rows(pawns)], table)


@control("go")
async def go(ctx: Context, pawn: AnySeat = None, city: AnyCity = None, *, by: str | None = None) -> Outcome:
    can = await ctx.acting()
    table, seen = can.table, can.seen
    pawn = seen.active if pawn is None else pawn
    if pawn not in can.pawns:
        raise Refusal(_("Only the Dispatcher moves another player's pawn."))
    if city is None:
        ways = can.destinations(pawn)
        text = ngettext(
            "Where to? {role:The} can reach these with {n} action.",
            "Where to? {role:The} can reach these with {n} actions.",
            seen.actions_left,
            role=role_name(seen.roles[pawn]),
        )
        return by_color(text, table, ways, partial(go.press, pawn), lambda to: trip(seen, ways[to], to))
    if city == seen.pawns[pawn]:
        raise Refusal(
            _("{role:The} is already in {city}.", role=role_name(seen.roles[pawn]), city=city_name(city))
        )
    if by in (None, "drive") and city in NEIGHBORS[seen.pawns[pawn]]:  # The commonest move needs no search.
        return Play((moves.Drive(pawn, city),))
    if by is not None:
        return _by(can, pawn, city, WAYS[by])
    found = can.routes(pawn, city)
    if not found:
        raise Refusal(
            ngettext(
                "{city} is {n} action away without a card, and no flight gets there with the {actions} left.",
                "{city} is {n} actions away without a card, "
                "and no flight gets there with the {actions} left.",
                distance(seen, pawn, city),
                city=city_name(city),
                actions=_actions(seen.actions_left),
            )
        )
    if not found[0].cards and (len(found) == 1 or len(found[0].moves) == 1):
        return Play(found[0].moves)
    return _offer(table, seen, city, found[:MOST_ROUTES])


def _actions(count: int) -> str:
    return ngettext("{n} action", "{n} actions", count)


def trip(seen: View, route: Route | Deed, city: City) -> str:
    """What it costs, and what is there."""
    return " · ".join(filter(None, [cost(route), sights(seen, city)]))


def _offer(table: Table, seen: View, city: City, found: list[Route]) -> Page:
    lines = [f"{n}. {capital(', '.join(steps(seen, route.moves)))}" for n, route in enumerate(found, 1)]
    buttons = [
        do(labeled(f"{n}. {_name(route)}", cost(route)), *route.moves) for n, route in enumerate(found, 1)
    ]
    return Page(
        _("Which way to {city}?", city=marked(city)), in_rows(buttons), table, Embed("\n".join(lines))
    )


def _name(route: Route) -> str:
    return next(name() for way, name in _WAY_NAMES.items() if way in map(type, route.moves))


def _drives(can: Choices, pawn: Seat, city: City) -> tuple[moves.Travel, ...]:
    seen = can.seen
    road = nx.shortest_path(MAP, seen.pawns[pawn], city)[1:]
    if len(road) > seen.actions_left:
        raise Refusal(
            ngettext(
                "{city} is {n} drive away, and you have {actions} left.",
                "{city} is {n} drives away, and you have {actions} left.",
                len(road),
                city=city_name(city),
                actions=_actions(seen.actions_left),
            )
        )
    # The best routes know where the Medic clears most, but leave out a road that a shuttle beats.
    best = (r.moves for r in can.routes(pawn, city) if all(isinstance(m, moves.Drive) for m in r.moves))
    return next(best, tuple(moves.Drive(pawn, to) for to in road))


def _by(can: Choices, pawn: Seat, city: City, way: type[moves.Travel]) -> Outcome:
    table, seen = can.table, can.seen
    if way is moves.Drive:
        return Play(_drives(can, pawn, city))
    if not issubclass(way, moves.OperationsFlight):
        return Play((way(pawn, city),))
    flights = [
        moves.OperationsFlight(city, card) for card in in_order(members(seen.hands[seen.active] & ALL_CITIES))
    ]
    if not flights:
        raise Refusal(_("The Operations Expert's flight costs a City card, and you hold none."))
    can.check(flights[0])
    if len(flights) == 1:
        return Play((flights[0],))
    return Page(
        _("Which card pays for the flight?"), [move_menu(_("Choose the card…"), seen, flights)], table
    )


def travel_options(can: Choices, pawn: Seat, press: Callable[[tuple[Move, ...]], Press]) -> list[Option]:
    """The cities that need no card, nearest first."""
    seen, ways = can.seen, can.destinations(pawn, with_cards=False)
    return [
        Option(f"{marked(city)} · {_actions(len(way.moves))}", press(way.moves), sights(seen, city))
        for city, way in sorted(ways.items(), key=lambda item: len(item[1].moves))
    ]


def travel_aims(
    can: Choices, pawn: Seat, press: Callable[[tuple[Move, ...]], Press], choose: Callable[[City], Press]
) -> dict[City, Aim]:
    """Every city in reach. A way that needs no card is taken, and for the others `choose` asks."""
    ways = can.destinations(pawn).items() if can.seen.actions_left else ()
    return {city: Aim(choose(city) if way.cards else press(way.moves), way) for city, way in ways}


def last_steps(can: Choices, pawn: Seat, press: Callable[[tuple[Move, ...]], Press]) -> list[Button]:
    """For the last action, whose few cities need no menu."""
    ways = can.destinations(pawn, with_cards=False) if can.seen.actions_left == 1 else {}
    if len(ways) > MOST_STEPS:
        return []
    return [Button(_to(can.seen, pawn, city), press(way.moves)) for city, way in ways.items()]


def _to(seen: View, pawn: Seat, city: City) -> str:
    if pawn == seen.active:
        return _("To {city}", city=marked(city))
    # Translators: a short button that moves this role's pawn.
    return _("{role} to {city}", role=role_name(seen.roles[pawn]), city=marked(city))


def going(seen: View, pawn: Seat) -> str:
    return _("Go to…") if pawn == seen.active else _("Move {role:the} to…", role=role_name(seen.roles[pawn]))


def free_travel(can: Choices, pawn: Seat) -> Menu:
    options, menu = travel_options(can, pawn, make.press), going(can.seen, pawn)
    if len(options) <= MOST_OPTIONS:
        # Translators: {menu} is such as "Go to…".
        return Menu(_("{menu} (no card needed)", menu=menu), options)
    title = _("{menu} (the nearest {most}, no card needed)", menu=menu, most=MOST_OPTIONS)
    return Menu(title, options[:MOST_OPTIONS])
