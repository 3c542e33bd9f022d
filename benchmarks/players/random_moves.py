"""Random players of the engine alone."""

from collections import defaultdict
from collections.abc import Iterator
from random import Random

from msgspec.structs import replace

from engine import moves
from engine.deal import deal
from engine.facts import Fact
from engine.legal import legal_actions, legal_events, legal_moves
from engine.moves import Move
from engine.pieces import EPIDEMIC, EVENTS, Role
from engine.rules import apply
from engine.state import State
from engine.turn import automatic_move
from engine.world import CITIES, CITIES_OF, COLORS, bits


def legal_move(state: State, rng: Random) -> Move:
    """Each kind is as likely as any other, or flights and Airlifts would crowd out the rest."""
    by_kind = defaultdict(list)
    for move in legal_moves(state):
        by_kind[type(move)].append(move)
    return rng.choice(rng.choice(list(by_kind.values()))) if by_kind else moves.Draw()


def random_move(state: State, rng: Random) -> Move:
    """A `legal_move`, with any order of cards in it shuffled."""
    move = legal_move(state, rng)
    if isinstance(move, moves.Intensify | moves.Arrange):
        return type(move)(tuple(rng.sample(move.order, len(move.order))))
    return move


def random_game(seed: int) -> list[tuple[State, Move | None, list[Fact]]]:
    """Each state with the move and facts that led to it, from the deal to the end."""
    rng = Random(seed)
    roles = rng.sample(list(Role), rng.randint(2, 4))
    state = deal(roles, rng.randint(4, 6), rng, open_hands=rng.random() < 0.25)
    if rng.random() < 0.5:
        state = _head_start(state, rng)
    steps: list[tuple[State, Move | None, list[Fact]]] = [(state, None, [])]
    while not state.ending:
        move = random_move(state, rng)
        state, happened = apply(state, move)
        steps.append((state, move, happened))
    return steps


def _head_start(state: State, rng: Random) -> State:
    """Random play seldom gathers a set or builds six stations, so begin with them."""
    cards = [card for card in state.player_deck if card != EPIDEMIC]
    hands = []
    for hand in state.hands:
        wanted = CITIES_OF[rng.choice(COLORS)] if rng.random() < 0.7 else bits(EVENTS)
        extra = [card for card in cards if wanted >> card & 1][: 7 - hand.bit_count()]
        cards = [card for card in cards if card not in extra]
        hands.append(hand | bits(extra))
    deck = bytes(card for card in state.player_deck if card == EPIDEMIC or card in cards)
    return replace(
        state,
        hands=tuple(hands),
        player_deck=deck,
        piles=(len(deck),),
        stations=state.stations | bits(rng.sample(CITIES, 5)),
        cured=bits(rng.sample(COLORS, rng.randrange(4))),
    )


def idle_move(state: State, rng: Random) -> Move:
    """The move that goes on with the turn, spending no action and keeping Events."""
    if state.phase == "arrange":
        return moves.Arrange(tuple(rng.sample(state.infection_deck[:6], len(state.infection_deck[:6]))))
    if state.phase == "discard":
        discards = [move for move in legal_moves(state) if isinstance(move, moves.Discard)]
        return rng.choice([move for move in discards if move.card not in EVENTS])
    return automatic_move(state, lambda pile: rng.sample(pile, len(pile)))


def finish_turn(state: State, rng: Random) -> list[Fact]:
    """The facts of the rest of the turn."""
    seat, facts = state.active, []
    while not state.ending and state.active == seat:
        state, happened = apply(state, idle_move(state, rng))
        facts += happened
    return facts


def treating_game(seed: int) -> Iterator[State]:
    """Every state of a game whose players treat when they can, and otherwise act at random."""
    rng = Random(seed)
    state = deal(rng.sample(list(Role), rng.randint(2, 4)), rng.randint(4, 6), rng, open_hands=False)
    while not state.ending:
        yield state
        options = legal_events(state, rng.choice(state.seats)) if rng.random() < 0.1 else []
        actions = legal_actions(state)
        treats: list[Move] = [
            move for move in actions if isinstance(move, moves.Treat | moves.Cure | moves.Build)
        ]
        drives: list[Move] = [move for move in actions if isinstance(move, moves.Drive)]
        options = options or treats or (drives if rng.random() < 0.9 else actions)
        state, _ = apply(state, rng.choice(options) if options else idle_move(state, rng))
    yield state
