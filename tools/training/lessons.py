"""A training game, as the terms of its positions and the luck that followed each.

Much of what happens to a game's chances is the luck of the cards. That is measured, so that the learner can
take it off: it averages to nothing, and only adds noise.
"""

from itertools import islice
from random import Random
from typing import Any

import numpy as np
from msgspec.structs import replace

from engine.advisor.player.all_seats import choice, ranked
from engine.advisor.player.core import terms
from engine.advisor.player.core.encoding import nodes_of
from engine.advisor.player.core.futures import future
from engine.advisor.player.core.network import ONE
from engine.advisor.player.core.rater import Rater
from engine.advisor.player.core.records import Future, dtype_of
from engine.advisor.player.skill import Skill
from engine.moves import Draw, Infect, Move
from engine.pieces import ACTIONS, EPIDEMIC
from engine.rules import apply, apply_all
from engine.state import State
from engine.view import view
from engine.world import bits
from tools.training.selfplay import next_step

ROW = np.dtype([("terms", np.int16, terms.COUNT), ("last", np.int16), ("known", np.float32, 2)])
"""`known` is how the game ended, in its last row, less the luck between this row and the next."""
IMAGINED = 16
"""The futures against which luck is measured."""
STRAYING, RIVALS = 0.1, 20
"""This share of turns is played in another of the best ways, to see those too. That counts as luck."""


class Lesson:
    """A turn has three rows: before the draw, before the Infect step, and after it."""

    def __init__(self, start: State, skill: Skill) -> None:
        self._start, self._skill, self._rng = start, skill, Random(start.player_deck)
        self._terms: list[Any] = []
        self._known: list[Any] = []
        self._strayed = 0
        """How many rows there were when a turn last strayed."""

    def play(self, credit: float) -> Any:
        """`credit` is how much of a win each cure of a lost game counts as."""
        state = self._start
        while not state.ending:
            for move in self._choice(state) or [self._step(state)]:
                before, state = state, apply(state, move)[0]
            if state.active != before.active:
                self._add(replace(state, active=before.active, step="infect", quiet_night=True))
        loss = 1 - credit * state.cured.bit_count()
        self._known[-1] += [loss * (state.ending == "cards"), loss * (state.ending in ("outbreaks", "cubes"))]
        rows = np.zeros(len(self._terms), ROW)
        rows["terms"], rows["known"], rows["last"][-1] = np.rint(np.array(self._terms) * ONE), self._known, 1
        return rows

    def _choice(self, state: State) -> tuple[Move, ...]:
        """A turn that has strayed is over, or the next choice would make up for it."""
        if state.phase != "actions" or not self._terms or len(state.player_deck) < 2:
            return choice(state, self._skill)
        if self._strayed == len(self._terms):
            return ()
        if state.actions_left < ACTIONS or self._rng.random() > STRAYING:
            return choice(state, self._skill)
        ways = list(islice(ranked(state, state.active, self._skill), RIVALS))
        chosen, rater = self._rng.choice(ways), self._rater(state)
        best, other = (apply_all(state, way) for way in (ways[0], chosen))
        if best.phase != "actions" or other.phase != "actions":
            return ways[0]
        self._known[-1] += rater.loss(best) - rater.loss(other)
        self._strayed = len(self._terms)
        return chosen

    def _step(self, state: State) -> Move:
        move = next_step(self._start, state)
        if isinstance(move, Draw) and len(state.player_deck) > 1:
            cards = state.player_deck[:2].replace(bytes([EPIDEMIC]), b"")
            struck = state.infection_deck[::-1][: 2 - len(cards)]
            self._take_off_luck(state, future(0, len(struck), bits(cards), struck, ()), drawing=True)
        elif isinstance(move, Infect) and not state.infected and not state.quiet_night:
            self._take_off_luck(state, future(0, 0, 0, (), state.infection_deck[: state.rate]), drawing=False)
        return move

    def _take_off_luck(self, state: State, real: Any, drawing: bool) -> None:
        rater = self._add(state)
        falls = np.concatenate([rater.futures, np.array([real], dtype_of(Future))])
        if drawing:
            falls["infections"] = -1
        losses = rater.losses(nodes_of([state]), falls)[:, 0]
        self._known[-1] += falls["chance"] @ losses - losses[-1]

    def _add(self, state: State) -> Rater:
        rater = self._rater(state)
        self._terms.append(rater.terms(state))
        self._known.append(np.zeros(2))
        return rater

    def _rater(self, state: State) -> Rater:
        return Rater(view(state, state.active), self._skill.network, IMAGINED)
