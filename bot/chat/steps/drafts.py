"""Tapping out a whole turn in private. The draft lives in its controls' ids, and nowhere else."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import assert_never

from bot.chat.controls.ids import UnknownControl
from bot.chat.controls.verbs import Draft, DraftPage
from bot.chat.inbound.context import Context
from bot.chat.page import MOST_OPTIONS, MY_HAND, Button, Menu, Option, Page, Row, embed, in_rows
from bot.chat.pages import preview
from bot.chat.pages.turn import cost, sights, travel_options
from bot.chat.steps.actions import legal
from bot.chat.steps.asking import by_color, label_of
from bot.chat.steps.sharing import shares
from bot.host.change import Stale
from bot.host.table import Table
from engine import moves
from engine.advisor.plan import going_on, rehearse
from engine.advisor.routes import reachable, routes
from engine.legal import legal_events
from engine.moves import Move
from engine.pieces import DISPATCHER, HAND_LIMIT, STATIONS, Seat
from engine.refusal import Refusal
from engine.view import View, as_known
from engine.world import ALL_CITIES, CITIES, CITIES_OF, CITY_NAMES, COLOR_OF, City, members
from render.steps import steps
from render.words import capital, disease, listed, marked


async def if_it_needs_a_yes(ctx: Context, sequence: tuple[Move, ...]) -> Page | None:
    table = await ctx.playing()
    if not any(isinstance(move, moves.Action) for move in sequence):
        return None
    _, seen = await ctx.acting()
    if rehearse(seen, sequence).failure or not preview.whom_to_ask(await ctx.scene(), ctx.user, sequence):
        return None
    pawn = getattr(sequence[-1], "pawn", None) if table.position.roles[seen.active] is DISPATCHER else None
    return await draft(ctx, Draft("steps", pawn, None, sequence))


async def draft(ctx: Context, verb: Draft) -> Page:
    """For the active player, or for a teammate who wants to suggest something."""
    table, scene = await ctx.playing(), await ctx.scene()
    position, own = table.position, table.position.active in table.seats_of(ctx.user)
    if ctx.asker.decision not in (None, table.decision):
        raise Stale
    if position.phase != "actions" or table.this_turn.ended:
        raise Refusal("This turn's actions are over. `/plan` can try your own coming turn.")
    seen = table.view_for(ctx.user, position.active if own else None)
    result = rehearse(seen, verb.moves)
    if result.failure:
        raise Refusal(result.failure)
    can_move = position.roles[position.active] is DISPATCHER or verb.page == "airlift"
    pawn = (
        verb.pawn if verb.pawn is not None and verb.pawn in position.seats and can_move else position.active
    )
    ahead = going_on(result.steps, result.after)[1]
    if verb.page != "steps" and ahead.phase != "actions":
        raise UnknownControl
    drafting = _Drafting(table, seen, ahead, pawn, verb.moves)
    if verb.page == "routes" and len(found := routes(ahead, pawn, verb.subject or 0)) == 1:
        return await draft(ctx, drafting.then(*found[0].moves))
    if verb.page != "steps":
        page = drafting.question(verb.page, verb.subject)
        page.rows = [*(row for row in page.rows if isinstance(row, Menu)), [Button("Back", drafting.then())]]
        return page
    asked = preview.whom_to_ask(scene, ctx.user, verb.moves) if own else ""
    text = f"📝 A draft of the {position.roles[position.active]}'s turn. Nothing is played until you send it."
    text += preview.exposure(table, ctx.user, verb.moves)
    buttons = []
    if verb.moves:
        label = "Send the request" if asked else "Commit this plan"
        buttons = preview.sending(label, verb.moves) if own else preview.suggesting(scene, verb.moves)
        buttons.append(Button("Step back", Draft("steps", pawn, None, verb.moves[:-1])))
    lines = [*preview.listing(seen, result), *[f"One request goes to {asked}."] * bool(asked)]
    rows = [*drafting.menus(), *in_rows(buttons or [MY_HAND])]
    return Page(text, rows, table, embed("\n".join(lines)) if lines else None, preview.board(result))


class _Drafting:
    """The choices after the steps so far."""

    def __init__(self, table: Table, start: View, seen: View, pawn: Seat, sequence: tuple[Move, ...]) -> None:
        self._table, self._start, self._seen, self._pawn, self._moves = table, start, seen, pawn, sequence

    def then(self, *more: Move) -> Draft:
        return Draft("steps", self._pawn, None, (*self._moves, *more))

    def _page(self, page: DraftPage, subject: int | None = None, pawn: Seat | None = None) -> Draft:
        return Draft(page, self._pawn if pawn is None else pawn, subject, self._moves)

    def _option(self, move: Move) -> Option:
        return Option(label_of(self._seen, move), self.then(move))

    def menus(self) -> list[Row]:
        seen = self._seen
        if seen.seat == seen.active and seen.hand_sizes[seen.active] > HAND_LIMIT:
            discards = (moves.Discard(seen.active, card) for card in members(seen.hands[seen.active]))
            return _menus("Your eighth card: discard…", map(self._option, discards))
        if seen.phase != "actions":
            return []  # The active player's discard or a Forecast comes between, or the game is won.
        whose = "Go" if self._pawn == seen.active else f"Move the {seen.roles[self._pawn]}"
        travel = travel_options(seen, self._pawn, lambda way: self.then(*way)) if seen.actions_left else []
        others = [*(self._actions() if seen.actions_left else ()), *self._events()]
        return [*_menus(f"{whose} to…", travel[:MOST_OPTIONS]), *_menus("Then…", others)[:3]]

    def _actions(self) -> Iterator[Option]:
        seen = self._seen
        yield from map(self._option, legal(seen, moves.Treat))
        yield from map(self._option, legal(seen, moves.Build))
        cures = legal(seen, moves.Cure)
        for color in sorted({COLOR_OF[cure.cards[0]] for cure in cures}):
            ways = [cure for cure in cures if COLOR_OF[cure.cards[0]] == color]
            yield Option(
                f"Cure {disease(color)}", self._page("cure", color) if ways[1:] else self.then(*ways)
            )
        yield Option("Fly or go far…", self._page("far"))
        for seat in seen.seats if seen.roles[seen.active] is DISPATCHER else ():
            if seat != self._pawn:
                place = f"in {CITY_NAMES[seen.pawns[seat]]}"
                yield Option(f"Move the {seen.roles[seat]}…", self._page("steps", pawn=seat), place)
        # Not with a teammate whose discard is still to be chosen.
        sharing = (move for move in shares(seen) if not rehearse(self._start, (*self._moves, move)).failure)
        yield from map(self._option, sharing)
        yield from map(self._option, legal(seen, moves.Retrieve))

    def _events(self) -> Iterator[Option]:
        seen = self._seen
        playable = {type(move): move for move in legal_events(as_known(seen), seen.active)}
        for seat in seen.seats if moves.Airlift in playable else ():
            yield Option(f"Airlift the {seen.roles[seat]}…", self._page("airlift", pawn=seat))
        if moves.GovernmentGrant in playable:
            yield Option("Play Government Grant…", self._page("grant"))
        if moves.ResilientPopulation in playable:
            yield Option("Play Resilient Population…", self._page("remove"))
        yield from (
            self._option(playable[kind]) for kind in (moves.OneQuietNight, moves.Forecast) if kind in playable
        )

    def question(self, page: DraftPage, subject: int | None) -> Page:
        seen, seat, pawn, table = self._seen, self._seen.active, self._pawn, self._table
        ask = partial(by_color, detail=partial(sights, seen))
        match page:
            case "far" | "steps":
                ways = reachable(seen, pawn)
                return by_color(
                    "Where to?", table, ways, partial(self._page, "routes"), lambda city: cost(ways[city])
                )
            case "routes":
                found = routes(seen, pawn, subject or 0)[:MOST_OPTIONS]
                words = (capital(", ".join(steps(seen, route.moves)))[:100] for route in found)
                options = [
                    Option(cost(r)[:100], self.then(*r.moves), w) for r, w in zip(found, words, strict=True)
                ]
                return Page(
                    f"Which way to {marked(subject or 0)}?", _menus("Choose the way…", options), table
                )
            case "cure":
                cures = [cure for cure in legal(seen, moves.Cure) if COLOR_OF[cure.cards[0]] == subject]
                options = [Option(f"Keep {_kept(seen, cure)}"[:100], self.then(cure)) for cure in cures]
                return Page("Which cards stay in the hand?", _menus("Choose…", options), table)
            case "airlift":
                cities = set(CITIES) - {seen.pawns[pawn]}
                text = f"Where does the {seen.roles[pawn]} land?"
                return ask(text, table, cities, lambda city: self.then(moves.Airlift(seat, pawn, city)))
            case "grant" if subject is not None:
                grants = (moves.GovernmentGrant(seat, subject, city) for city in members(seen.stations))
                return Page(
                    "Which city gives up its station?", _menus("Choose…", map(self._option, grants)), table
                )
            case "grant":
                return ask(
                    "Where does the station go?", table, members(ALL_CITIES & ~seen.stations), self._grant
                )
            case "remove":
                text, pile = "Which Infection card leaves the game?", seen.infection_discard
                return ask(text, table, pile, lambda city: self.then(moves.ResilientPopulation(seat, city)))
            case _:
                assert_never(page)

    def _grant(self, city: City) -> Draft:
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
