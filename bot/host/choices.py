"""The one answer to "what can I do now?". Buttons, menus, drafts and autocomplete all come from it.

It is worked out from a View, so it depends on nothing that its person may not know.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import TypeVar

from bot.host.play import check_turn, rival_starter
from bot.host.player import User
from bot.host.table import Table
from engine import moves
from engine.advisor.plan import Preview, coming_turn, going_on, rehearse
from engine.advisor.rehearsal import maybe_held
from engine.advisor.routes import Route, reachable, routes
from engine.language import _
from engine.legal import legal_actions, legal_events
from engine.moves import Move
from engine.pieces import (
    ACTIONS,
    DISPATCHER,
    HAND_LIMIT,
    RESEARCHER,
    RESILIENT_POPULATION,
    Card,
    Seat,
)
from engine.refusal import Refusal
from engine.rules import apply
from engine.view import View, as_known
from engine.world import ALL_CITIES, COLOR_OF, City, Color, members

M = TypeVar("M", bound=Move)
_reachable = lru_cache(32)(reachable)
"""With a full hand the search is long, and autocomplete asks for it at every keystroke."""


@dataclass(frozen=True)
class Choices:
    """Actions are the active player's: theirs to play, a teammate's to suggest, and anyone's to see."""

    table: Table
    own: list[Seat]
    start: View
    draft: Preview
    seen: View
    """After the draft."""

    @property
    def on_turn(self) -> bool:
        return self.seen.active in self.own

    def check_acting(self) -> None:
        check_turn(self.table, self.own)
        if not self.seen.actions_left:
            raise Refusal(_("No actions are left this turn. Press **End turn**, or **Undo**."))

    def check(self, move: Move) -> None:
        """Raise the rules' own reason why this is not a choice."""
        apply(as_known(self.seen), move)

    @property
    def goal_first(self) -> bool:
        return self.table.needs_goal and self.start.actions_left == ACTIONS

    @property
    def _open(self) -> bool:
        return self.table.status == "playing" and not self.table.paused

    @cached_property
    def _actions(self) -> list[Move]:
        return legal_actions(as_known(self.seen)) if self._open else []

    def actions(self, kind: type[M]) -> list[M]:
        """Those that need no hidden card. For Share knowledge, `shares` has more."""
        return [move for move in self._actions if isinstance(move, kind)]

    @cached_property
    def cures(self) -> dict[Color, list[moves.Cure]]:
        found: dict[Color, list[moves.Cure]] = {}
        for cure in self.actions(moves.Cure):
            found.setdefault(COLOR_OF[cure.cards[0]], []).append(cure)
        return found

    @property
    def pawns(self) -> list[Seat]:
        """Those that the active player moves."""
        seen = self.seen
        return list(seen.seats) if seen.roles[seen.active] is DISPATCHER else [seen.active]

    def destinations(self, pawn: Seat, *, with_cards: bool = True) -> dict[City, Route]:
        return _reachable(self.seen, pawn, with_cards=with_cards) if self._actions else {}

    def routes(self, pawn: Seat, city: City) -> list[Route]:
        return routes(self.seen, pawn, city)

    @property
    def company(self) -> list[Seat]:
        """The teammates in the active player's city."""
        seen = self.seen
        return [s for s in seen.seats if seen.pawns[s] == seen.pawns[seen.active] and s != seen.active]

    @cached_property
    def shares(self) -> list[moves.Give | moves.Take]:
        """What can be given or taken, and this city's card from whoever may have it."""
        seen, here = self.seen, self.seen.pawns[self.seen.active]
        hoped = [moves.Take(here, other) for other in self.company if maybe_held(seen, other) >> here & 1]
        found: list[moves.Give | moves.Take] = [*self.actions(moves.Give), *self.actions(moves.Take)]
        found += hoped if self._actions else []
        # Not with a teammate whose discard is still to be chosen.
        drafted = self.draft.moves
        return [move for move in found if not (drafted and rehearse(self.start, (*drafted, move)).failure)]

    @property
    def hidden_giver(self) -> Seat | None:
        """The Researcher, if they are here with cards that can only be asked for by name."""
        seen, company = self.seen, self.company if self._actions else ()
        return next((s for s in company if seen.roles[s] is RESEARCHER and maybe_held(seen, s)), None)

    def wishes(self, other: Seat) -> list[Card]:
        """The City cards that a teammate holds, or may."""
        return members((maybe_held(self.seen, other) | self.seen.hands[other]) & ALL_CITIES)

    def discards(self, seat: Seat) -> list[moves.Discard]:
        over = self._open and self.seen.phase == "discard" and self.seen.hand_sizes[seat] > HAND_LIMIT
        return [moves.Discard(seat, card) for card in members(self.seen.hands[seat]) if over]

    def events(self, kind: type[M], seats: Iterable[Seat]) -> list[M]:
        return [move for seat in seats for move in self._events(seat) if isinstance(move, kind)]

    def _events(self, seat: Seat) -> list[Move]:
        return legal_events(as_known(self.seen), seat) if self._open and self.seen.events(seat) else []

    def event_cards(self, seats: Iterable[Seat]) -> list[Card]:
        """Those that a prompt offers. Before Intensify, all but one lose nothing by waiting."""
        seen = self.seen
        held = [card for seat in seats if self._events(seat) for card in members(seen.events(seat))]
        return [card for card in held if card == RESILIENT_POPULATION or seen.phase != "intensify"]

    @property
    def may_undo(self) -> bool:
        checkpoints = self.table.this_turn.checkpoints
        return bool(checkpoints) and not self.table.players[checkpoints[-1].seat].computer

    @property
    def rival_starter(self) -> Seat | None:
        return rival_starter(self.table)


def choices(table: Table, person: User | None, draft: Iterable[Move] = ()) -> Choices:
    """For None, an onlooker's. Raises a Refusal if the draft does not work."""
    own, active = table.seats_of(person), table.position.active
    start = table.view_for(person, active if active in own else None) if person and own else table.view()
    return _after(table, own, start, draft)


def coming_choices(table: Table, person: User, seat: Seat, draft: Iterable[Move] = ()) -> Choices:
    """For the next turn of a seat of theirs, on today's board. The draft ends before a step that fails."""
    start = coming_turn(table.view_for(person, seat))
    return _after(table, table.seats_of(person), start, rehearse(start, draft).moves)


def _after(table: Table, own: list[Seat], start: View, draft: Iterable[Move]) -> Choices:
    tried = rehearse(start, draft)
    if tried.failure:
        raise Refusal(tried.failure)
    return Choices(table, own, start, tried, going_on(tried.steps, tried.after)[1])
