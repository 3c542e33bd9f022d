"""The computer player. It sees only a View, and the same question always gets the same answer.

It considers Resilient Population before Intensify, and Forecast and One Quiet Night before the Infect step.
Airlift and Government Grant are also considered between the actions of any computer's turn, whichever
computer holds them, and just before a person's turn. Any Event may take the place of a discard, and
one that could save the game is considered in every window.
"""

from collections.abc import Sequence

from msgspec import Struct

from engine.advisor.player.decisions import choices, must_think, until_overflow, whole_turn
from engine.advisor.player.evaluator import Evaluator
from engine.advisor.player.intentions import reviewed
from engine.advisor.player.reasons import explain, intended, plain_reason
from engine.advisor.player.search import Plan
from engine.advisor.player.skill import EXPERT, Skill
from engine.advisor.player.table_talk import allowed, goes_against
from engine.advisor.talk import SILENCE, Claim, Intention, Talk
from engine.advisor.why import Objection, Reason, Why, Withdrawal
from engine.moves import Arrange, Discard, Give, Move, Take
from engine.pieces import Seat, cards_to_cure
from engine.refusal import IllegalMove
from engine.rules import apply
from engine.state import State
from engine.view import View, as_known
from engine.world import CITIES_OF, COLORS, Color, members

__all__ = ["Advice", "Reason", "advise", "agrees", "objection"]


class Advice(Struct, frozen=True):
    moves: tuple[Move, ...]
    """None at all: end the turn, or pass in a window."""
    reasons: tuple[Reason, ...]
    against: tuple[Claim, ...] = ()
    """The teammates' claims that it disregards."""
    withdrawn: tuple[Withdrawal, ...] = ()
    intentions: tuple[Intention, ...] = ()
    """Those that stand after it, old and new."""

    @property
    def why(self) -> Why:
        return Why(self.reasons, self.against, self.withdrawn)


def advise(
    view: View,
    count: int = 1,
    refused: frozenset[Seat] = frozenset(),
    seed: int = 0,
    skill: Skill = EXPERT,
    *,
    talk: Talk = SILENCE,
    computers: frozenset[Seat] = frozenset(),
    whole_turns: bool = False,
) -> list[Advice]:
    """Up to `count` different choices for the View's seat, best first. It leaves `refused` seats alone.

    A turn may include an Event of a seat in `computers`. It stops at a Forecast, and where a hand goes
    over the limit, but with `whole_turns` it goes on, and has the seat's own discards in their places.
    """
    seat = view.seat
    if seat is None:
        raise ValueError("An onlooker has nothing to decide.")
    if not must_think(view, seat, computers):
        return [Advice((), (plain_reason(view, (), view),), intentions=talk.intentions)]
    state, refused = as_known(view, seed), refused - {seat}
    evaluator = Evaluator(view, skill, talk, computers - refused | {seat}, refused)
    different: dict[object, Advice] = {}
    for line in choices(evaluator, state, seat, computers):
        if len(allowed(talk, line[0].moves, view.active)) < len(line[0].moves):
            continue
        whole = whole_turn(view, line[0]) if whole_turns else None
        first = whole or until_overflow(view, state, line[0])
        if (gist := _gist(state, first)) not in different:
            different[gist] = as_advice(evaluator, state, line, first)
            if len(different) >= count:
                break
    return list(different.values())


def as_advice(evaluator: Evaluator, state: State, line: list[Plan], first: Plan | None = None) -> Advice:
    """The first of these plans, or its part `first`, with all that there is to say about it."""
    view, talk, after = evaluator.view, evaluator.talk, line[0].state
    first = first or until_overflow(view, state, line[0])
    reasons = explain(evaluator, state, [first, *line[1:]] if first.state is after else [first])
    # What only the rest of an interrupted turn goes against is said with that rest.
    against = tuple(
        claim
        for claim in talk.claims
        if not after.ending and goes_against(claim, view, after) and goes_against(claim, view, first.state)
    )
    withdrawn, standing = reviewed(talk.intentions, list(intended(view, reasons, after)), view, after)
    return Advice(first.moves, reasons, against, withdrawn, standing)


def agrees(view: View, moves: Sequence[Move]) -> bool:
    """Whether the seat lets a teammate make these moves."""
    return objection(view, moves) is None


def objection(view: View, moves: Sequence[Move], *, talk: Talk = SILENCE) -> Objection | None:
    """Why the seat would say no: it lacks a card, would lose its cure, or keeps the card for another."""
    seat = view.seat
    if seat is None:
        raise ValueError("An onlooker has nothing to decide.")
    hand = view.hands[seat]
    for move in moves:
        if isinstance(move, Give | Take) and move.other == seat:
            if isinstance(move, Take) and not hand >> move.card & 1:
                return "lacks-card"
            hand ^= 1 << move.card
    before = after = as_known(view)
    for move in moves:
        try:
            after = apply(after, move)[0]
        except IllegalMove:
            # A card unknown to this seat may make the rest legal. If not, the rules refuse it anyway.
            break
    kept = _curable(before, [seat]) <= _curable(after, after.seats) | set(members(after.cured))
    if not kept:
        return "wastes-cure"
    # A cure is worth more than any claim.
    curing = after.cured != before.cured or _curable(after, after.seats) > _curable(before, before.seats)
    keeping = (claim for claim in talk.claims if claim.kind == "keep" and claim.other == seat)
    return "claimed" if not curing and any(goes_against(claim, view, after) for claim in keeping) else None


def _curable(state: State, seats: Sequence[Seat]) -> set[Color]:
    """The colors for which one of these seats holds a whole cure."""
    return {
        color
        for color in COLORS
        for seat in seats
        if (state.hands[seat] & CITIES_OF[color]).bit_count() >= cards_to_cure(state.roles[seat])
    }


def _gist(start: State, plan: Plan) -> object:
    """What a player would say that a plan does. Two routes to the same deeds are one choice."""
    if start.phase != "actions":
        return tuple(_kind(start, move) for move in plan.moves)
    end = plan.state
    shares = frozenset(move for move in plan.moves if isinstance(move, Give | Take))
    deeds = (end.cubes, end.stations, end.cured, shares)
    return end.pawns if deeds == (start.cubes, start.stations, start.cured, frozenset()) else deeds


def _kind(start: State, move: Move) -> object:
    if isinstance(move, Arrange):
        return frozenset(move.order[: start.rate])
    return move if isinstance(move, Discard) else type(move)
