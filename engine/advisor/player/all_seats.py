"""The computer player in every seat of a game."""

from collections.abc import Iterator
from functools import partial

from engine.advisor.player.decisions import choices, must_think, until_overflow
from engine.advisor.player.evaluator import Evaluator
from engine.advisor.player.skill import EXPERT, Skill
from engine.deal import intensified
from engine.facts import TurnBegan
from engine.moves import Move
from engine.pieces import Seat
from engine.rules import apply
from engine.state import State
from engine.turn import automatic_move
from engine.view import as_known, view


def deciders(state: State) -> list[Seat]:
    """The seats that may move now, in the order in which they are asked."""
    if state.forecaster is not None:
        return [state.forecaster]
    if state.phase == "discard":
        return state.over_limit
    seats = [state.active] if state.phase == "actions" and state.actions_left else []
    return seats + [s for s in state.seats if state.events_in(s, state.hands[s]) and s not in seats]


def ranked(state: State, seat: Seat, skill: Skill) -> Iterator[tuple[Move, ...]]:
    """The seat's choices as `advise` has them, without the cost of giving reasons."""
    seen, everyone = view(state, seat), frozenset(state.seats)
    if must_think(seen, seat, everyone):
        known = as_known(seen)
        for line in choices(Evaluator(seen, skill), known, seat, everyone):
            yield until_overflow(seen, known, line[0]).moves


def choice(state: State, skill: Skill = EXPERT) -> tuple[Move, ...]:
    """The moves of the first seat that wants to make any."""
    for seat in deciders(state):
        if moves := next(ranked(state, seat, skill), ()):
            return moves
    return ()


def play_on(state: State, turn: int, key: str) -> tuple[State, int]:
    """The state and the turn's number after one more decision. `key` is the deal's, for its shuffles."""
    shuffle = partial(intensified, key=key, epidemic=state.epidemics)
    for move in choice(state) or [automatic_move(state, shuffle)]:
        state, facts = apply(state, move)
        turn += sum(isinstance(fact, TurnBegan) for fact in facts)
    return state, turn
