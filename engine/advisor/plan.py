"""Previews a turn without playing it: what each step would do, and the first that would fail."""

from collections.abc import Iterable, Sequence

from msgspec import Struct
from msgspec.structs import replace

from engine.advisor.plan_moves import readings
from engine.advisor.rehearsal import Step, try_step
from engine.language import _, listed, role_name
from engine.moves import Action, Arrange, Discard, Draw, Epidemic, Give, Infect, Intensify, Move, Take
from engine.parsing.plan_grammar import Intent, UnknownPlayer, read
from engine.pieces import ACTIONS, HAND_LIMIT, Card, Seat, cards_to_cure
from engine.refusal import Refusal
from engine.rules import discard_comes_between
from engine.view import View
from engine.world import CITIES

__all__ = ["PLAN_LIMIT", "Preview", "Step", "coming_turn", "going_on", "preview", "rehearse"]

PLAN_LIMIT = 300
"""In characters."""
_WITH_A_FULL_HAND = ("discard", "airlift", "grant", "quiet", "resilient")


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
        raise Refusal(
            _(
                "A plan can have up to {limit} characters, and that one has {length}.",
                limit=PLAN_LIMIT,
                length=len(text),
            )
        )
    me = view.active if view.seat is None else view.seat
    intents = read(text, view.roles[me], cards_to_cure(view.roles[view.active]))
    if not intents:
        example = "Chicago, treat, fly to Paris, build"
        raise Refusal(_("List the steps of the plan, as in “{example}”.", example=example))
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
            return _failed(steps, view, _("What happens now depends on cards that are still hidden."))
        if isinstance(move, Draw | Epidemic | Intensify | Infect | Arrange):
            steps.append(Step((move,), (), if_held=False))
            continue
        full, ahead = (None, view) if isinstance(move, Discard) else going_on(steps, view)
        if steps and ahead.phase == "discard" and isinstance(move, Action):
            return _overfull(steps, view)
        try:
            step, view = _tried(steps, full, ahead, [move])
        except Refusal as refusal:
            return _failed(steps, view, refusal)
        steps.append(step)
    return Preview(steps, view, None)


def going_on(steps: Sequence[Step], after: View) -> tuple[Seat | None, View]:
    """The teammate whose hand these steps have filled, if any, and the View for the next step.

    In it they have discarded some City card. It cannot matter which, since no later step may share with them.
    """
    last = steps[-1].moves[-1] if steps else None
    if not isinstance(last, Give) or after.hand_sizes[last.other] <= HAND_LIMIT:
        return None, after
    return last.other, try_step(after, [Discard(last.other, last.card)])[1]


def _tried(steps: list[Step], full: Seat | None, view: View, moves: Sequence[Move]) -> tuple[Step, View]:
    for move in moves:
        if isinstance(move, Give | Take) and move.other in (full, *(step.waits_for for step in steps)):
            raise Refusal(discard_comes_between(view, move.other, sharing=True))
    step, after = try_step(view, moves)
    return replace(step, waits_for=full), after


def coming_turn(view: View, seat: Seat | None = None) -> View:
    """Today's board, as if this seat's turn were beginning. By default it is the viewer's."""
    seat = view.seat if seat is None else seat
    if seat is None:
        raise Refusal(_("Only a player has a turn to plan."))
    if view.ending:
        return view
    return replace(
        view,
        active=seat,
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
    full, ahead = going_on(steps, view)
    if steps and ahead.phase == "discard" and verb not in (*_WITH_A_FULL_HAND, None):
        return _overfull(steps, view)
    if isinstance(intent, Refusal):
        return _failed(steps, view, intent)
    try:
        options = readings(ahead, intent, [other for other in later if isinstance(other, Intent)])
        tried = [_tried(steps, full, ahead, option) for option in options]
    except Refusal as refusal:
        return _failed(steps, view, refusal)
    outcomes = [_follow([*steps, step], after, later) for step, after in tried]
    return max(outcomes, key=lambda outcome: len(outcome.steps))


def _overfull(steps: list[Step], view: View) -> Preview:
    full = next(seat for seat in view.seats if view.hand_sizes[seat] > HAND_LIMIT)
    return _failed(steps, view, discard_comes_between(view, full, sharing=False))


def _failed(steps: list[Step], view: View, reason: Refusal | str) -> Preview:
    if isinstance(reason, UnknownPlayer):
        reason = _(
            "I know no such player. Mention them, or name a role in this game: {roles}.",
            roles=listed(map(role_name, view.roles), "or"),
        )
    return Preview(steps, view, _("Step {number}: {reason}", number=len(steps) + 1, reason=reason))
