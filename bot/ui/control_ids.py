"""The id of a button or menu. Posted controls must keep working, so this is a stored format.

`pb:GAME:NUMBER:TAG:ARGUMENTS:PLACE`. NUMBER is the decision that the control belongs to, or the number of
a consent or suggestion. Each argument is one character; a menu's chosen values are further arguments.
PLACE only keeps ids apart within a message.
"""

import re
import string
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple, TypeAlias

from msgspec.structs import astuple

from engine import moves
from engine.language import _
from engine.moves import Move
from engine.refusal import Refusal

Argument: TypeAlias = int | None

_DIGITS = string.digits + string.ascii_letters
_NOTHING = "_"
_ID = re.compile(r"pb:([0-7]?[0-9a-f]{1,15}):([0-9]{1,9}):([a-z]+):(\w*):[0-9]+", re.ASCII)
_MOST_ARGUMENTS = 100
_MOVES: tuple[type[Move], ...] = (
    *(moves.Drive, moves.DirectFlight, moves.CharterFlight, moves.ShuttleFlight, moves.Dispatch),
    *(moves.OperationsFlight, moves.Build, moves.Treat, moves.Give, moves.Take, moves.Cure, moves.Retrieve),
    *(moves.Discard, moves.Airlift, moves.GovernmentGrant, moves.OneQuietNight, moves.ResilientPopulation),
    *(moves.Forecast, moves.Arrange),
)


class UnknownControl(Refusal):
    def __init__(self) -> None:
        super().__init__(_("That control means nothing here. `/board` posts the table with working ones."))


class Press(NamedTuple):
    """What a button or a menu's option asks for: a control, by its tag, and the choices made so far."""

    tag: str
    arguments: tuple[Argument, ...] = ()


class ControlId(NamedTuple):
    game: int
    """0 for a control that belongs to no game."""
    number: int
    press: Press

    def write(self, place: int) -> str:
        return f"pb:{self.game:x}:{self.number}:{self.press.tag}:{spell(self.press.arguments)}:{place}"

    @classmethod
    def read(cls, text: str, values: Iterable[str] = ()) -> "ControlId":
        if not (match := _ID.fullmatch(text)):
            raise UnknownControl
        game, number, tag, letters = match.groups()
        letters += "".join(values)
        if len(letters) > _MOST_ARGUMENTS or not set(letters) <= {*_DIGITS, _NOTHING}:
            raise UnknownControl
        arguments = tuple(None if letter == _NOTHING else _DIGITS.index(letter) for letter in letters)
        return cls(int(game, 16), int(number), Press(tag, arguments))


def spell(arguments: Iterable[Argument]) -> str:
    return "".join(_NOTHING if argument is None else _DIGITS[argument] for argument in arguments)


def pack(sequence: Iterable[Move]) -> tuple[Argument, ...]:
    """Each move as its kind and then its fields. A list of cards has its length before it."""
    arguments: list[Argument] = []
    for move in sequence:
        arguments.append(_MOVES.index(type(move)))
        for field in astuple(move):
            arguments += [len(field), *field] if isinstance(field, tuple) else [field]
    return tuple(arguments)


def unpack(arguments: Sequence[Argument]) -> tuple[Move, ...]:
    """Only the shape is checked here. The rules refuse a city, card or seat that does not exist."""
    rest, sequence = iter(arguments), []
    for index in rest:
        if index is None or index >= len(_MOVES):
            raise UnknownControl
        kind = _MOVES[index]
        sequence.append(kind(*(_field(name, rest) for name in kind.__struct_fields__)))  # type: ignore[arg-type]
    return tuple(sequence)


def _field(name: str, rest: Iterator[Argument]) -> object:
    value = next(rest, -1)
    if value == -1 or (value is None and name != "moved"):
        raise UnknownControl
    if name not in ("cards", "order"):
        return value
    cards = tuple(islice(rest, value))
    if len(cards) != value or None in cards:
        raise UnknownControl
    return cards
