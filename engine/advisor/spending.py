"""Whether some moves spend a card that a cure cannot do without."""

from collections.abc import Sequence
from itertools import combinations, pairwise
from typing import NamedTuple

from msgspec.structs import replace

from engine import moves
from engine.advisor.hopeless import Shortage, shortage, uncured
from engine.advisor.plan import Preview, rehearse
from engine.effects import changed
from engine.moves import Move
from engine.pieces import HAND_LIMIT, Card, Seat
from engine.view import View
from engine.world import CITIES_OF, members

_SPENDING = (moves.Discard, moves.DirectFlight, moves.CharterFlight, moves.OperationsFlight, moves.Build)


class LostCure(NamedTuple):
    cards: list[Card]
    """Those that are spent, of the colors in question."""
    shortage: Shortage


def lost_cure(seen: View, sequence: Sequence[Move]) -> LostCure | None:
    """What these moves put out of reach, as far as this View shows. None too if no other choice is better."""
    lost = _lost(seen, sequence)
    seats = {move.seat if isinstance(move, moves.Discard) else None for move in sequence}
    if lost and len(seats) == 1 and (seat := seats.pop()) is not None and _no_safe_discard(seen, seat):
        return None
    return lost


def _no_safe_discard(seen: View, seat: Seat) -> bool:
    ways = combinations(members(seen.hands[seat]), seen.hand_sizes[seat] - HAND_LIMIT)
    return all(_lost(seen, [moves.Discard(seat, card) for card in way]) for way in ways)


def _lost(seen: View, sequence: Sequence[Move]) -> LostCure | None:
    if not any(isinstance(move, _SPENDING) for move in sequence):
        return None
    after = _with_gifts_kept(rehearse(seen, sequence))
    spent = after.player_discard & ~seen.player_discard
    touched = [color for color in uncured(after) if spent & CITIES_OF[color]]
    # Cures that are each within reach may not be so together.
    for goal in [*((color,) for color in touched), uncured(after)] if touched else ():
        if (short := shortage(after, goal)) and not shortage(seen, goal):
            return LostCure(members(spent & sum(CITIES_OF[color] for color in goal)), short)
    return None


def _with_gifts_kept(tried: Preview) -> View:
    """A preview has a teammate discard the eighth card that they are given. They may well choose another."""
    after = tried.after
    for earlier, step in pairwise(tried.steps):
        if (seat := step.waits_for) is not None and isinstance(gift := earlier.moves[-1], moves.Give):
            after = replace(
                after,
                hands=changed(after.hands, seat, after.hands[seat] | 1 << gift.card),
                hand_sizes=changed(after.hand_sizes, seat, after.hand_sizes[seat] + 1),
                player_discard=after.player_discard ^ 1 << gift.card,
            )
    return after
