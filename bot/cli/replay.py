"""`pandemic-bot replay`."""

import json
import sys
from collections.abc import Sequence
from pathlib import Path

from engine.facts import Fact, TurnBegan
from engine.record import SIZE_LIMIT, BadRecord, Replay, replay, write_result
from engine.view import view
from render.position import describe
from render.recap import recap

LEGAL, REFUSED, UNREADABLE = range(3)


def replay_files(files: Sequence[Path], as_json: bool, png: Path | None) -> int:
    """Returns the exit status: that of the worst file."""
    if png and len(files) > 1:
        return complain("--png draws one board, so give it one record.")
    return max(_replay_file(file, as_json, png) for file in files)


def complain(message: str, status: int = UNREADABLE) -> int:
    print(message, file=sys.stderr)
    return status


def read_record(file: Path) -> Replay | None:
    """None, after saying why it cannot be read."""
    try:
        with file.open("rb") as opened:
            return replay(opened.read(SIZE_LIMIT + 1))
    except OSError as error:
        complain(f"{file}: {error.strerror}.")
    except BadRecord as error:
        complain(f"{file}: {error}")
    return None


def refusal_of(file: Path, game: Replay) -> int:
    return complain(f"{file}: move {len(game.steps) + 1} is refused. {game.refusal}", REFUSED)


def write_picture(png: Path, picture: bytes) -> int:
    try:
        png.write_bytes(picture)
    except OSError as error:
        return complain(f"{png}: {error.strerror}.")
    return LEGAL


def _replay_file(file: Path, as_json: bool, png: Path | None) -> int:
    if (game := read_record(file)) is None:
        return UNREADABLE
    print(json.dumps(write_result(game)) if as_json else f"{file}\n{_story(game)}\n")
    if png:
        from render.board import draw_board

        if status := write_picture(png, draw_board(view(game.final, None), _latest(game))):
            return status
    return refusal_of(file, game) if game.refusal else LEGAL


def _turns(game: Replay) -> list[list[Fact]]:
    turns: list[list[Fact]] = [[TurnBegan(game.start.active)]]
    for fact in (fact for _, _, facts in game.steps for fact in facts):
        if isinstance(fact, TurnBegan):
            turns.append([])
        turns[-1].append(fact)
    return turns


def _latest(game: Replay) -> list[Fact]:
    return next((turn for turn in reversed(_turns(game)) if len(turn) > 1), [])


def _story(game: Replay) -> str:
    roles, lines = game.start.roles, []
    for number, (began, *facts) in enumerate(_turns(game), 1):
        assert isinstance(began, TurnBegan)
        lines += [f"Turn {number}: {roles[began.seat]}", *(f"  {line}" for line in recap(facts, roles))]
    return "\n".join([*lines, "", describe(view(game.final, None))]).replace("**", "")
