"""The search through one turn that the network guides: a beam."""

from collections import Counter
from collections.abc import Callable, Iterator
from typing import Any, Final, NamedTuple

import numpy as np

from engine.advisor.player.core.encoding import nodes_of
from engine.advisor.player.core.moves import DEEDS, EVENTS, JOURNEYS, MOST_CHILDREN, decoded, expand
from engine.advisor.player.core.rater import TINY, Rater
from engine.advisor.player.core.records import Node, dtype_of
from engine.moves import Move
from engine.state import State
from engine.world import ALL_CITIES

ROOM: Final = 32_768
DOING: Final = 6
"""Deeds are few, so this many times more plans try them. That keeps journeys alive until they pay off."""
ALIKE: Final = 2
"""How many plans with the pawns in the same places travel on."""


class Found(NamedTuple):
    moves: tuple[Move, ...]
    worth: float


def found_at(node: Any) -> Found:
    return Found(tuple(map(decoded, node["moves"][: node["length"]].tolist())), float(node["worth"]))


def _best_first(nodes: Any) -> Iterator[Found]:
    return (found_at(nodes[index]) for index in np.argsort(-nodes["worth"], kind="stable"))


class Tree:
    """`favor` adds to the worth of each plan that the beam meets."""

    def __init__(
        self, rater: Rater, start: State, scope: Any, favor: Callable[[tuple[Move, ...]], float] | None
    ) -> None:
        self._rater, self._start, self._scope, self._favor = rater, start, scope, favor
        self._root = nodes_of([start])
        self._nodes, self._codes = np.empty(ROOM, dtype_of(Node)), np.empty(MOST_CHILDREN, np.int64)
        self._careful = False

    def beam(self, width: int, careful: bool, event_first: bool = False) -> Iterator[Found]:
        """Nodes, best first. `careful` also counts the futures that lose at once."""
        nodes, seen, self._careful = self._nodes, np.zeros(1 << 14, np.int64), careful
        nodes[0], first, count = self._root[0], 0, 1
        if event_first or self._start.phase == "discard":
            first, count = 1, self._expand(self._scope, [0], EVENTS, 1, seen)
        self._rate(nodes[first:count])
        level = first
        for left in range(self._start.actions_left, -1, -1):
            older, count = (
                count,
                self._expand(self._scope, self._best(level, count, 1 + width // 16), EVENTS, count, seen),
            )
            self._rate(nodes[older:count])
            if left:
                best, level = self._best(level, count, DOING * width), count
                count = self._expand(self._scope, self._varied(best, width), JOURNEYS, count, seen)
                count = self._expand(self._scope, best, DEEDS, count, seen)
                self._rate(nodes[level:count])
        return _best_first(nodes[first:count])

    def events(self, everywhere: bool) -> Iterator[Found]:
        """The nodes that one Airlift or Government Grant leads to, or one discard, best first."""
        scope, nodes = self._scope.copy(), self._nodes
        if everywhere:
            scope["goals"], scope["thorough"] = ALL_CITIES, 1
        nodes[0] = self._root[0]
        count = self._expand(scope, [0], EVENTS, 1, np.zeros(1 << 12, np.int64))
        self._rate(nodes[1:count])
        return _best_first(nodes[1:count])

    def _expand(self, scope: Any, parents: Any, kinds: int, count: int, seen: Any) -> int:
        parents = np.asarray(parents, np.int64)
        return expand(self._rater.table, scope, self._nodes, parents, kinds, count, seen, self._codes)

    def _rate(self, nodes: Any) -> None:
        if not len(nodes):
            return
        self._rater.rate(nodes)
        if self._careful:
            risks, odds = self._rater.risks(nodes).clip(0, 1 - TINY), nodes["odds"]
            nodes["worth"] += np.log1p(-risks) - np.log(np.exp(-odds) + risks) - odds
        if self._favor:
            nodes["worth"] += [self._favor(found_at(node).moves) for node in nodes]

    def _best(self, first: int, stop: int, count: int) -> Any:
        return first + np.argsort(-self._nodes["worth"][first:stop], kind="stable")[:count]

    def _varied(self, order: Any, count: int) -> list[int]:
        chosen, alike = [], Counter[int]()
        for index, places in zip(order.tolist(), self._nodes["places"][order].tolist(), strict=True):
            alike[places] += 1
            if alike[places] <= ALIKE:
                chosen.append(index)
                if len(chosen) == count:
                    break
        return chosen
