"""How a handler's parameters are written as the arguments of a control's id, and read back."""

from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from string import ascii_letters
from typing import Annotated, Any, Protocol, TypeAlias

from bot.host.deals import CODE_LETTERS
from bot.host.options import CHOICES
from bot.host.player import UNTIL, Until
from bot.ui.control_ids import Argument, UnknownControl, pack, unpack
from engine.language import LANGUAGES
from engine.moves import Move
from engine.pieces import Seat
from engine.world import CITIES, City


class Field(Protocol):
    def write(self, value: Any) -> Sequence[Argument]: ...

    def read(self, first: Argument, rest: Iterator[Argument]) -> object:
        """Takes as many more arguments as it needs. Raises UnknownControl."""


@dataclass(frozen=True, eq=False)
class Number:
    allowed: Container[Argument]

    def write(self, value: Argument) -> Sequence[Argument]:
        return (value,)

    def read(self, first: Argument, rest: Iterator[Argument]) -> Argument:
        if first not in self.allowed:
            raise UnknownControl
        return first


@dataclass(frozen=True, eq=False)
class Numbers:
    """All the remaining arguments."""

    allowed: Container[Argument]

    def write(self, value: Sequence[int]) -> Sequence[Argument]:
        return value

    def read(self, first: Argument, rest: Iterator[Argument]) -> tuple[Argument, ...]:
        return tuple(Number(self.allowed).read(each, rest) for each in chain([first], rest))


class Counted(Numbers):
    """So many arguments as the first says."""

    def write(self, value: Sequence[int]) -> Sequence[Argument]:
        return (len(value), *value)

    def read(self, first: Argument, rest: Iterator[Argument]) -> tuple[Argument, ...]:
        return tuple(Number(self.allowed).read(each, rest) for each in islice(rest, first or 0))


class DealCode:
    """Its length, and then each letter's place among the letters of codes."""

    _places = Counted(range(len(CODE_LETTERS)))

    def write(self, value: str) -> Sequence[Argument]:
        return self._places.write([CODE_LETTERS.index(letter) for letter in value])

    def read(self, first: Argument, rest: Iterator[Argument]) -> str:
        return "".join(CODE_LETTERS[place or 0] for place in self._places.read(first, rest))


class LanguageCode:
    """Its length, and then each letter's place in the alphabet."""

    _places = Counted(range(len(ascii_letters)))

    def write(self, value: str) -> Sequence[Argument]:
        return self._places.write([ascii_letters.index(letter) for letter in value.replace("_", "")])

    def read(self, first: Argument, rest: Iterator[Argument]) -> object:
        letters = "".join(ascii_letters[place or 0] for place in self._places.read(first, rest))
        for language in ("", *LANGUAGES):
            if language.replace("_", "") == letters:
                return language
        raise UnknownControl


class LargeNumber:
    """Such as a Discord id: how many hexadecimal digits it has, and then those."""

    _digits = Counted(range(16))

    def write(self, value: int) -> Sequence[Argument]:
        return self._digits.write([int(digit, 16) for digit in f"{value:x}"])

    def read(self, first: Argument, rest: Iterator[Argument]) -> int:
        number = int("0" + "".join(f"{digit:x}" for digit in self._digits.read(first, rest)), 16)
        if number >= 2**63:
            raise UnknownControl
        return number


class Moves:
    """All the remaining arguments."""

    write = staticmethod(pack)

    def read(self, first: Argument, rest: Iterator[Argument]) -> object:
        return unpack([first, *rest])


class OneOf:
    """Values by their codes, which all have one length."""

    def __init__(self, values: Mapping[tuple[int, ...], object]) -> None:
        self._values: dict[tuple[Argument, ...], object] = {**values}  # type: ignore[dict-item]
        self._codes = {value: code for code, value in values.items()}
        self._more = len(next(iter(values))) - 1

    @classmethod
    def in_order(cls, *values: object) -> "OneOf":
        """Each by its place, so new ones go last."""
        return cls({(place,): value for place, value in enumerate(values)})

    def write(self, value: object) -> Sequence[Argument]:
        return self._codes[value]

    def read(self, first: Argument, rest: Iterator[Argument]) -> object:
        if (code := (first, *islice(rest, self._more))) not in self._values:
            raise UnknownControl
        return self._values[code]


SEAT = Number(range(4))

Flag: TypeAlias = Annotated[bool, OneOf.in_order(False, True)]
HowLong: TypeAlias = Annotated[Until, OneOf.in_order(*UNTIL)]
AnySeat: TypeAlias = Annotated[Seat | None, SEAT]
AnyCity: TypeAlias = Annotated[City | None, Number(CITIES)]
Language: TypeAlias = Annotated[str, LanguageCode()]
"""Empty for none."""
Large: TypeAlias = Annotated[int, LargeNumber()]
Steps: TypeAlias = Annotated[tuple[Move, ...], Moves()]


Cities: TypeAlias = Annotated[tuple[City, ...], Numbers(CITIES)]
Small: TypeAlias = Annotated[int, Number(range(64))]
Settings: TypeAlias = Annotated[tuple[int, ...], Numbers(CHOICES)]
"""A table's options, by the numbers of their choices."""
