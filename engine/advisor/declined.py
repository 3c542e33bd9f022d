"""How long a computer remembers a no, and what it rules out."""

from collections.abc import Iterable

from engine.advisor.talk import No
from engine.moves import Give, Move, Take
from engine.pieces import Card, Seat
from engine.view import View
from engine.world import CITIES_OF, COLOR_OF


def _circumstances(seen: View, seat: Seat, card: Card | None, asker: Seat) -> tuple[int, ...]:
    """What could change a person's mind: a cure, the last round, and the cards or the danger concerned."""
    game = seen.cured, int(seen.turns_left <= len(seen.roles))
    if card is None:
        return *game, seen.epidemics, seen.outbreaks
    holder = next((each for each in seen.seats if seen.hands[each] >> card & 1), -1)
    taker = asker if holder == seat else seat
    return *game, holder, (seen.hands[taker] & CITIES_OF[COLOR_OF[card]]).bit_count()


def _asked(move: Move, seat: Seat) -> list[Card | None]:
    """The card that a move shares with this seat, or None for its pawn, or neither."""
    if isinstance(move, Give | Take):
        return [move.card] * (move.other == seat)
    return [None] * (getattr(move, "pawn", None) == seat)


def refusal(seen: View, seat: Seat, asker: Seat, moves: Iterable[Move]) -> list[No]:
    """All that a seat says no to by refusing these moves. `seen` is an onlooker's View."""
    asked = dict.fromkeys(card for move in moves for card in _asked(move, seat))
    return [No(seat, card, asker, _circumstances(seen, seat, card, asker)) for card in asked]


def still_holds(no: No, seen: View) -> bool:
    return no.circumstances == _circumstances(seen, no.seat, no.card, no.asker)


def rules_out(no: No, move: Move, mover: Seat) -> bool:
    """A refused card is not asked for on its refuser's own turn either."""
    if mover == no.seat:
        return no.card is not None and no.card in _asked(move, no.asker)
    return no.card in _asked(move, no.seat)
