"""From the bytes of a file, as editors save them, to the shape of a record."""

import json
import re
from typing import Any

import msgspec

from engine.encoding import encoding_of
from engine.record.fields import BadRecord, quoted
from engine.record.start import Start

FORMAT = 1
SIZE_LIMIT = 1_000_000


class Record(msgspec.Struct):
    start: Start
    moves: list[dict[str, Any]]


def unfenced(text: str) -> str:
    """What stands in a code fence, if the text was copied from a chat. Lines keep their numbers."""
    fenced = re.search(r"```(?:\w*(?=\s*[\r\n{]))?(.*?)(?:```|\Z)", text, re.DOTALL)
    if not fenced or text.lstrip().startswith("{") or not fenced[1].strip():
        return text
    return "\n" * text.count("\n", 0, fenced.start()) + fenced[1]


def text_of(data: bytes) -> str:
    if len(data) > SIZE_LIMIT:
        raise BadRecord(f"the file is over {SIZE_LIMIT:,} bytes, the limit for a record")
    try:
        text = unfenced(data.decode(encoding_of(data)))
    except UnicodeError as error:
        raise BadRecord(f"not JSON: {error}") from None
    if not text.strip():
        raise BadRecord("the file is empty")
    return text


def decode(data: bytes) -> Record:
    text = text_of(data)
    try:
        document = json.loads(text, object_pairs_hook=_without_repeats)
    except (ValueError, RecursionError) as error:
        raise BadRecord(f"not JSON: {error}") from None
    if not isinstance(document, dict) or "format" not in document:
        raise BadRecord("format: missing, so this is not a game record")
    if document["format"] != FORMAT or document["format"] is True:
        raise BadRecord(
            f"format: this release reads format {FORMAT}, not {quoted(document['format'])}", "format"
        )
    try:
        return msgspec.convert(document, Record)
    except (msgspec.ValidationError, UnicodeError) as error:
        _, _, field = str(error).partition(" - at `$.")
        raise BadRecord(str(error).replace("$.", ""), field.rstrip("`")) from None


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """JSON parsers keep the last of two equal keys, which would hide a mistake."""
    fields = {}
    for key, value in pairs:
        if key in fields:
            raise BadRecord(f"{quoted(key)}: stands twice in one object")
        fields[key] = value
    return fields
