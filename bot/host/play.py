"""A player's moves, and the end of their turn."""

from collections.abc import Sequence

from bot.host import computer_plans, consent, requests
from bot.host.change import Change
from bot.host.drafts import check_same_draft
from bot.host.log import Note
from bot.host.moves import STEPS, begin_turn, lapse_consent, make, mover, set_state
from bot.host.player import Until
from bot.host.table import Table
from engine import moves
from engine.advisor.danger import could_avert
from engine.advisor.plan import rehearse
from engine.advisor.spending import LostCure, lost_cure
from engine.deal import tied_for_start
from engine.language import _, ngettext, role_name
from engine.moves import Move
from engine.pieces import ACTIONS, Seat
from engine.refusal import IllegalMove, Refusal
from engine.rules import apply, apply_all
from engine.state_edits import could_cure, started_by
from engine.view import as_known, view
from engine.world import members


class NeedsGoal(Refusal):
    def __init__(self) -> None:
        super().__init__(
            _("This table plays with advice by invitation: state your goal before your first action.")
        )


class Unconfirmed(Refusal):
    """Ending the turn now may be a mistake. The message says why."""


class CostsACure(Refusal):
    """A question: the moves are made once their player `spends_anyway`."""

    def __init__(self, lost: LostCure) -> None:
        super().__init__(_("That spends a card without which the game cannot be won."))
        self.lost = lost


def check_turn(table: Table, seats: Sequence[Seat]) -> None:
    """Refuse unless one of these seats may take an action, or end the turn."""
    state = table.state
    if state.active not in seats:
        raise Refusal(
            _(
                "It is the {role}'s turn. You can play an Event, or `/plan` ahead.",
                role=role_name(state.roles[state.active]),
            )
        )
    if table.this_turn.ended:
        raise Refusal(_("You have ended your turn."))
    if state.phase != "actions":
        apply(state, moves.Draw())  # The engine says what must happen first.


def play(change: Change, request: requests.Play) -> None:
    if all(isinstance(move, moves.EventMove) for move in request.moves):
        change.check_same_step()
    elif request.drafted:
        check_same_draft(change.table, change.asker, request.moves, playing=True)
    else:
        change.check_fresh()
    if change.asker.computer is None:
        warned = request.confirmed and change.asker.decision in (None, change.table.decision)
        propose(change, request.moves, then_end=request.then_end, confirmed=warned)
    else:
        _check_moves(change, request.moves)
        computer_plans.propose(change, change.asker.computer, request.moves, request.why, request.intentions)


def propose(
    change: Change,
    sequence: Sequence[Move],
    agreed: Sequence[Seat] = (),
    *,
    then_end: Until | None = None,
    confirmed: bool = False,
) -> None:
    """Make the moves, or first ask those whose yes they need."""
    table = change.table
    _check_moves(change, sequence)
    if then_end:
        _check_ending(table, change.seats, sequence, confirmed)
    if not change.asker.spends_anyway:
        seat, *others = change.seats
        if lost := lost_cure(view(table.state, seat, others), sequence):
            raise CostsACure(lost)
    if awaited := consent.needed(change, sequence, agreed):
        consent.ask(change, mover(table.state, sequence[0]), awaited, sequence, agreed).then_end = then_end
    else:
        make(change, sequence, change.asker.user, agreed=agreed)
        table.this_turn.ends = then_end or table.this_turn.ends


def _check_moves(change: Change, sequence: Sequence[Move]) -> None:
    table, seats = change.table, change.own_seats()
    if not sequence or any(isinstance(move, STEPS) for move in sequence):
        raise Refusal(_("That is not a move that a player makes."))
    if any(isinstance(move, moves.Forecast) for move in sequence[:-1]):
        raise Refusal(_("A Forecast must be the last step: its cards are ordered once you have seen them."))
    for move in sequence:
        if isinstance(move, moves.Action):
            check_turn(table, seats)
            if table.needs_goal and table.state.actions_left == ACTIONS:
                raise NeedsGoal
        elif mover(table.state, move) not in seats and not _is_borrowed(change, move):
            raise Refusal(_("That choice belongs to another player."))
    _check_legal(table, sequence, seats)


