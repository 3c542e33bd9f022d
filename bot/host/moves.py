"""Making a move on the table: the engine's part, and the table's own bookkeeping around it."""

from collections.abc import Sequence

from bot.host.change import Change, Entry, Note
from bot.host.table import Checkpoint, Table, Turn, User, Window
from engine import facts, moves
from engine.moves import Move
from engine.pieces import Seat
from engine.rules import apply
from engine.state import Position, State
from engine.world import members

STEPS = (moves.Draw, moves.Intensify, moves.Epidemic, moves.Infect)
"""The moves that the host makes itself, when a window closes."""


def mover(position: Position, move: Move) -> Seat:
    """The seat whose choice this move is."""
    if isinstance(move, moves.EventMove | moves.Discard):
        return move.seat
    if isinstance(move, moves.Arrange) and position.forecaster is not None:
        return position.forecaster
    return position.active


def make(change: Change, sequence: Sequence[Move], user: User | None = None, why: str = "") -> None:
    """Make these moves as one step that can be undone, as far back as the last one that reveals something."""
    table = change.table
    settle_questions(change)
    for number, move in enumerate(sequence):
        before = table.state
        if not number or not table.this_turn.checkpoints:
            table.this_turn.checkpoints.append(Checkpoint(before, table.entries, mover(before, move)))
        state, happened = apply(before, move)
        deputy = user is not None and table.players[mover(before, move)].user != user
        change.log(Entry(table.turn, user, deputy, move, happened))
        set_state(table, state)
        if isinstance(move, STEPS):
            table.step_began = table.decision
        if _reveals(before, move):
            table.this_turn.checkpoints.clear()
        for fact in happened:
            _follow(table, fact)
    if why and not isinstance(move, moves.Arrange):  # Its reason was given with the Forecast.
        change.note(Note("why", mover(before, move), text=why))


def settle_questions(change: Change) -> None:
    """The position is about to change, which ends whatever was being asked about it."""
    lapse_consent(change)
    for remark in sorted(change.table.this_window.unlogged):
        change.note(Note(remark))
    change.table.this_window.unlogged = []


def lapse_consent(change: Change) -> None:
    if consent := change.table.consent:
        change.table.consent = None
        change.note(Note("lapsed", consent.asker))


def _reveals(state: State, move: Move) -> bool:
    shared_in_private = isinstance(move, moves.Give | moves.Take) and not state.open_hands
    return shared_in_private or isinstance(move, (*STEPS, moves.Forecast))


def set_state(table: Table, state: State) -> None:
    """A new position is a new decision, and every holder is asked afresh."""
    before, table.current = table.state, state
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
        if player.standing_pass == "turn" or player.acting == table.players[active].acting:
            player.standing_pass = None
