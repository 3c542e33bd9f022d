"""A game cut into its turns, and a turn into the choices that are judged."""

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from engine import moves
from engine.facts import Fact, Shared, TurnBegan
from engine.moves import Move
from engine.pieces import Role
from engine.rules import apply
from engine.state import State
from engine.state_edits import shown
from engine.view import View, view, with_hands_shown
from engine.world import Bits, bits


class PlayedTurn(NamedTuple):
    number: int
    states: list[State]
    """The one before each move, and the one after the last."""
    moves: list[Move]
    facts: list[Fact]
    known: Bits
    """With private hands, the teammates' cards that its player knew of when it began."""

    @property
    def role(self) -> Role:
        return self.states[0].roles[self.states[0].active]

    @property
    def first_view(self) -> View:
        return with_hands_shown(self.states[0])

    @property
    def last_view(self) -> View:
        return with_hands_shown(self.states[-1])

    @property
    def acted(self) -> int:
        """How many of its moves come before the draw."""
        return next((n for n, move in enumerate(self.moves) if isinstance(move, moves.Draw)), len(self.moves))


class Choice(NamedTuple):
    """It holds only Views of its player's seat, so no verdict can rest on anything else."""

    before: View
    moves: tuple[Move, ...]
    after: View


def turns_of(
    start: State, played: Iterable[Move], known: Mapping[int, Bits] | None = None
) -> list[PlayedTurn]:
    """`known` is by the turn's number."""
    known = known or {}
    turns = [PlayedTurn(1, [start], [], [], known.get(1, 0))]
    for move in played:
        turn = turns[-1]
        state, facts = apply(turn.states[-1], move)
        turn.states.append(state)
        turn.moves.append(move)
        turn.facts.extend(facts)
        if any(isinstance(fact, TurnBegan) for fact in facts):
            turns.append(PlayedTurn(turn.number + 1, [state], [], [], known.get(turn.number + 1, 0)))
    return turns


def actions_of(turn: PlayedTurn) -> Choice:
    """A Forecast shows new cards, so the choice is the last stretch without one in which its player acted."""
    played = turn.moves[: turn.acted]
    last = max((n for n, move in enumerate(played) if isinstance(move, moves.Action)), default=0)
    first = max((n + 1 for n in range(last) if isinstance(played[n], moves.Arrange)), default=0)
    stop = next((n for n in range(last, len(played)) if isinstance(played[n], moves.Forecast)), len(played))
    return _choice(turn, first, stop)


def discards_of(turn: PlayedTurn) -> Choice | None:
    """Those after the draw that brought the hand down to its limit."""
    places = [n for n in range(turn.acted, len(turn.moves)) if isinstance(turn.moves[n], moves.Discard)]
    if not places or turn.states[places[-1] + 1].phase == "discard":
        return None
    return _choice(turn, places[-1] - (places[-1] - 1 in places), places[-1] + 1)


def windows_of(turn: PlayedTurn) -> Iterator[Choice]:
    """After the draw: each order of a Forecast, and each pass of somebody who held an Event."""
    for n in range(turn.acted + 1, len(turn.moves)):
        state, move = turn.states[n], turn.moves[n]
        if isinstance(move, moves.Arrange):
            yield Choice(view(state, state.forecaster), (move,), view(turn.states[n + 1], state.forecaster))
        elif isinstance(move, moves.Intensify | moves.Epidemic | moves.Infect):
            holders = (view(state, seat) for seat in state.seats if state.events_in(seat, state.hands[seat]))
            yield from (Choice(seen, (), seen) for seen in holders)


def _choice(turn: PlayedTurn, first: int, stop: int) -> Choice:
    before, after, played = turn.states[first], turn.states[stop], tuple(turn.moves[first:stop])
    # A card that changed hands or was played is one that the team had spoken of.
    spoken = bits(fact.card for fact in turn.facts if isinstance(fact, Shared))
    events = after.player_discard & ~bits(move.card for move in played if isinstance(move, moves.Discard))
    known, seat = turn.known | spoken | events, before.active
    return Choice(view(shown(before, known), seat), played, view(shown(after, known), seat))
