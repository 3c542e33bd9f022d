"""A game as an onlooker saw it, a frame for each turn."""

from collections.abc import Iterable, Sequence
from typing import TypeAlias

from engine.facts import Ended, Fact, TurnBegan
from engine.moves import Move
from engine.rules import apply
from engine.state import State
from engine.view import View, view, visible

Frame: TypeAlias = tuple[View, Sequence[Fact]]


def frames_of(state: State, moves: Iterable[Move]) -> list[Frame]:
    """The opening, and the position after every turn."""
    frames: list[Frame] = [(view(state, None), [])]
    turn: list[Fact] = []
    for move in moves:
        state, facts = apply(state, move)
        turn += facts
        if any(isinstance(fact, TurnBegan | Ended) for fact in facts):
            seen = view(state, None)
            frames.append((seen, visible(turn, seen)))
            turn = []
    return frames
