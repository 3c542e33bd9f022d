"""A player's moves, and the end of their turn."""

from collections.abc import Sequence

from bot.host import consent, requests, windows
from bot.host.change import Change, Note
from bot.host.moves import STEPS, begin_turn, lapse_consent, make, mover, set_state
from bot.host.table import Table
from engine import moves
from engine.advisor.plan import rehearse
from engine.deal import tied_for_start
from engine.manners import could_cure, started_by, without_actions
from engine.moves import Move
from engine.pieces import ACTIONS, Seat
from engine.refusal import IllegalMove, Refusal
from engine.rules import apply


class NeedsGoal(Refusal):
    def __init__(self) -> None:
        super().__init__(
            "This table plays with advice by invitation: state your goal before your first action."
        )


class Unconfirmed(Refusal):
    """Ending the turn now may be a mistake. The message says why."""


def check_turn(table: Table, seats: Sequence[Seat]) -> None:
    """Refuse unless one of these seats may take an action, or end the turn."""
    state = table.state
    if state.active not in seats:
        raise Refusal(
            f"It is the {state.roles[state.active]}'s turn. You can play an Event, or `/plan` ahead."
        )
    if table.this_turn.ended:
        raise Refusal("You have ended your turn.")
    if state.phase != "actions":
        apply(state, moves.Draw())  # The engine says what must happen first.


def play(change: Change, request: requests.Play) -> None:
    if all(isinstance(move, moves.EventMove) for move in request.moves):
        change.check_same_step()
    else:
        change.check_fresh()
    propose(change, request.moves, why=request.why)


def propose(change: Change, sequence: Sequence[Move], agreed: Sequence[Seat] = (), why: str = "") -> None:
    """Make the moves, or first ask those whose yes they need."""
    table, seats = change.table, change.own_seats()
    if not sequence or any(isinstance(move, STEPS) for move in sequence):
        raise Refusal("That is not a move that a player makes.")
    if any(isinstance(move, moves.Forecast) for move in sequence[:-1]):
        raise Refusal("A Forecast must be the last step: its cards are ordered once you have seen them.")
    for move in sequence:
        if isinstance(move, moves.Action):
            check_turn(table, seats)
            if table.needs_goal and table.state.actions_left == ACTIONS:
                raise NeedsGoal
        elif mover(table.state, move) not in seats:
            raise Refusal("That choice belongs to another player.")
    _check_legal(table, sequence, seats)
    if awaited := consent.needed(change, sequence, agreed):
        consent.ask(change, mover(table.state, sequence[0]), awaited, sequence, why)
    else:
        make(change, sequence, change.asker.user, why)


def _check_legal(table: Table, sequence: Sequence[Move], seats: Sequence[Seat]) -> None:
    if any(consent.is_blind_take(table, move, seats) for move in sequence):
        # Judged by the View alone, so that a refusal says nothing about the other hand.
        if failure := rehearse(table.view(table.state.active), sequence).failure:
            raise IllegalMove(failure)
        return
    state = table.state
    for move in sequence:
        state, _ = apply(state, move)


def end_warnings(table: Table, seats: Sequence[Seat]) -> list[str]:
    state = table.state
    warnings = []
    if could_cure(state):
        later = "" if state.actions_left else ", but have no action left; Undo may free one"
        warnings.append(f"You hold a cure and stand at a research station{later}.")
    if state.actions_left:
        warnings.append(f"Unused actions are lost, and you have {state.actions_left} left.")
    if len(state.player_deck) < 2:
        warnings.append("The Player deck cannot supply two cards: ending this turn loses the game.")
    elif any(windows.could_save_the_game(table, seat) for seat in seats):
        warnings.append(
            "An Epidemic in this draw could lose the game, and an Event of yours might prevent it."
        )
    return warnings


def end_turn(change: Change, request: requests.EndTurn) -> None:
    table, seats = change.table, change.own_seats()
    change.check_fresh()
    check_turn(table, seats)
    if not request.confirmed and (warnings := end_warnings(table, seats)):
        raise Unconfirmed("\n".join(warnings))
    lapse_consent(change)
    set_state(table, without_actions(table.state))
    table.this_turn.ended = True
    table.this_turn.checkpoints.clear()
    table.this_turn.suggestions.clear()
    windows.record_pass(change, request.until)


def rival_starter(table: Table, seat: Seat | None = None) -> Seat | None:
    """Who may be handed the start, as far as `seat` can see."""
    assert table.start
    state = table.state
    untouched = table.turn == 1 and state.actions_left == ACTIONS and state.hands == table.start.hands
    return tied_for_start(table.view(seat).hands, state.active) if untouched else None


def yield_start(change: Change, _: requests.YieldStart) -> None:
    table = change.table
    change.check_fresh()
    check_turn(table, change.own_seats())
    first, rival = table.state.active, rival_starter(table)
    if rival is None:
        raise Refusal("The start changes hands only between Chicago and Lima, before the first move.")
    assert table.start
    lapse_consent(change)
    table.start = started_by(table.start, rival)
    set_state(table, started_by(table.state, rival))
    begin_turn(table, rival)
    change.note(Note("start-yielded", first, rival), change.asker.user)
