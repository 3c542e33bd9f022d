"""Tapping out a whole turn in private. The draft lives in its controls' ids, and nowhere else."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import Annotated, Literal, TypeAlias, assert_never, get_args

from bot.features.drafts import preview
from bot.features.drafts.suggestions import suggesting
from bot.features.events.playing import where_to_build, where_to_land, which_to_remove
from bot.features.turn.travel import travel_options
from bot.host.change import check_fresh
from bot.host.choices import Choices, choices
from bot.ui.arguments import Number, OneOf, Steps
from bot.ui.context import Context
from bot.ui.control_ids import Press, UnknownControl
from bot.ui.controls import control
from bot.ui.page import MOST_OPTIONS, MY_HAND, Button, Embed, Menu, Option, Page, Row, in_rows
from bot.ui.questions import by_color, label_of
from bot.ui.words import cost
from engine import moves
from engine.advisor.plan import rehearse
from engine.moves import Move
from engine.pieces import STATIONS, Seat
from engine.refusal import Refusal
from engine.view import View
from engine.world import CITIES, CITIES_OF, CITY_NAMES, COLOR_OF, City, members
from render.steps import steps
from render.words import capital, disease, listed, marked

DraftPage: TypeAlias = Literal["steps", "far", "routes", "cure", "airlift", "grant", "remove"]


async def if_it_needs_a_yes(ctx: Context, sequence: tuple[Move, ...]) -> Page | None:
    """A tap that needs a teammate's yes opens a draft, so that one request can cover the whole turn."""
    await ctx.playing()
    if ctx.spends_anyway or not any(isinstance(move, moves.Action) for move in sequence):
        return None
    can = await ctx.acting()
    if rehearse(can.seen, sequence).failure or not preview.whom_to_ask(await ctx.scene(), ctx.user, sequence):
        return None
    pawn = getattr(sequence[-1], "pawn", None) if can.pawns[1:] else None
    return await draft(ctx, "steps", pawn, None, sequence)


@control("draft")
async def draft(
    ctx: Context,
    page: Annotated[DraftPage, OneOf.in_order(*get_args(DraftPage))] = "steps",
    pawn: Annotated[Seat | None, Number((None, *range(4)))] = None,
    subject: Annotated[int | None, Number((None, *CITIES))] = None,
    sequence: Steps = (),
) -> Page:
    """The moves so far, and the page on which the next is chosen. That may be about a city or a color.

    It is for the active player, or for a teammate who wants to suggest something.
    """
    table, scene = await ctx.playing(), await ctx.scene()
    check_fresh(table, ctx.asker)
    position = table.position
    if position.phase != "actions" or table.this_turn.ended:
        raise Refusal("This turn's actions are over. `/plan` can try your own coming turn.")
    can = choices(table, ctx.user, sequence)
    if pawn is None or pawn not in (position.seats if page == "airlift" else can.pawns):
        pawn = position.active
    if page != "steps" and can.seen.phase != "actions":
        raise UnknownControl
    drafting = _Drafting(can, pawn)
    if page == "routes" and len(found := can.routes(pawn, subject or 0)) == 1:
        return await draft(ctx, "steps", pawn, None, (*sequence, *found[0].moves))
    if page != "steps":
        question = drafting.question(page, subject)
        question.rows = [
            *(row for row in question.rows if isinstance(row, Menu)),
            [Button("Back", drafting.then())],
        ]
        return question
    asked = preview.whom_to_ask(scene, ctx.user, sequence) if can.on_turn else ""
    text = f"📝 A draft of the {position.roles[position.active]}'s turn. Nothing is played until you send it."
    text += preview.exposure(table, ctx.user, sequence)
    buttons = []
    if sequence:
        label = "Send the request" if asked else "Commit this plan"
        buttons = preview.sending(label, sequence) if can.on_turn else suggesting(scene, sequence)
        buttons.append(Button("Step back", draft.press("steps", pawn, None, sequence[:-1])))
    lines = [*preview.listing(can.start, can.draft), *[f"One request goes to {asked}."] * bool(asked)]
    rows = [*drafting.menus(), *in_rows(buttons or [MY_HAND])]
    return Page(text, rows, table, Embed("\n".join(lines)) if lines else None, preview.board(can.draft))


