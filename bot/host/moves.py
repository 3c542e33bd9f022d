"""Making a move on the table: the engine's part, and the table's own bookkeeping around it."""

from collections.abc import Sequence
from typing import Literal

from bot.host.awaited import undecided
from bot.host.change import Change
from bot.host.computer_talk import hold_to_promises
from bot.host.log import Entry, Note
from bot.host.player import Until, User
from bot.host.table import Table
from bot.host.turn import Checkpoint, Consent, Footing, Turn, Window
from engine import facts, moves
from engine.advisor.why import StoredWhy
from engine.moves import Move
from engine.pieces import ACTIONS, Seat
from engine.rules import apply
from engine.state import Position, State
from engine.state_edits import without_actions
from engine.view import view
from engine.world import Bits, members

STEPS = (moves.Draw, moves.Intensify, moves.Epidemic, moves.Infect)
"""The moves that the host makes itself, when a window closes."""
MOST_FOOTINGS = 16


def mover(position: Position, move: Move) -> Seat:
    """The seat whose choice this move is."""
    if isinstance(move, moves.EventMove | moves.Discard):
        return move.seat
    if isinstance(move, moves.Arrange) and position.forecaster is not None:
        return position.forecaster
    return position.active


def make(
    change: Change,
    sequence: Sequence[Move],
    user: User | None = None,
    why: StoredWhy = None,
    agreed: Sequence[Seat] = (),
) -> None:
    """Make these moves as one step that can be undone, as far back as the last one that reveals something.

    Those that follow a teammate's eighth card are kept for when they have discarded, with who has `agreed`.
    """
    table = change.table
    settle_questions(change)
    for number, move in enumerate(sequence):
        before = table.state
        if not isinstance(move, moves.Discard):
            drop_the_rest(change)
            if number and isinstance(sequence[number - 1], moves.Give) and before.phase == "discard":
                table.this_turn.rest, table.this_turn.rest_agreed = list(sequence[number:]), list(agreed)
                break
        if isinstance(move, moves.Action):
            table.this_turn.returned = []
        if not number or not table.this_turn.checkpoints:
            table.this_turn.checkpoints.append(Checkpoint(before, table.entries, mover(before, move)))
        state, happened = apply(before, move)
        deputy = user is not None and table.players[mover(before, move)].user != user
        change.log(Entry(table.turn, user, deputy, move, happened, known=_known(table)))
        _remember(table, happened, state)
        set_state(table, state)
        if isinstance(move, STEPS):
            table.step_began = table.decision
        if _reveals(before, move):
            table.this_turn.checkpoints.clear()
        for fact in happened:
            _follow(table, fact)
    if why and not isinstance(move, moves.Arrange):  # Its reason was given with the Forecast.
        acted = any(isinstance(each, moves.Action) for each in sequence)
        change.note(Note("why", before.active if acted else mover(before, move), why=why))


def drop_the_rest(change: Change) -> None:
    """More has changed than the discard that the plan was waiting for, so its player decides again."""
    turn = change.table.this_turn
    if turn.rest:
        turn.returned, turn.rest, turn.ends = turn.rest, [], None
        change.note(Note("plan-dropped", change.table.state.active))


def _known(table: Table) -> Bits:
    """A record does not say who had shown what, and a review needs that."""
    state = table.state
    if state.open_hands or state.actions_left < ACTIONS:
        return table.this_turn.known
    own = table.seats_of(table.players[state.active].acting)
    return sum(view(state, state.active, own).hands) & ~state.hands[state.active]


def _remember(table: Table, happened: list[facts.Fact], after: State) -> None:
    """What an undo has to name, and to give back."""
    checkpoint = table.this_turn.checkpoints[-1]
    checkpoint.facts += happened
    for seat, player in enumerate(table.players):
        kept = members(after.hands[seat] | after.events_in(seat, 0))
        checkpoint.orders |= {card: at for card, at in player.orders.items() if card not in kept}
        checkpoint.offers |= {card: taker for card, taker in player.offers.items() if card not in kept}


def close_turn(change: Change, seat: Seat, until: Until) -> None:
    """The active player is done. That is also their pass before the draw, and for as long as `until` says."""
    table, player = change.table, change.table.players[seat]
    lapse_consent(change)
    turn = table.this_turn
    turn.known = _known(table)
    hold_to_promises(table)
    set_state(table, without_actions(table.state))
    turn.ended, turn.ends, turn.checkpoints, turn.suggestions = True, None, [], []
    turn.footings, turn.returned, player.prepared = {}, [], None
    own = change.seats if seat in change.seats else table.seats_of(player.acting)
    give_pass(table, own or [seat], until)


def give_pass(table: Table, seats: Sequence[Seat], until: Until) -> None:
    """These seats pass in this window, if one is open, and for as long as `until` says."""
    asked = undecided(table)
    for seat in seats:
        player = table.players[seat]
        if until != "window":
            player.standing_pass = until
        if seat in asked:
            table.this_window.passed.append(seat)
            player.saw_the_stakes = True


def settle_questions(change: Change) -> None:
    """The position is about to change, which ends whatever was being asked about it."""
    lapse_consent(change)
    for remark in sorted(change.table.this_window.unlogged):
        change.note(Note(remark))
    change.table.this_window.unlogged = []


def lapse_consent(change: Change, remark: Literal["lapsed", "withdrawn"] = "lapsed") -> None:
    if consent := change.table.consent:
        change.table.consent = None
        hand_back(change.table, consent)
        change.note(Note(remark, consent.asker))


def hand_back(table: Table, consent: Consent) -> None:
    """A request for steps of this turn has come to nothing. Their author may change them."""
    if consent.moves and consent.asker == table.state.active and not table.this_turn.ended:
        table.this_turn.returned = consent.moves


def _reveals(state: State, move: Move) -> bool:
    shared_in_private = isinstance(move, moves.Give | moves.Take) and not state.open_hands
    return shared_in_private or isinstance(move, (*STEPS, moves.Forecast))


def set_state(table: Table, state: State) -> None:
    """A new position is a new decision, and every holder is asked afresh."""
    before, table.current = table.state, state
    if not (turn := table.this_turn).ended:
        turn.footings[table.decision] = Footing(before.pawns, before.actions_left)
        turn.footings = dict(sorted(turn.footings.items())[-MOST_FOOTINGS:])
    table.decision += 1
    table.this_window = Window()
    for seat, player in enumerate(table.players):
        # The stakes of an Infect step cover all its cards. Anything else may have raised them.
        player.saw_the_stakes &= state.infected > before.infected
        hand = state.hands[seat]
        events = state.events_in(seat, hand)
        if events & ~before.events_in(seat, before.hands[seat]):
            player.standing_pass = None
        player.orders = {card: at for card, at in player.orders.items() if card in members(events)}
        player.offers = {card: taker for card, taker in player.offers.items() if card in members(hand)}


def _follow(table: Table, fact: facts.Fact) -> None:
    if isinstance(fact, facts.EpidemicStruck):
        table.this_turn.struck = fact.city
        for player in table.players:
            player.standing_pass = None
    elif isinstance(fact, facts.TurnBegan):
        table.turn += 1
        begin_turn(table, fact.seat)
    elif isinstance(fact, facts.Ended):
        table.status = "finished"


def begin_turn(table: Table, active: Seat) -> None:
    table.this_turn = Turn()
    for player in table.players:
        own = player.acting == table.players[active].acting
        if player.standing_pass == "turn" or (own and player.standing_pass != "matters"):
            player.standing_pass = None
