"""What people at a table do to a game besides making moves. None of it is in a record's list of moves."""

from msgspec.structs import replace

from engine.legal import legal_actions
from engine.moves import Cure
from engine.pieces import Seat
from engine.state import State
from engine.world import Bits


def shown(state: State, cards: Bits) -> State:
    """Their holders have shown these cards to the table."""
    return replace(state, told=state.told | cards)


def without_actions(state: State) -> State:
    """The active player has given up the actions that were left."""
    return replace(state, actions_left=0)


def started_by(state: State, seat: Seat) -> State:
    return replace(state, active=seat)


def taken_back(now: State, earlier: State) -> State:
    """The earlier state, in which the cards that have been seen since stay known."""
    return replace(earlier, told=now.told | (sum(earlier.hands) & now.player_discard))


def could_cure(state: State) -> bool:
    """Whether the active player could discover a cure where they stand, given an action."""
    return any(isinstance(move, Cure) for move in legal_actions(replace(state, actions_left=1)))