class _Drafting:
    """The choices after the steps so far."""

    def __init__(self, can: Choices, pawn: Seat) -> None:
        self._can, self._seen, self._pawn, self._moves = can, can.seen, pawn, can.draft.moves

    def then(self, *more: Move) -> Press:
        return draft.press("steps", self._pawn, None, (*self._moves, *more))

    def _page(self, page: DraftPage, subject: int | None = None, pawn: Seat | None = None) -> Press:
        return draft.press(page, self._pawn if pawn is None else pawn, subject, self._moves)

    def _option(self, move: Move) -> Option:
        return Option(label_of(self._seen, move), self.then(move))

    def menus(self) -> list[Row]:
        seen = self._seen
        if seen.seat == seen.active and (discards := self._can.discards(seen.active)):
            return _menus("Your eighth card: discard…", map(self._option, discards))
        if seen.phase != "actions":
            return []  # The active player's discard or a Forecast comes between, or the game is won.
        whose = "Go" if self._pawn == seen.active else f"Move the {seen.roles[self._pawn]}"
        travel = (
            travel_options(self._can, self._pawn, lambda way: self.then(*way)) if seen.actions_left else []
        )
        others = [*(self._actions() if seen.actions_left else ()), *self._events()]
        return [*_menus(f"{whose} to…", travel[:MOST_OPTIONS]), *_menus("Then…", others)[:3]]

    def _actions(self) -> Iterator[Option]:
        can, seen = self._can, self._seen
        yield from map(self._option, can.actions(moves.Treat))
        yield from map(self._option, can.actions(moves.Build))
        for color, ways in can.cures.items():
            yield Option(
                f"Cure {disease(color)}", self._page("cure", color) if ways[1:] else self.then(*ways)
            )
        yield Option("Fly or go far…", self._page("far"))
        for seat in can.pawns:
            if seat != self._pawn:
                place = f"in {CITY_NAMES[seen.pawns[seat]]}"
                yield Option(f"Move the {seen.roles[seat]}…", self._page("steps", pawn=seat), place)
        yield from map(self._option, can.shares)
        yield from map(self._option, can.actions(moves.Retrieve))

    def _events(self) -> Iterator[Option]:
        can, seen, own = self._can, self._seen, [self._seen.active]
        for seat in seen.seats if can.events(moves.Airlift, own) else ():
            yield Option(f"Airlift the {seen.roles[seat]}…", self._page("airlift", pawn=seat))
        if can.events(moves.GovernmentGrant, own):
            yield Option("Play Government Grant…", self._page("grant"))
        if can.events(moves.ResilientPopulation, own):
            yield Option("Play Resilient Population…", self._page("remove"))
        yield from map(self._option, can.events(moves.OneQuietNight, own))
        yield from map(self._option, can.events(moves.Forecast, own))

    def question(self, page: DraftPage, subject: int | None) -> Page:
        can, seen, seat, pawn, table = self._can, self._seen, self._seen.active, self._pawn, self._can.table
        match page:
            case "far" | "steps":
                ways = can.destinations(pawn)
                return by_color(
                    "Where to?", table, ways, partial(self._page, "routes"), lambda city: cost(ways[city])
                )
            case "routes":
                found = can.routes(pawn, subject or 0)[:MOST_OPTIONS]
                words = (capital(", ".join(steps(seen, route.moves)))[:100] for route in found)
                options = [
                    Option(cost(r)[:100], self.then(*r.moves), w) for r, w in zip(found, words, strict=True)
                ]
                return Page(
                    f"Which way to {marked(subject or 0)}?", _menus("Choose the way…", options), table
                )
            case "cure":
                cures = [] if subject is None else can.cures.get(subject, [])
                options = [Option(f"Keep {_kept(seen, cure)}"[:100], self.then(cure)) for cure in cures]
                return Page("Which cards stay in the hand?", _menus("Choose…", options), table)
            case "airlift":
                return where_to_land(can, seat, pawn, lambda city: self.then(moves.Airlift(seat, pawn, city)))
            case "grant" if subject is not None:
                grants = (each for each in can.events(moves.GovernmentGrant, [seat]) if each.city == subject)
                return Page(
                    "Which city gives up its station?", _menus("Choose…", map(self._option, grants)), table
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
    return listed(CITY_NAMES[card] for card in held if card not in cure.cards)


def _menus(placeholder: str, options: Iterable[Option]) -> list[Row]:
    every = list(options)
    return [
        Menu(placeholder, every[first : first + MOST_OPTIONS]) for first in range(0, len(every), MOST_OPTIONS)
    ]
