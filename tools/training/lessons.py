"""The games that the network learns from, as the terms of their positions."""

from collections.abc import Iterable, Iterator
from itertools import islice
from random import Random
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from engine.advisor.player.all_seats import ranked
from engine.advisor.player.draw_chances import DrawChances
from engine.advisor.player.network.appraisal import Appraisal
from engine.advisor.player.network.layers import Unpacker, packed
from engine.advisor.player.network.terms import Terms, term_count
from engine.advisor.player.outlook import Outlook
from engine.advisor.player.skill import Skill
from engine.moves import Draw, Infect, Move
from engine.pieces import ACTIONS
from engine.rules import apply
from engine.state import State
from engine.view import view
from tools.training.selfplay import dealt, self_play

Array: TypeAlias = Any
TERMS = term_count()
# With a unit to each term, a position's vector is simply the list of its terms.
PLAIN, UNPACKER = Terms(packed([0] * index + [1]) for index in range(TERMS)), Unpacker(TERMS)
TABLES = ((4, 6), (3, 6), (2, 6), (4, 6), (2, 5), (3, 6), (4, 5), (2, 6), (4, 6), (3, 5), (4, 6), (0, 4))
"""Players (0 for any number) and Epidemics, in turn. Hard games teach most."""
FORKED = 0.15
"""The share of turns that are also played another way."""
RIVALS = 12
"""How many of the best ways to play a turn a fork chooses among."""
WON, CLOCK, DISEASES, GOES_ON = range(4)


class Path(NamedTuple):
    rows: Array
    """The terms of each position that the player weighs: two a turn."""
    ending: int


class Lesson(NamedTuple):
    game: Path
    forks: list[tuple[int, Path]]
    """From a row of the game, one round of the table after another choice, with the same luck."""


def lesson(seed: int, number: int, skill: Skill) -> Lesson:
    players, epidemics = TABLES[number % len(TABLES)]
    rng = Random(f"{seed} {number}")
    start = dealt(number, epidemics, f"training {seed}", players=players or rng.randint(2, 4))
    steps = list(self_play(start, skill))
    states, forks, row = [start, *(state for _, state in steps)], [], 0
    for place, (state, (move, _)) in enumerate(zip(states, steps, strict=False)):
        fresh = not place or states[place - 1].active != state.active
        if fresh and state.actions_left == ACTIONS and len(state.player_deck) > 1 and rng.random() < FORKED:
            others = list(islice(ranked(state, state.active, skill), 1, RIVALS))
            if others:
                fork = _forked(start, state, rng.choice(others), skill)
                forks.append((row, _path(state, fork, 2 * len(start.roles) + 1)))
        row += _is_weighed(state, move)
    game = _path(start, steps, None)
    return Lesson(game, [(row, fork) for row, fork in forks if len(fork.rows) and row < len(game.rows)])


def _forked(
    start: State, state: State, moves: tuple[Move, ...], skill: Skill
) -> Iterator[tuple[Move, State]]:
    for move in moves:
        state = apply(state, move)[0]
        yield move, state
    yield from self_play(start, skill, state)


def _path(state: State, steps: Iterable[tuple[Move, State]], most: int | None) -> Path:
    rows = []
    for move, after in steps:
        if _is_weighed(state, move):
            seen = view(state, 0)
            rows.append(UNPACKER.units(Appraisal(Outlook(seen, DrawChances(seen), 0), PLAIN).vector(state)))
            if len(rows) == most:
                break
        state = after
    ending = {None: GOES_ON, "won": WON, "cards": CLOCK}.get(state.ending, DISEASES)
    return Path(np.array(rows, np.int16), ending)


def _is_weighed(state: State, move: Move) -> bool:
    """After a turn's actions, and before its Infect step."""
    return (move == Draw() and len(state.player_deck) > 1) or (move == Infect() and not state.infected)
