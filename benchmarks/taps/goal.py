"""Where a turn must end, and the positions from which it still can. The search looks at no others."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from msgspec.structs import replace

from engine import moves
from engine.legal import legal_actions
from engine.moves import Move
from engine.refusal import Refusal
from engine.rules import apply
from engine.state import State
from engine.world import ALL_CITIES, members


def plain(state: State) -> State:
    """Without which cards have been shown, since that is talk."""
    return replace(state, told=0)


class Goal:
    """The turn's own moves may come in any order, and any travel may stand in for its travel."""

    def __init__(self, start: State, made: Sequence[Move]) -> None:
        self._made, self._passed = dict.fromkeys(made), [plain(start)]
        for move in made:
            self._passed.append(plain(apply(self._passed[-1], move)[0]))
        self.end = self._passed[-1]
        self._pawns = {start.active, *(getattr(move, "pawn", start.active) for move in made)}
        self._onward: dict[State, dict[Move, State]] = {}
        self._explore(self._passed[0])
        ways = {state: onward for state, onward in self._onward.items() if onward}
        self.cities = {state.pawns[pawn] for state in ways for pawn in self._pawns}
        """All that a pawn may visit, or a move may name."""
        for move in {move for onward in ways.values() for move in onward}:
            self.cities |= {getattr(move, name, 0) for name in ("card", "city", "moved")}
            self.cities |= {*getattr(move, "cards", ()), *getattr(move, "order", ())}
        self.cities |= set(members(self.end.player_discard & ~start.player_discard))
        self.orders = [move.order for move in made if isinstance(move, moves.Arrange)]

    def _explore(self, state: State) -> bool:
        if (
            state.active != self._passed[0].active
            or state.player_discard & ALL_CITIES & ~self.end.player_discard
        ):
            return state == self.end
        if state not in self._onward:
            onward = self._onward[state] = {}
            for move in self._candidates(state):
                with suppress(Refusal):
                    if self._explore(after := plain(apply(state, move)[0])):
                        onward[move] = after
        return bool(self._onward[state])

    def _candidates(self, state: State) -> Iterator[Move]:
        in_place = any(state.pawns == each.pawns for each in self._passed if not each.actions_left)
        yield from (move for move in self._made if in_place or move != moves.Draw())
        if state.phase == "actions" and state.actions_left:
            travel = (move for move in legal_actions(state) if isinstance(move, moves.Travel))
            yield from (move for move in travel if getattr(move, "pawn", state.active) in self._pawns)

    def is_near(self, state: State) -> bool:
        return self._explore(plain(state))

    def allows(self, state: State, sequence: Sequence[Move]) -> bool:
        """Whether these moves stay on the way. A teammate's discard may come between them."""
        if not self.is_near(state) or not sequence:
            return self.is_near(state)
        onward = self._onward.get(plain(state), {})
        if sequence[0] in onward:
            return self.allows(onward[sequence[0]], sequence[1:])
        waits = state.phase == "discard" and state.active not in state.over_limit
        return waits and any(self.allows(after, sequence) for after in onward.values())
