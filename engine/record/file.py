"""From the bytes of a file, as editors save them, to the shape of a record."""

import json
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


def decode(data: bytes) -> Record:
    if len(data) > SIZE_LIMIT:
        raise BadRecord(f"the file is over {SIZE_LIMIT:,} bytes, the limit for a record")
    try:
        text = data.decode(encoding_of(data))
        if not text.strip():
            raise BadRecord("the file is empty")
        document = json.loads(text, object_pairs_hook=_without_repeats)
    except (ValueError, RecursionError) as error:
        raise BadRecord(f"not JSON: {error}") from None
    if not isinstance(document, dict) or "format" not in document:
        raise BadRecord("format: missing, so this is not a game record")
    if document["format"] != FORMAT or document["format"] is True:
        raise BadRecord(f"format: this release reads format {FORMAT}, not {quoted(document['format'])}")
    try:
        return msgspec.convert(document, Record)
    except (msgspec.ValidationError, UnicodeError) as error:
        raise BadRecord(str(error).replace("$.", "")) from None


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """JSON parsers keep the last of two equal keys, which would hide a mistake."""
    fields = {}
    for key, value in pairs:
        if key in fields:
            raise BadRecord(f"{quoted(key)}: stands twice in one object")
        fields[key] = value
    return fields
