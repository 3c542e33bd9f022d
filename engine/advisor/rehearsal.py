"""Tries moves on a View, supposing that the hidden cards they need are held."""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from engine import moves
from engine.effects import changed, check_card
from engine.facts import Fact
from engine.moves import Move
from engine.pieces import OPERATIONS_EXPERT, Card, Seat
from engine.rules import apply
from engine.view import View, some_state
from engine.view import view as view_of
from engine.world import Bits


class Step(Struct, frozen=True):
    moves: tuple[Move, ...]
    facts: tuple[Fact, ...]
    if_held: bool
    """It needs a card that the View cannot see in that hand, but that may be there."""
    waits_for: Seat | None = None
    """The teammate who discards before it."""


def maybe_held(view: View, seat: Seat) -> Bits:
    """The cards that may be hidden in a hand."""
    return view.unseen if view.hand_sizes[seat] > view.hands[seat].bit_count() else 0


def try_step(view: View, step: Iterable[Move]) -> tuple[Step, View]:
    """The step and the View after it. Raises IllegalMove unless every one of its moves works."""
    step, facts, if_held = tuple(step), list[Fact](), False
    for move in step:
        seat, cards = _needs(view, move)
        for card in cards:
            check_card(card)
            if seat in view.seats and maybe_held(view, seat) >> card & 1:
                hands = changed(view.hands, seat, view.hands[seat] | 1 << card)
                view, if_held = replace(view, hands=hands, unseen=view.unseen ^ 1 << card), True
        # Every card that the move needs is now settled, so the rest of the imagined deal cannot show.
        state, happened = apply(some_state(view), move)
        view = replace(view_of(state, view.seat, view.also), layers=view.layers, mixed=view.mixed)
        facts += happened
    return Step(step, tuple(facts), if_held), view


def _needs(view: View, move: Move) -> tuple[Seat, tuple[Card, ...]]:
    """Whose cards a move takes, and which."""
    seat = view.active
    match move:
        case moves.DirectFlight():
            return seat, (move.to,)
        case moves.CharterFlight() if move.pawn in view.seats:
            return seat, (view.pawns[move.pawn],)
        case moves.Build() if view.roles[seat] is not OPERATIONS_EXPERT:
            return seat, (view.pawns[seat],)
        case moves.OperationsFlight() | moves.Give():
            return seat, (move.card,)
        case moves.Take():
            return move.other, (move.card,)
        case moves.Cure():
            return seat, move.cards
        case moves.Discard():
            return move.seat, (move.card,)
    if isinstance(move, moves.EventMove):
        return move.seat, (moves.EVENT_CARDS[type(move)],)
    return seat, ()
