"""Plays the engine on, to find positions and to see what really happens from them."""

from random import Random

from engine import moves
from engine.deal import deal
from engine.legal import legal_actions, legal_events, legal_moves
from engine.pieces import EVENTS, Role
from engine.rules import apply


def next_move(state, rng):
    """The move that goes on with the turn, spending no action and keeping Events."""
    if state.phase == "actions":
        return moves.Draw()
    if state.phase == "intensify":
        return moves.Intensify(tuple(rng.sample(state.infection_discard, len(state.infection_discard))))
    if state.phase == "arrange":
        return moves.Arrange(tuple(rng.sample(state.infection_deck[:6], len(state.infection_deck[:6]))))
    if state.phase == "discard":
        discards = [move for move in legal_moves(state) if isinstance(move, moves.Discard)]
        return rng.choice([move for move in discards if move.card not in EVENTS])
    return moves.Epidemic() if state.phase == "epidemic" else moves.Infect()


def finish_turn(state, rng):
    """The facts of the rest of the turn."""
    seat, facts = state.active, []
    while not state.ending and state.active == seat:
        state, happened = apply(state, next_move(state, rng))
        facts += happened
    return facts


def random_game(seed, *, open_hands=False):
    """Every state of a game whose players treat when they can, and otherwise act at random."""
    rng = Random(seed)
    state = deal(rng.sample(list(Role), rng.randint(2, 4)), rng.randint(4, 6), rng, open_hands=open_hands)
    while not state.ending:
        yield state
        options = legal_events(state, rng.choice(state.seats)) if rng.random() < 0.1 else []
        actions = legal_actions(state)
        treats = [move for move in actions if isinstance(move, moves.Treat | moves.Cure | moves.Build)]
        drives = [move for move in actions if isinstance(move, moves.Drive)]
        options = options or treats or (drives if rng.random() < 0.9 else actions)
        state, _ = apply(state, rng.choice(options) if options else next_move(state, rng))
    yield state
