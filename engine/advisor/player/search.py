"""Ways to play one turn. The core finds them, and the engine plays each one that is looked at."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

from engine import moves
from engine.advisor.player import table_talk
from engine.advisor.player.evaluator import WON, Evaluator
from engine.moves import Discard, Move
from engine.pieces import RESEARCHER, Seat
from engine.refusal import IllegalMove
from engine.rules import apply
from engine.state import State
from engine.world import ALL_CITIES, Bits, bits, members

if TYPE_CHECKING:
    from engine.advisor.player.core.thorough import Thorough
    from engine.advisor.player.core.tree import Found, Tree


class Plan(NamedTuple):
    """Moves within one turn, and where they lead."""

    state: State
    moves: tuple[Move, ...]
    worth: float


def best_first(plans: Iterable[Plan]) -> list[Plan]:
    return sorted(plans, key=lambda plan: -plan.worth)


def weighed(evaluator: Evaluator, plans: list[Plan]) -> list[Plan]:
    """With their worths against the coming cards, best first."""
    worths = evaluator.weighed([plan.state for plan in plans]) if plans else []
    return best_first(plan._replace(worth=worth) for plan, worth in zip(plans, worths, strict=True))


def within_limit(evaluator: Evaluator, state: State) -> State:
    """After the best discards."""
    while state.phase == "discard":
        seat = state.over_limit[0]
        choices = [apply(state, Discard(seat, card))[0] for card in members(state.hands[seat])]
        worths = evaluator.worths(choices)
        state = choices[worths.index(max(worths))]
    return state


class TurnSearch:
    """A plan that overfills a hand has the discard among its moves."""

    def __init__(self, evaluator: Evaluator, start: State, holders: frozenset[Seat] = frozenset()) -> None:
        """`holders` will play an Event in this turn, if it helps."""
        self.evaluator, self.start, self.holders = evaluator, start, holders
        self._states: dict[tuple[Move, ...], State] = {(): start}

    def plans(self, width: int) -> Iterator[Plan]:
        """Best first at a glance. Stopping early is one of them."""
        evaluator = self.evaluator
        careful = not evaluator.turn and evaluator.view.deck_size > 1 and evaluator.rater.is_tight(self.start)
        return map(self.plan, self._tree().beam(width, careful))

    def win(self) -> Plan | None:
        found = self.thorough().win()
        return None if found is None else self.plan(found)

    def best(self, width: int) -> Plan:
        """At a glance, unless it wins."""
        plan = self.win() or next(self.plans(width))
        return plan._replace(worth=self.evaluator.worth(plan.state))

    def event_first(self, width: int) -> Iterator[Plan]:
        """Those that begin with a holder's Event."""
        return map(self.plan, self._tree().beam(width, careful=False, event_first=True))

    def events(self, everywhere: bool = False) -> list[Move]:
        """The holders' Airlifts and Government Grants that are worth a look, best first."""
        firsts = dict.fromkeys(found.moves[0] for found in self._tree().events(everywhere))
        return [move for move in firsts if not isinstance(move, Discard)]

    def replayed(self, sequence: tuple[Move, ...]) -> Plan | None:
        """The plan with these moves, if they are legal here too."""
        state = self.start
        try:
            for move in sequence:
                state = apply(
                    state if isinstance(move, Discard) else within_limit(self.evaluator, state), move
                )[0]
        except IllegalMove:
            return None
        state = within_limit(self.evaluator, state)
        return Plan(state, sequence, self.evaluator.worth(state))

    def thorough(self) -> "Thorough":
        from engine.advisor.player.core.thorough import Thorough

        return Thorough(self.evaluator.rater, self.start, self._scope)

    def plan(self, found: "Found") -> Plan:
        state = self._state(found.moves)
        return Plan(state, found.moves, WON if state.ending else found.worth)

    def _tree(self) -> "Tree":
        from engine.advisor.player.core.tree import Tree

        heeds = self.evaluator.talk.claims and not self.evaluator.turn
        return Tree(self.evaluator.rater, self.start, self._scope, self._favor if heeds else None)

    @cached_property
    def _scope(self) -> Any:
        from engine.advisor.player.core.encoding import scope_of

        evaluator, start, talk = self.evaluator, self.start, self.evaluator.talk
        free = [seat for seat in start.seats if seat not in evaluator.refused or seat == start.active]
        movable = bits(
            seat for seat in free if table_talk.allowed(talk, [moves.Drive(seat, 0)], start.active)
        )
        shareable = [self._shareable(seat) if seat in free else 0 for seat in start.seats]
        return scope_of(bits(self.holders), movable, shareable, self._goals())

    def _shareable(self, seat: Seat) -> Bits:
        talk = self.evaluator.talk
        asked = [moves.Give(no.card, seat) for no in talk.noes if no.card is not None]
        allowed = table_talk.allowed(talk, asked, self.start.active)
        return ALL_CITIES & ~bits(move.card for move in asked if move not in allowed)

    def _goals(self) -> Bits:
        """The places with a purpose: the worst cities, and those where a card could change hands."""
        start, rater = self.start, self.evaluator.rater
        anywhere = sum(
            hand for hand, role in zip(start.hands, start.roles, strict=True) if role is RESEARCHER
        )
        offers = sum(race.offers for race in rater.races(start) if race.missing <= 3)
        return bits(rater.threats(start)) | offers & ~anywhere | table_talk.places(self.evaluator.talk, start)

    def _favor(self, sequence: tuple[Move, ...]) -> float:
        return self.evaluator.favor(self._state(sequence))

    def _state(self, sequence: tuple[Move, ...]) -> State:
        if sequence not in self._states:
            self._states[sequence] = apply(self._state(sequence[:-1]), sequence[-1])[0]
        return self._states[sequence]
