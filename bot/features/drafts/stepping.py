"""Choosing a draft's next step, for this turn or a coming one."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Annotated, Literal, TypeAlias, assert_never, get_args

from bot.features.events.playing import where_to_build, where_to_land, which_to_remove
from bot.features.turn.deeds import deed_menu, open_deeds
from bot.features.turn.travel import going, last_steps, travel_aims, travel_options
from bot.host.choices import Choices
from bot.ui.arguments import Number, OneOf
from bot.ui.control_ids import Press
from bot.ui.page import MOST_IN_A_ROW, MOST_OPTIONS, Aim, Button, Menu, Option, Page, Row, in_rows
from bot.ui.questions import by_color, label_of
from bot.ui.words import cost
from engine import moves
from engine.language import _, capital, card_name, city_name, listed, role_name
from engine.moves import Move
from engine.pieces import STATIONS, Seat
from engine.view import View
from engine.world import CITIES, CITIES_OF, COLOR_OF, City, members
from render.steps import steps
from render.words import disease, in_order, marked

DraftPage: TypeAlias = Literal["steps", "far", "routes", "cure", "airlift", "grant", "remove"]
WhichPage: TypeAlias = Annotated[DraftPage, OneOf.in_order(*get_args(DraftPage))]
AnyPawn: TypeAlias = Annotated[Seat | None, Number((None, *range(4)))]
Subject: TypeAlias = Annotated[int | None, Number((None, *CITIES))]
"""The city or color that a page is about."""
Onward: TypeAlias = Callable[[DraftPage, Seat, int | None, tuple[Move, ...]], Press]


class Stepping:
    """The choices after the steps so far."""

    def __init__(self, can: Choices, pawn: Seat | None, onward: Onward, page: DraftPage) -> None:
        seen = can.seen
        self._can, self._seen, self._moves, self._onward = can, seen, can.draft.moves, onward
        movable = seen.seats if page == "airlift" else can.pawns
        self.pawn = pawn if pawn is not None and pawn in movable else seen.active
        of_an_event = page in ("airlift", "grant", "remove")
        self._asking = page if seen.phase == "actions" or (of_an_event and self._discards()) else "steps"

    def _discards(self) -> list[moves.Discard]:
        return self._can.discards(self._seen.active) if self._seen.seat == self._seen.active else []

    def only_way(self, city: City | None) -> tuple[Move, ...]:
        """The route, if this page would ask for one and there is no other."""
        found = self._can.routes(self.pawn, city or 0) if self._asking == "routes" else []
        return found[0].moves if len(found) == 1 else ()

    def step_back(self) -> list[Button]:
        press = self._onward("steps", self.pawn, None, self._moves[:-1])
        return [Button(_("Step back"), press)] if self._moves else []

    def then(self, *more: Move) -> Press:
        return self._onward("steps", self.pawn, None, (*self._moves, *more))

    def _page(self, page: DraftPage, subject: int | None = None, pawn: Seat | None = None) -> Press:
        return self._onward(page, self.pawn if pawn is None else pawn, subject, self._moves)

    def _option(self, move: Move) -> Option:
        return Option(label_of(self._seen, move), self.then(move))

    def aims(self) -> dict[City, Aim]:
        return travel_aims(self._can, self.pawn, lambda way: self.then(*way), partial(self._page, "routes"))

    def rows(self, room: int) -> list[Row]:
        """Where there is room, the first few actions are buttons, and then deeds are added."""
        can, seen, events = self._can, self._seen, list(self._events())
        if discards := self._discards():
            return [
                *in_rows(map(_button, map(self._option, discards))),
                *_menus(_("…or play an Event"), events),
            ]
        if seen.phase != "actions":
            return []  # The active player's discard or a Forecast comes between, or the game is won.
        if not seen.actions_left:
            return _menus(_("Then…"), events)[:room]
        travel = travel_options(can, self.pawn, lambda way: self.then(*way))
        rows, actions = _menus(going(seen, self.pawn), travel[:MOST_OPTIONS]), list(self._actions())
        first, rest = actions[:MOST_IN_A_ROW], _menus(_("Then…"), [*actions[MOST_IN_A_ROW:], *events])
        if len(rows) + len(rest) >= room:
            return [*rows, *_menus(_("Then…"), [*actions, *events])][:room]
        buttons = [*map(_button, first)]
        last = last_steps(can, self.pawn, lambda way: self.then(*way))
        if last and len(in_rows([*last, *buttons])) + len(rest) <= room:
            rows, buttons = [], [*last, *buttons]
        rows += [*in_rows(buttons), *rest]
        deeds = open_deeds(can) if len(rows) < room else []
        return [*deed_menu(seen, deeds, lambda deed: self.then(*deed)), *rows]

    def _actions(self) -> Iterator[Option]:
        can, seen = self._can, self._seen
        for color, ways in can.cures.items():
            yield Option(
                _("Cure {color}", color=disease(color)),
                self._page("cure", color) if ways[1:] else self.then(*ways),
            )
        yield from map(self._option, can.actions(moves.Treat))
        shares = [self._option(move) for move in can.shares]
        yield from shares[:1]
        for seat in can.pawns:
            if seat != self.pawn:
                place = _("in {city}", city=city_name(seen.pawns[seat]))
                yield Option(
                    _("Move {role:the}…", role=role_name(seen.roles[seat])),
                    self._page("steps", pawn=seat),
                    place,
                )
        yield Option(_("Fly or go far…"), self._page("far"))
        yield from map(self._option, can.actions(moves.Build))
        yield from shares[1:]
        yield from map(self._option, can.actions(moves.Retrieve))

    def _events(self) -> Iterator[Option]:
        can, seen, own = self._can, self._seen, [self._seen.active]
        for seat in seen.seats if can.events(moves.Airlift, own) else ():
            yield Option(
                _("Airlift {role:the}…", role=role_name(seen.roles[seat])), self._page("airlift", pawn=seat)
            )
        if can.events(moves.GovernmentGrant, own):
            yield Option(_("Play Government Grant…"), self._page("grant"))
        if can.events(moves.ResilientPopulation, own):
            yield Option(_("Play Resilient Population…"), self._page("remove"))
        yield from map(self._option, can.events(moves.OneQuietNight, own))
        yield from map(self._option, can.events(moves.Forecast, own))

    def question(self, subject: int | None) -> Page | None:
        """The page that asks for more about a step, if this is one."""
        if self._asking == "steps":
            return None
        page = self._question(self._asking, subject)
        page.rows = [*(row for row in page.rows if isinstance(row, Menu)), [Button(_("Back"), self.then())]]
        page.on_a_map.drafting = True
        return page

    def _question(self, page: DraftPage, subject: int | None) -> Page:
        can, seen, seat, pawn, table = self._can, self._seen, self._seen.active, self.pawn, self._can.table
        match page:
            case "far" | "steps":
                ways = can.destinations(pawn)
                return by_color(
                    _("Where to?"), table, ways, partial(self._page, "routes"), lambda city: cost(ways[city])
                )
            case "routes":
                found = can.routes(pawn, subject or 0)[:MOST_OPTIONS]
                words = (capital(", ".join(steps(seen, route.moves))) for route in found)
                options = [Option(cost(r), self.then(*r.moves), w) for r, w in zip(found, words, strict=True)]
                return Page(
                    _("Which way to {city}?", city=marked(subject or 0)),
                    _menus(_("Choose the way…"), options),
                    table,
                )
            case "cure":
                cures = [] if subject is None else can.cures.get(subject, [])
                options = [
                    Option(_("Keep {cards}", cards=_kept(seen, cure)), self.then(cure)) for cure in cures
                ]
                return Page(_("Which cards stay in the hand?"), _menus(_("Choose…"), options), table)
            case "airlift":
                return where_to_land(can, seat, pawn, lambda city: self.then(moves.Airlift(seat, pawn, city)))
            case "grant" if subject is not None:
                grants = (each for each in can.events(moves.GovernmentGrant, [seat]) if each.city == subject)
                return Page(
                    _("Which city gives up its station?"),
                    _menus(_("Choose…"), map(self._option, grants)),
                    table,
                )
            case "grant":
                return where_to_build(can, seat, self._grant)
            case "remove":
                return which_to_remove(
                    can, seat, lambda city: self.then(moves.ResilientPopulation(seat, city))
                )
            case _:
                assert_never(page)

    def _grant(self, city: City) -> Press:
        if self._seen.stations.bit_count() == STATIONS:
            return self._page("grant", city)
        return self.then(moves.GovernmentGrant(self._seen.active, city))


def _kept(seen: View, cure: moves.Cure) -> str:
    held = members(seen.hands[seen.active] & CITIES_OF[COLOR_OF[cure.cards[0]]])
    return listed(card_name(card) for card in in_order(held) if card not in cure.cards)


def _button(option: Option) -> Button:
    return Button(option.label, option.press)


def _menus(placeholder: str, options: Iterable[Option]) -> list[Row]:
    every = list(options)
    return [
        Menu(placeholder, every[first : first + MOST_OPTIONS]) for first in range(0, len(every), MOST_OPTIONS)
    ]
