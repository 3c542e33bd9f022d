"""The host's things as they are stored: JSON, which may come back damaged."""

from typing import TypeVar

import msgspec

T = TypeVar("T")


def encoded(thing: object) -> str:
    return msgspec.json.encode(thing).decode()


def decoded(text: bytes, kind: type[T]) -> T | None:
    """None if it is damaged."""
    try:
        return msgspec.json.decode(text, type=kind)
    except (msgspec.DecodeError, UnicodeError):
        return None
