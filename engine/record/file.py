"""From the bytes of a file, as editors save them, to the shape of a record."""

import json
import re
from typing import Any

import msgspec

from engine.encoding import encoding_of
from engine.language import _, number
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
        raise BadRecord(_("the file is over {limit} bytes, the limit for a record", limit=number(SIZE_LIMIT)))
    try:
        text = unfenced(data.decode(encoding_of(data)))
    except UnicodeError as error:
        raise BadRecord(_("not JSON: {error}", error=error)) from None
    if not text.strip():
        raise BadRecord(_("the file is empty"))
    return text


def decode(data: bytes) -> Record:
    text = text_of(data)
    try:
        document = json.loads(text, object_pairs_hook=_without_repeats)
    except (ValueError, RecursionError) as error:
        raise BadRecord(_("not JSON: {error}", error=error)) from None
    if not isinstance(document, dict) or "format" not in document:
        raise BadRecord("format: " + _("missing, so this is not a game record"))
    if document["format"] != FORMAT or document["format"] is True:
        found = quoted(document["format"])
        cause = _("this release reads format {number}, not {found}", number=FORMAT, found=found)
        raise BadRecord(f"format: {cause}", "format")
    try:
        return msgspec.convert(document, Record)
    except (msgspec.ValidationError, UnicodeError) as error:
        field = str(error).partition(" - at `$.")[2]
        raise BadRecord(str(error).replace("$.", ""), field.rstrip("`")) from None


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """JSON parsers keep the last of two equal keys, which would hide a mistake."""
    fields = {}
    for key, value in pairs:
        if key in fields:
            raise BadRecord(f"{quoted(key)}: stands twice in one object")
        fields[key] = value
    return fields
