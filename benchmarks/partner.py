"""How much a novice among computers gains by doing what their line asks, on Heroic deals played both ways."""

import os
from argparse import ArgumentParser, Namespace
from functools import partial
from math import sqrt
from multiprocessing import Pool
from statistics import pstdev
from typing import Any, NamedTuple

from benchmarks.players import novice
from benchmarks.wins import positive
from engine.advisor.need_routes import promises
from engine.advisor.player import advise
from engine.advisor.player.all_seats import deciders
from engine.advisor.player.needs import need
from engine.advisor.player.skill import EXPERT, Skill
from engine.advisor.talk import Intention, Need, Talk
from engine.moves import Draw, Move
from engine.pieces import ACTIONS, DIFFICULTIES, Seat
from engine.rules import apply
from engine.state import State
from engine.view import view
from tools.training.selfplay import dealt, next_step


class Result(NamedTuple):
    won: bool
    turns: int
    """The novice's."""
    lines: int


class Game:
    def __init__(self, start: State, person: Seat, skill: Skill, *, following: bool) -> None:
        self._start, self._person, self._skill, self._following = start, person, skill, following
        self._intentions: dict[Seat, tuple[Intention, ...]] = {s: () for s in start.seats if s != person}
        self._needs: list[Need | None] = []

    def play(self) -> Result:
        state = self._start
        while not state.ending:
            choices = (self._choice(state, seat) for seat in deciders(state))
            for move in next(filter(None, choices), None) or [next_step(self._start, state)]:
                if isinstance(move, Draw) and state.active == self._person:
                    self._hold_to_promises(state)
                state = apply(state, move)[0]
        return Result(state.ending == "won", len(self._needs), sum(map(bool, self._needs)))

    def _choice(self, state: State, seat: Seat) -> tuple[Move, ...]:
        seen = view(state, seat)
        if seat != self._person:
            talk, computers = Talk(intentions=self._intentions[seat]), frozenset(self._intentions)
            (advice,) = advise(seen, skill=self._skill, talk=talk, computers=computers)
            if advice.moves or (state.phase, state.active) == ("actions", seat):
                self._intentions[seat] = advice.intentions
            return advice.moves
        if state.phase == "discard":
            return (novice.discard(seen, seat),)
        if (state.phase, state.active) != ("actions", seat) or not state.actions_left:
            return ()
        if state.actions_left == ACTIONS:
            self._needs.append(self._line(state) if self._following else None)
        action = novice.action(seen, self._needs[-1])
        return (action,) if action else ()

    def _hold_to_promises(self, state: State) -> None:
        for seat, intention in promises(view(state, None), self._needs[-1] or Need(())):
            self._intentions[seat] = tuple(dict.fromkeys([*self._intentions[seat], intention]))

    def _line(self, state: State) -> Need | None:
        talk = Talk(intentions=sum(self._intentions.values(), ()))
        return need(view(state, None), frozenset(self._intentions), self._skill, talk)


def add_options(parser: ArgumentParser) -> None:
    parser.add_argument("--games", type=positive, default=300, help="deals, each played both ways")
    parser.add_argument("--seed", type=int, default=0, help="chooses the deals")
    parser.add_argument("--jobs", type=positive, default=os.cpu_count(), help="processes")


def run(options: Namespace, skill: Skill = EXPERT) -> dict[str, Any]:
    with Pool(options.jobs) as pool:
        pairs = pool.map(partial(_pair, options.seed, skill), range(options.games), chunksize=1)
    ignoring, following = zip(*pairs, strict=True)
    gains = [told.won - alone.won for alone, told in pairs]
    return {
        "games": len(pairs),
        "ignoring": round(sum(game.won for game in ignoring) / len(pairs), 4),
        "following": round(sum(game.won for game in following) / len(pairs), 4),
        "gain_margin_95": round(1.96 * pstdev(gains) / sqrt(len(pairs)), 4),
        "turns_with_a_line": round(
            sum(g.lines for g in following) / max(sum(g.turns for g in following), 1), 4
        ),
    }


def _pair(seed: int, skill: Skill, number: int) -> tuple[Result, Result]:
    """The table's size goes round from deal to deal, and the novice's seat from round to round."""
    start = dealt(number, DIFFICULTIES["heroic"], f"partner {seed}")
    game = partial(Game, start, number // 3 % len(start.roles), skill)
    return game(following=False).play(), game(following=True).play()
