"""Whole games with the computer player in every seat."""

from collections.abc import Iterator
from random import Random

from msgspec.structs import replace

from engine.advisor.player.all_seats import choice
from engine.advisor.player.skill import EXPERT, Skill
from engine.deal import deal
from engine.moves import Move
from engine.pieces import Role
from engine.rules import apply
from engine.state import State
from engine.turn import automatic_move
from engine.world import CITIES, City


def dealt(
    number: int,
    epidemics: int,
    series: str = "training",
    *,
    open_hands: bool = True,
    players: int | None = None,
) -> State:
    """A game with random roles. Without `players`, consecutive numbers have two, three and four in turn."""
    rng = Random(f"{series} {number} {epidemics}")
    return deal(rng.sample(list(Role), players or 2 + number % 3), epidemics, rng, open_hands=open_hands)


def self_play(
    start: State, skill: Skill = EXPERT, state: State | None = None
) -> Iterator[tuple[Move, State]]:
    """Each move of a game from `state` on, with the state after it. The start decides all the luck."""
    state = state or start
    while not state.ending:
        if not state.open_hands:
            # Computer seats tell the table every card they hold.
            state = replace(state, told=state.told | sum(state.hands))
        for move in choice(state, skill) or [next_step(start, state)]:
            state = apply(state, move)[0]
            yield move, state


def next_step(start: State, state: State) -> Move:
    def shuffle(pile: bytes) -> list[City]:
        """Shuffling all 48 keeps the luck alike in two games of one deal whose piles differ a little."""
        order = Random(start.infection_deck + bytes([state.epidemics])).sample(CITIES, len(CITIES))
        return [city for city in order if city in pile]

    return automatic_move(state, shuffle)
