"""The game record (docs/developers/records.md): a start position and every move, all by name."""

import json
from collections.abc import Iterable
from typing import Any, NamedTuple

from engine.facts import Fact, TurnBegan
from engine.moves import Move
from engine.record.fields import BadRecord
from engine.record.file import FORMAT, SIZE_LIMIT, decode, text_of, unfenced
from engine.record.lines import line_of
from engine.record.moves import read_move, write_move
from engine.record.start import read_start, write_position
from engine.refusal import IllegalMove
from engine.rules import apply
from engine.state import State

__all__ = [
    "SIZE_LIMIT",
    "BadRecord",
    "Replay",
    "line_of",
    "replay",
    "text_of",
    "unfenced",
    "write_position",
    "write_record",
    "write_result",
]


class Replay(NamedTuple):
    start: State
    steps: list[tuple[Move, State, list[Fact]]]
    """Each legal move, with the state after it and its facts."""
    refusal: str | None
    """Why the move after the last step was refused."""

    @property
    def final(self) -> State:
        return self.steps[-1][1] if self.steps else self.start

    @property
    def turns(self) -> int:
        return 1 + sum(isinstance(fact, TurnBegan) for _, _, facts in self.steps for fact in facts)


def replay(data: bytes) -> Replay:
    """Read a record, and play it as far as the rules allow. Raises BadRecord."""
    record = decode(data)
    start = state = read_start(record.start)
    steps: list[tuple[Move, State, list[Fact]]] = []
    refusal = None
    for number, entry in enumerate(record.moves, 1):
        # Reading goes on past a refusal, because a malformed move anywhere makes the file unreadable.
        move = read_move(entry, f"move {number}", state.active)
        if refusal is None:
            try:
                state, facts = apply(state, move)
            except IllegalMove as error:
                refusal = str(error)
            else:
                steps.append((move, state, facts))
    return Replay(start, steps, refusal)


def write_result(game: Replay) -> dict[str, Any]:
    """The line that `replay --json` prints."""
    state = game.final
    return write_position(state) | {
        "next": None if state.ending else state.phase,
        "actions_left": state.actions_left,
        "quiet_night": state.quiet_night,
        "result": state.ending and ("won" if state.ending == "won" else "lost"),
        "cause": None if state.ending == "won" else state.ending,
        "refused": len(game.steps) + 1 if game.refusal else None,
    }


def write_record(start: State, moves: Iterable[Move]) -> bytes:
    """A record with one move to a line."""
    lines = ",\n  ".join(json.dumps(write_move(move), ensure_ascii=False) for move in moves)
    position = json.dumps(write_position(start), ensure_ascii=False)
    return f'{{"format": {FORMAT},\n "start": {position},\n "moves": [\n  {lines}]}}\n'.encode()