def _is_borrowed(change: Change, move: Move) -> bool:
    """A computer's turn may include another computer's Event, which that one would play for it."""
    table = change.table
    lent = isinstance(move, moves.EventMove) and move.seat in table.computers
    return lent and change.asker.computer == table.state.active


def _check_legal(table: Table, sequence: Sequence[Move], seats: Sequence[Seat]) -> None:
    may_pause = any(isinstance(move, moves.Give) for move in sequence[:-1])
    if may_pause or any(consent.is_blind_take(table, move, seats) for move in sequence):
        # Judged by the View alone, so that a refusal says nothing about the other hand.
        if failure := rehearse(view(table.state, table.state.active, seats), sequence).failure:
            raise IllegalMove(failure)
        return
    apply_all(table.state, sequence)


def end_warnings(table: Table, seats: Sequence[Seat], after: Sequence[Move] = ()) -> list[str]:
    """For ending the turn after these moves. From a View, so that they give no teammate's card away."""
    seen = rehearse(view(table.state, table.state.active, seats), after).after
    if seen.ending:
        return []
    warnings = []
    if could_cure(as_known(seen)):
        if seen.actions_left:
            warnings.append(_("You hold a cure and stand at a research station."))
        elif after:
            warnings.append(_("You hold a cure and stand at a research station, but have no action left."))
        else:
            warnings.append(
                _(
                    "You hold a cure and stand at a research station, but have no action left; Undo may free "
                    "one."
                )
            )
    if seen.actions_left:
        warnings.append(
            ngettext(
                "Unused actions are lost, and you have {n} left.",
                "Unused actions are lost, and you have {n} left.",
                seen.actions_left,
            )
        )
    if seen.deck_size < 2:
        warnings.append(_("The Player deck cannot supply two cards: ending this turn loses the game."))
    elif any(could_avert(seen, event) for seat in seats for event in members(seen.events(seat))):
        warnings.append(
            _("An Epidemic in this draw could lose the game, and an Event of yours might prevent it.")
        )
    return warnings


def _check_ending(table: Table, seats: Sequence[Seat], after: Sequence[Move], confirmed: bool) -> None:
    if not (table.may_end_early and table.state.active in seats):
        check_turn(table, seats)
    if not confirmed and (warnings := end_warnings(table, seats, after)):
        raise Unconfirmed("\n".join([_("After those steps:"), *warnings] if after else warnings))


def end_turn(change: Change, request: requests.EndTurn) -> None:
    table, seats = change.table, change.own_seats()
    change.check_fresh()
    _check_ending(table, seats, (), request.confirmed)
    if change.asker.computer is None:
        table.this_turn.ends = request.until
    else:
        computer_plans.propose(change, change.asker.computer, (), request.why, request.intentions)


def end_after(change: Change, request: requests.EndAfter) -> None:
    table, seats = change.table, change.own_seats()
    asked = consent.pending(table, request.number)
    if asked.asker not in seats or not asked.moves:
        raise Refusal(_("Only your own request for a move can end your turn."))
    if asked.then_end:
        raise Refusal(_("Their yes already ends your turn."))
    _check_ending(table, seats, asked.moves, request.confirmed)
    asked.then_end = "window"


def rival_starter(table: Table, seat: Seat | None = None) -> Seat | None:
    """Who may be handed the start, as far as `seat` can see."""
    assert table.start
    state = table.state
    untouched = table.turn == 1 and state.actions_left == ACTIONS and state.hands == table.start.hands
    return tied_for_start(table.view(seat).hands, state.active) if untouched and not table.scenario else None


def yield_start(change: Change, _request: requests.YieldStart) -> None:
    table = change.table
    change.check_fresh()
    check_turn(table, change.own_seats())
    first, rival = table.state.active, rival_starter(table)
    if rival is None:
        raise Refusal(_("The start changes hands only between Chicago and Lima, before the first move."))
    assert table.start
    lapse_consent(change)
    table.start = started_by(table.start, rival)
    set_state(table, started_by(table.state, rival))
    begin_turn(table, rival)
    change.note(Note("start-yielded", first, rival), change.asker.user)
