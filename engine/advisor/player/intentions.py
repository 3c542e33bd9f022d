"""The reasons that look ahead are intentions. A later turn goes on with each, or withdraws it aloud."""

from collections.abc import Sequence
from typing import Literal, TypeAlias, assert_never

from engine.advisor.player.travel import routes_with
from engine.advisor.talk import Intention
from engine.advisor.why import Withdrawal
from engine.pieces import ACTIONS, RESEARCHER
from engine.state import State
from engine.view import View
from engine.world import COLOR_OF, COLORS

Fate: TypeAlias = Literal["done", "pursued", "outweighed", "impossible"]


def reviewed(
    old: Sequence[Intention], new: Sequence[Intention], view: View, after: State
) -> tuple[tuple[Withdrawal, ...], tuple[Intention, ...]]:
    """What the View's seat withdraws by bringing this state about, and what it then intends."""
    if after.ending:
        return (), ()
    fates = {each: _fate(each, view, after) for each in old}
    fates |= {each: "pursued" for each in new if not _is_done(each, after, after)}
    dropped = [(each, fate) for each, fate in fates.items() if fate in ("outweighed", "impossible")]
    return (
        tuple(Withdrawal(each, fate == "impossible") for each, fate in dropped),
        tuple(each for each, fate in fates.items() if fate == "pursued"),
    )


def _fate(intention: Intention, view: View, after: State) -> Fate:
    whole_turn = view.phase == "actions" and view.actions_left == ACTIONS and view.active == view.seat
    if intention.aim == "win":
        return "impossible" if view.turns_left - whole_turn < intention.subject else "pursued"
    was, now = own_way(intention, view, view), own_way(intention, view, after)
    if _is_done(intention, view, view) or _is_done(intention, view, after):
        return "done"
    if was is None:
        return "impossible"
    if now is None:
        return "outweighed"
    waiting = intention.aim == "hand over" and now == 0
    return "pursued" if now < was or waiting or (now == was and not whole_turn) else "outweighed"


def own_way(intention: Intention, view: View, state: State | View) -> int | None:
    """How many actions the View's seat is from having done its part. None if no journey leads there."""
    if _is_done(intention, view, state):
        return 0
    routes, subject, pawn = routes_with(state.stations), intention.subject, state.pawns[intention.seat]
    match intention.aim:
        case "hand over":
            giver = next((seat for seat in state.seats if state.hands[seat] >> subject & 1), None)
            if giver is None:
                return None
            if state.roles[giver] is RESEARCHER:
                return routes.free(pawn)[state.pawns[giver]]
            both = [giver, intention.seat]
            return sum(
                routes.free(subject)[state.pawns[s]] for s in ([view.seat] if view.seat in both else both)
            )
        case "reach station":
            return routes.to_station[pawn]
        case "approach":
            return routes.free(subject)[pawn]
        case "win":
            return None
        case _:
            assert_never(intention.aim)


def _is_done(intention: Intention, view: State | View, state: State | View) -> bool:
    subject = intention.subject
    match intention.aim:
        case "hand over":
            return bool(state.hands[intention.seat] >> subject & 1) or state.is_cured(COLOR_OF[subject])
        case "reach station":
            return state.is_cured(subject) or state.has_station(state.pawns[intention.seat])
        case "approach":
            left = [sum(each.count(subject, color) for color in COLORS) for each in (state, view)]
            return left[0] < max(left[1], 2) or state.pawns[intention.seat] == subject
        case "win":
            return False
        case _:
            assert_never(intention.aim)
