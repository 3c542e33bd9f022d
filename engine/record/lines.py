"""Where in a record's text a field stands. JSON parsers keep no positions."""

import json
import re
from collections.abc import Iterator

_BETWEEN = re.compile(r"[\s,:]*")
_DECODER = json.JSONDecoder()


def line_of(text: str, field: str) -> int:
    """For valid JSON, and a field such as `start.players[0].hand` or `move 3.to`, or else its parent."""
    path = re.sub(r"^move (\d+)", lambda found: f"moves[{int(found[1]) - 1}]", field)
    at = _past_marks(text, 0)
    for wanted in re.findall(r"[^.\[\]]+", path):
        start = next((start for key, start in _entries(text, at) if key == wanted), None)
        if start is None:
            break
        at = start
    return len((text[:at] + ".").splitlines())


def _past_marks(text: str, at: int) -> int:
    marks = _BETWEEN.match(text, at)
    assert marks
    return marks.end()


def _entries(text: str, at: int) -> Iterator[tuple[str, int]]:
    """The keys or indexes of the object or list that begins here, each with the start of its value."""
    bracket, index = text[at], 0
    while bracket in "{[" and text[at := _past_marks(text, at + (index == 0))] not in "}]":
        key = str(index)
        if bracket == "{":
            key, at = _DECODER.raw_decode(text, at)
            at = _past_marks(text, at)
        yield key, at
        _, at = _DECODER.raw_decode(text, at)
        index += 1
