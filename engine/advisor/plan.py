"""Previews a turn without playing it: what each step would do, and the first that would fail."""

from collections.abc import Iterable, Sequence

from msgspec import Struct
from msgspec.structs import replace

from engine.advisor.plan_grammar import Intent, read
from engine.advisor.plan_moves import readings
from engine.advisor.rehearsal import Step, try_step
from engine.moves import Action, Arrange, Draw, Epidemic, Give, Infect, Intensify, Move, Take
from engine.pieces import ACTIONS, HAND_LIMIT, Card, cards_to_cure
from engine.refusal import Refusal
from engine.rules import discard_comes_between
from engine.view import View
from engine.world import CITIES

__all__ = ["PLAN_LIMIT", "Preview", "Step", "coming_turn", "preview", "rehearse"]

PLAN_LIMIT = 300
"""In characters."""


class Preview(Struct, frozen=True):
    steps: list[Step]
    """Those that work. A step works whole or not at all."""
    after: View
    """The board after them."""
    failure: str | None
    """The first step that fails, by number, and why. It never repeats what was typed."""
    spared: tuple[Card, ...] = ()
    """The cards that its cures were told to keep."""

    @property
    def moves(self) -> tuple[Move, ...]:
        return tuple(move for step in self.steps for move in step.moves)


def preview(view: View, text: str) -> Preview:
    """Plan the active player's remaining actions. Raises Refusal if the text is too long or has no step."""
    if len(text) > PLAN_LIMIT:
        raise Refusal(f"A plan can have up to {PLAN_LIMIT} characters, and that one has {len(text)}.")
    me = view.active if view.seat is None else view.seat
    intents = read(text, view.roles[me], cards_to_cure(view.roles[view.active]))
    if not intents:
        raise Refusal("List the steps of the plan, as in “Chicago, treat, fly to Paris, build”.")
    spared = (card for intent in intents if isinstance(intent, Intent) for card in intent.keeping)
    return replace(
        _follow([], view, intents), spared=tuple(card for card in spared if card in CITIES)[:HAND_LIMIT]
    )


def rehearse(view: View, moves: Iterable[Move]) -> Preview:
    """Preview known moves, one step each.

    A move that turns or orders hidden cards is not tried: it has no facts, and must come last.
    """
    steps: list[Step] = []
    for move in moves:
        if steps and not steps[-1].facts:
            return _failed(steps, view, "What happens now depends on cards that are still hidden.")
        if isinstance(move, Draw | Epidemic | Intensify | Infect | Arrange):
            steps.append(Step((move,), (), if_held=False))
            continue
        if steps and view.phase == "discard" and isinstance(move, Action):
            return _overfull(steps, view, isinstance(move, Give | Take))
        try:
            step, view = try_step(view, [move])
        except Refusal as refusal:
            return _failed(steps, view, refusal)
        steps.append(step)
    return Preview(steps, view, None)


def coming_turn(view: View) -> View:
    """Today's board, as if the viewer's turn were beginning."""
    if view.seat is None:
        raise Refusal("Only a player has a turn to plan.")
    if view.ending:
        return view
    return replace(
        view,
        active=view.seat,
        step="actions",
        phase="actions",
        actions_left=ACTIONS,
        operations_flown=False,
        infected=0,
        forecaster=None,
    )


def _follow(steps: list[Step], view: View, intents: Sequence[Intent | Refusal]) -> Preview:
    """Where a step has several readings, take the first that lets the plan go furthest."""
    if not intents:
        return Preview(steps, view, None)
    intent, *later = intents
    verb = intent.verb if isinstance(intent, Intent) else None
    own_discard = verb in ("discard", None) and view.hand_sizes[view.active] > HAND_LIMIT
    if steps and view.phase == "discard" and not own_discard:
        return _overfull(steps, view, verb in ("give", "take", "share"))
    if isinstance(intent, Refusal):
        return _failed(steps, view, intent)
    try:
        options = readings(view, intent, [other for other in later if isinstance(other, Intent)])
        tried = [try_step(view, option) for option in options]
    except Refusal as refusal:
        return _failed(steps, view, refusal)
    outcomes = [_follow([*steps, step], after, later) for step, after in tried]
    return max(outcomes, key=lambda outcome: len(outcome.steps))


def _overfull(steps: list[Step], view: View, sharing: bool) -> Preview:
    full = next(seat for seat in view.seats if view.hand_sizes[seat] > HAND_LIMIT)
    return _failed(steps, view, discard_comes_between(view, full, sharing))


def _failed(steps: list[Step], view: View, reason: Refusal | str) -> Preview:
    return Preview(steps, view, f"Step {len(steps) + 1}: {reason}")
