"""The searches through one turn: a beam that the network guides, and thorough ones for a win or a rescue."""

from collections import Counter
from collections.abc import Callable, Iterator
from typing import Any, Final, NamedTuple

import numpy as np

from engine.advisor.player.core.encoding import nodes_of
from engine.advisor.player.core.moves import (
    ALL_CURED,
    DEEDS,
    EVENTS,
    JOURNEYS,
    MOST_CHILDREN,
    actions_to_win,
    decoded,
    expand,
)
from engine.advisor.player.core.rater import TINY, Rater
from engine.advisor.player.core.records import Node, dtype_of
from engine.moves import Move
from engine.state import State
from engine.world import ALL_CITIES, CITY_COUNT, Bits, bits

ROOM: Final = 32_768
DOING: Final = 6
"""Deeds are few, so this many times more plans try them. That keeps journeys alive until they pay off."""
ALIKE: Final = 2
"""How many plans with the pawns in the same places travel on."""
MOST_TRIED: Final = 1_000_000
"""The positions after which a thorough search gives up."""
RESCUES: Final = 200
"""A search for them stops at so many."""
BATCH: Final = 16


class Found(NamedTuple):
    moves: tuple[Move, ...]
    worth: float


def _found(node: Any) -> Found:
    return Found(tuple(map(decoded, node["moves"][: node["length"]].tolist())), float(node["worth"]))


def _best_first(nodes: Any) -> Iterator[Found]:
    return (_found(nodes[index]) for index in np.argsort(-nodes["worth"], kind="stable"))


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
        scope, nodes = self._widened(ALL_CITIES, 2) if everywhere else self._scope, self._nodes
        nodes[0] = self._root[0]
        count = self._expand(scope, [0], EVENTS, 1, np.zeros(1 << 12, np.int64))
        self._rate(nodes[1:count])
        return _best_first(nodes[1:count])

    def win(self) -> Found | None:
        """In this turn, with the fewest actions. It needs no city but those of pawns, stations and cards."""
        if not len(self._hopeful(self._root)):
            return None
        root, scope = self._root.copy(), self._widened(sum(self._start.hands) & ALL_CITIES, 1)
        for actions in range(1, self._start.actions_left + 1):
            root["position"]["actions"] = actions
            for nodes in self._everything(self._hopeful(root), scope, self._hopeful):
                if len(wins := nodes[nodes["position"]["cured"] == ALL_CURED]):
                    return _found(wins[wins["length"].argmin()])
        return None

    def rescues(self, holders: Bits) -> Iterator[Found]:
        """Nodes that may live to see the next turn, best first. The Events of `holders` count."""
        start, found = self._start, self._root[:0]
        cubes = bits(place % CITY_COUNT for place, count in enumerate(start.cubes) if count)
        scope = self._widened(cubes | sum(start.hands) & ALL_CITIES, 2)
        for lenders in dict.fromkeys(
            [0, int(scope["holders"])]
        ):  # Events multiply the ways, so they come last.
            scope["holders"] = lenders
            for nodes in self._everything(self._root, scope, lambda nodes: nodes):
                alive = self._rater.survivors(nodes, holders, int(scope["movable"]))
                if len(found := np.concatenate([found, nodes[alive]])) >= RESCUES:
                    break
            if len(found):
                break
        self._careful = True
        self._rate(found)
        return _best_first(found)

    def _everything(self, root: Any, scope: Any, worthwhile: Callable[[Any], Any]) -> Iterator[Any]:
        """Batches of all the positions that worthwhile ones lead to."""
        nodes, seen = (
            np.empty(ROOM, dtype_of(Node)),
            np.zeros(1 << 20 if scope["thorough"] > 1 else 1 << 16, np.int64),
        )
        waiting, tried = [root], 0
        while waiting and tried < MOST_TRIED:
            parents = waiting.pop()
            count = len(parents)
            nodes[:count] = parents
            kinds = JOURNEYS | DEEDS | EVENTS
            stop = expand(self._rater.table, scope, nodes, np.arange(count), kinds, count, seen, self._codes)
            children = worthwhile(nodes[count:stop])
            yield children
            tried += stop - count
            children = children[children["position"]["actions"] > 0]
            waiting += [children[start : start + BATCH] for start in range(0, len(children), BATCH)][::-1]

    def _hopeful(self, nodes: Any) -> Any:
        lacking = np.zeros(len(nodes), np.int64)
        actions_to_win(self._rater.table, nodes, lacking)
        return nodes[lacking <= 0]

    def _widened(self, goals: Bits, thorough: int) -> Any:
        scope = self._scope.copy()
        scope["goals"], scope["thorough"] = goals, thorough
        return scope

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
            nodes["worth"] += [self._favor(_found(node).moves) for node in nodes]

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
