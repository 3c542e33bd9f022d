"""A plan as a person plays it: in one go, with the discards that the search took for granted."""

from collections.abc import Iterator, Sequence

from engine.advisor.plan import rehearse
from engine.advisor.player.search import Plan
from engine.moves import Discard, Move
from engine.pieces import HAND_LIMIT
from engine.view import View
from engine.world import ALL_CITIES, Bits, members


def whole_turn(view: View, plan: Plan) -> Plan | None:
    """None if it cannot be played in one go, or would throw an Event away."""
    if view.phase != "actions":
        return None
    found = next(_with_discards(view, (), plan.moves, plan.state.hands[view.active]), None)
    return None if found is None else Plan(plan.state, found, plan.worth)


def _with_discards(
    view: View, done: tuple[Move, ...], rest: Sequence[Move], kept: Bits
) -> Iterator[tuple[Move, ...]]:
    """Each way to go on in which the active seat discards only City cards, and none that are to be `kept`."""
    seat, tried = view.active, rehearse(view, done)
    if tried.failure:
        return
    if tried.after.hand_sizes[seat] > HAND_LIMIT:
        for card in members(tried.after.hands[seat] & ALL_CITIES & ~kept):
            yield from _with_discards(view, (*done, Discard(seat, card)), rest, kept)
    elif rest:
        yield from _with_discards(view, (*done, rest[0]), rest[1:], kept)
    else:
        yield done
