"""The computer player in every seat of a game."""

from engine.advisor.player import advise
from engine.advisor.player.skill import EXPERT, Skill
from engine.deal import intensified
from engine.facts import TurnBegan
from engine.legal import legal_moves
from engine.moves import Draw, Intensify, Move
from engine.pieces import Seat
from engine.rules import apply
from engine.state import State
from engine.view import view


def deciders(state: State) -> list[Seat]:
    """The seats that may move now, in the order in which they are asked."""
    if state.forecaster is not None:
        return [state.forecaster]
    if state.phase == "discard":
        return state.over_limit
    seats = [state.active] if state.phase == "actions" and state.actions_left else []
    return seats + [s for s in state.seats if state.events_in(s, state.hands[s]) and s not in seats]


def choice(state: State, skill: Skill = EXPERT) -> tuple[Move, ...]:
    """The moves of the first seat that wants to make any."""
    for seat in deciders(state):
        if moves := advise(view(state, seat), skill=skill)[0].moves:
            return moves
    return ()


def play_on(state: State, turn: int, key: str) -> tuple[State, int]:
    """The state and the turn's number after one more decision. `key` is the deal's, for its shuffles."""
    for move in choice(state) or [_next_step(state, key)]:
        state, facts = apply(state, move)
        turn += sum(isinstance(fact, TurnBegan) for fact in facts)
    return state, turn


def _next_step(state: State, key: str) -> Move:
    if state.phase == "intensify":
        return Intensify(intensified(state.infection_discard, key, state.epidemics))
    return Draw() if state.phase == "actions" else legal_moves(state)[0]
