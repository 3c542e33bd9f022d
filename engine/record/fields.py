"""Reads single values of a record, and names the field when one is wrong."""

import reprlib
from collections.abc import Iterable
from typing import TypeVar

from engine.names import Names
from engine.pieces import CARD_NAMES, Card
from engine.refusal import Refusal

T = TypeVar("T")

ANY_CARD = Names("card", {name: card for card, name in enumerate(CARD_NAMES)})


class BadRecord(Refusal):
    """The file is not a record, or its start is impossible. The message names the field."""

    def __init__(self, message: str, field: str = "") -> None:
        super().__init__(message)
        self.field = field


def quoted(value: object) -> str:
    """A value from the file, short and free of control characters."""
    return reprlib.repr(value)


def require(holds: bool, field: str, cause: str) -> None:
    if not holds:
        raise BadRecord(f"{field}: {cause}", field)


def named(names: Names[T], text: object, field: str) -> T:
    thing = names.exact(text) if isinstance(text, str) else None
    if thing is None:
        raise BadRecord(f"{field}: unknown {names.kind} {quoted(text)}", field)
    return thing


def all_named(names: Names[T], texts: object, field: str) -> list[T]:
    if not isinstance(texts, list):
        raise BadRecord(f"{field}: expected a list of names", field)
    return [named(names, text, field) for text in texts]


def spelled(cards: Iterable[Card]) -> list[str]:
    return [CARD_NAMES[card] for card in cards]
