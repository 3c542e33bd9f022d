"""A computer's moves: made at once, or shown first, to wait for a tap or a better suggestion."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.host import consent, requests
from bot.host.change import Change
from bot.host.computer_talk import decline
from bot.host.log import Note
from bot.host.moves import make
from bot.host.table import Table
from bot.host.turn import ShownPlan, Suggestion
from engine import moves
from engine.advisor.plan import rehearse
from engine.advisor.talk import Intention
from engine.advisor.why import StoredWhy, Why
from engine.language import _
from engine.moves import Move
from engine.pieces import ACTIONS, Seat
from engine.refusal import Refusal
from engine.state_edits import shown


def propose(
    change: Change, seat: Seat, sequence: Sequence[Move], why: Why | None, intentions: tuple[Intention, ...]
) -> None:
    """For moves that are known to be legal. Without any, the turn ends."""
    table, state = change.table, change.table.state
    on_turn = seat == state.active and state.phase == "actions" and not table.this_turn.ended
    if not (table.shows_plans and on_turn and (sequence or state.actions_left == ACTIONS)):
        _carry_out(change, seat, sequence, why, intentions)
        return
    old = table.this_window.plan
    if old and old.moves == list(sequence):  # Its buttons stay good.
        old.why, old.intentions, old.outdated = why, intentions, False
        return
    table.serial += 1
    people = [each for each in consent.needed(change, sequence, ()) if table.players[each].acting]
    table.this_window.plan = ShownPlan(
        table.serial, list(sequence), why, intentions, people, suggestion=old.suggestion if old else None
    )


def _carry_out(
    change: Change,
    seat: Seat,
    sequence: Sequence[Move],
    why: StoredWhy,
    intentions: tuple[Intention, ...],
    agreed: Sequence[Seat] = (),
) -> None:
    table = change.table
    table.this_window.plan = None
    if awaited := consent.to_ask(table, change.surroundings.preferences, [seat], sequence, agreed):
        request = consent.ask(change, seat, awaited, sequence, agreed)
        request.user, request.why, request.intentions = None, why, intentions
        return
    table.players[seat].intentions = intentions
    if sequence:
        make(change, sequence, why=why, agreed=agreed)
        return
    table.this_turn.ends = "window"
    if why:
        change.note(Note("why", seat, why=why))


def answer(change: Change, request: requests.AnswerPlan) -> None:
    """Whoever lets a plan go ahead has agreed to their own part in it."""
    table, seats = change.table, change.own_seats()
    plan, active = table.this_window.plan, table.state.active
    if plan is None or plan.number != request.number:
        raise Refusal(_("That plan has already been played or changed. Nothing more was done."))
    if request.yes:
        _carry_out(change, active, plan.moves, plan.why, plan.intentions, seats)
    elif concerned := [seat for seat in seats if seat in plan.concerns]:
        table.this_window.plan = None
        decline(change, concerned, active, plan.moves)
    else:
        raise Refusal(_("That plan asks nothing of your pawn or your cards. **Suggest…** offers another."))


def hear(change: Change, seat: Seat, sequence: Sequence[Move]) -> None:
    """A person suggests these moves, which work as far as they can see."""
    table, plan = change.table, change.table.this_window.plan
    if plan is None:
        raise Refusal(
            _(
                "A computer hears suggestions only while its plan waits for a tap. `/pandemic configure "
                "computers: show-plan` has them wait."
            )
        )
    if plan.suggestion:
        raise Refusal(_("The computer is still weighing a suggestion. Try again in a moment."))
    weighable = moves.Action | moves.Discard | moves.Airlift | moves.GovernmentGrant
    if not all(isinstance(move, weighable) for move in sequence):
        raise Refusal(
            _("Suggest actions, Airlift or Government Grant. It weighs other Events in the windows.")
        )
    table.current = shown(table.state, consent.cards_shown(table, change.seats, sequence))
    result = rehearse(table.view(), sequence)
    if result.failure or any(step.if_held for step in result.steps):
        raise Refusal(result.failure or _("The computer counts on no card that it has not been shown."))
    table.serial += 1
    plan.suggestion = Suggestion(table.serial, seat, list(sequence))


def weighed(change: Change, request: requests.Weighed) -> None:
    table, plan = change.table, change.table.this_window.plan
    if plan is None or (suggestion := plan.suggestion) is None or suggestion.number != request.number:
        raise Refusal(_("That suggestion is no longer on the table."))
    plan.suggestion, change.repost, active = None, True, table.state.active
    if not request.taken:
        change.note(Note("declined", active, suggestion.seat, why=request.why))
        return
    why = replace(request.why, suggested_by=suggestion.seat)
    _carry_out(
        change, active, suggestion.moves, why, request.intentions, consent.given_with(table, suggestion)
    )


def lapse(table: Table) -> None:
    """A plan waits only as long as a computer is up, and the table wants it to."""
    unfinished = table.status in ("playing", "shelved")
    if not (unfinished and table.shows_plans and table.players[table.state.active].computer):
        table.this_window.plan = None
