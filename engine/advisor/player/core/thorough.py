"""The searches through one turn that leave out no way: for a win, and for a rescue from a certain loss."""

from collections.abc import Iterator
from heapq import heappop, heappush
from typing import Any, Final

import numpy as np

from engine.advisor.player.core.aims import reach, stricter
from engine.advisor.player.core.bounds import NEVER, moves_to
from engine.advisor.player.core.encoding import nodes_of
from engine.advisor.player.core.moves import ALL_CURED, MOST_CHILDREN
from engine.advisor.player.core.rater import Rater
from engine.advisor.player.core.records import NOWHERE, Node, Position, blank, dtype_of
from engine.advisor.player.core.tree import ROOM, Found, found_at
from engine.pieces import FREE_TRAVEL
from engine.state import State
from engine.world import ALL_CITIES, Bits, bits, members

MOST_AIMS: Final = 512
"""Room for all that one aim leads to."""


class Thorough:
    def __init__(self, rater: Rater, start: State, scope: Any) -> None:
        self._rater, self._start, self._scope = rater, start, scope
        self._root = nodes_of([start])[0]
        self.missed_a_cure = False
        """A rescue by way of a cure seemed within reach, and was not. The hand limit may be why."""

    def win(self) -> Found | None:
        """With the fewest moves."""
        aim = self._no_aim()
        aim["cured"] = ALL_CURED
        return self._reach(aim)

    def rescues(self, helpers: Bits, lucky: bool) -> Iterator[Found]:
        """Short ways to a board that may live through the turn, as `Rater.culprits` judges that.

        It begins with the board as it stands, and makes stricter each aim that is still lost.
        """
        rater, start, at = self._rater, self._start, self._root["position"]
        keepers, movable = bits(start.seats) if lucky else helpers, int(self._scope["movable"])
        aim, aims = self._no_aim(), blank(Node, MOST_AIMS)
        events = sum(start.events_in(seat, start.hands[seat]) for seat in members(keepers))
        aim["hands"][start.active] = events & ~FREE_TRAVEL
        waiting, known = [(0, aim.tobytes())], set[bytes]()
        while waiting:
            aims["position"][0] = aim = np.frombuffer(bytearray(heappop(waiting)[1]), dtype_of(Position))[0]
            if (culprits := rater.culprits(aims[:1], 1 << start.active, movable, lucky)[0]).any():
                children = aims[1 : stricter(rater.table, self._scope, at, keepers, culprits, aims)]
                for child in children[children["length"] < NEVER]:
                    if (key := child["position"].tobytes()) not in known:
                        known.add(key)
                        heappush(waiting, (int(child["length"]), key))
            elif (found := self._reach(aim)) is not None:
                yield found
            else:
                self.missed_a_cure |= aim["cured"] != start.cured

    def _no_aim(self) -> Any:
        aim = self._root["position"].copy()
        aim["pawns"], aim["hands"], aim["stored"] = NOWHERE, 0, 0
        return aim

    def _reach(self, aim: Any) -> Found | None:
        table, at, scope = self._rater.table, self._root["position"], self._scope.copy()
        if (least := moves_to(table, scope, at, aim)) == NEVER:
            return None
        # A flight to anywhere need go only to a pawn, a station, a card's city or a city of the aim.
        treated = np.bitwise_or.reduce([at[level] ^ aim[level] for level in ("ones", "twos", "threes")], None)
        scope["goals"] = (int(treated) | bits(aim["pawns"].tolist()) | sum(self._start.hands)) & ALL_CITIES
        scope["thorough"] = 1
        nodes, codes, most = np.empty(ROOM, dtype_of(Node)), np.empty(MOST_CHILDREN, np.int64), -1
        while most < least < NEVER:
            most, nodes[0] = least, self._root
            least = reach(table, scope, aim, most, nodes, np.zeros(1 << 18, np.int64), codes)
        return found_at(nodes[0]) if least <= most else None
