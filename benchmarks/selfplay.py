"""Whole games with the computer player in every seat."""

from collections.abc import Iterator
from random import Random

from msgspec.structs import replace

from engine.advisor.player import advise
from engine.advisor.player.skill import EXPERT, Skill
from engine.deal import deal
from engine.legal import legal_moves
from engine.moves import Draw, Intensify, Move
from engine.pieces import HAND_LIMIT, Role
from engine.rules import apply
from engine.state import State
from engine.view import view
from engine.world import CITIES


def dealt(seed: int, epidemics: int, *, open_hands: bool = True) -> State:
    """A game with random roles. Consecutive seeds have two, three and four players in turn."""
    rng = Random(f"deal {seed} {epidemics}")
    return deal(rng.sample(list(Role), 2 + seed % 3), epidemics, rng, open_hands=open_hands)


def self_play(state: State, seed: int, skill: Skill = EXPERT) -> Iterator[tuple[State, Move]]:
    """Each move of a game, with the state in which it is made. The last move ends the game."""
    while not state.ending:
        if not state.open_hands:
            # Computer seats tell the table every card they hold.
            state = replace(state, told=state.told | sum(state.hands))
        for move in _next_moves(state, seed, skill):
            yield state, move
            state = apply(state, move)[0]


def _next_moves(state: State, seed: int, skill: Skill) -> tuple[Move, ...]:
    if state.forecaster is not None:
        seats = [state.forecaster]
    elif state.phase == "discard":
        seats = [seat for seat in state.seats if state.hands[seat].bit_count() > HAND_LIMIT]
    else:
        seats = [state.active] if state.phase == "actions" and state.actions_left else []
        seats += [
            seat for seat in state.seats if state.events_in(seat, state.hands[seat]) and seat not in seats
        ]
    for seat in seats:
        if moves := advise(view(state, seat), skill=skill)[0].moves:
            return moves
    if state.phase == "actions":
        return (Draw(),)
    if state.phase == "intensify":
        # Shuffling all 48 keeps the luck alike in two games of one seed whose discard piles differ a little.
        order = Random(f"intensify {seed} {state.epidemics}").sample(CITIES, len(CITIES))
        return (Intensify(tuple(city for city in order if city in state.infection_discard)),)
    return (legal_moves(state)[0],)
