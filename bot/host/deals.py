"""A deal that more than one table can play: its name, and the luck that comes with it."""

import re
from contextlib import suppress
from datetime import UTC, date, datetime
from random import Random
from typing import Literal, NamedTuple, TypeAlias

from msgspec import Struct

from bot.host.options import DAY, Difficulty
from engine.deal import deal
from engine.language import ENGLISH
from engine.pieces import DIFFICULTIES, Role
from engine.state import State

DealKind: TypeAlias = Literal["game", "daily", "challenge"]

CODE_LETTERS = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
"""Crockford's base 32, which has no two that look alike."""
CODE_LENGTH = 8
_AS_MEANT = str.maketrans("OIL", "011", " -`")


class Deal(Struct, frozen=True, omit_defaults=True):
    code: str
    """Only a name. It is drawn at random, apart from the cards."""
    key: str
    """The secret that orders each Epidemic's shuffle."""
    difficulty: Difficulty
    seats: int
    kind: DealKind = "game"
    name: str = ""
    """A challenge's name, or a daily deal's date."""
    closes: float | None = None
    """A game that begins after this Unix time is not ranked."""
    language: str = ENGLISH
    """Of a challenge's cards."""

    def is_open(self, unix_time: float) -> bool:
        """Whether it is a daily deal or a challenge that still takes tables."""
        return self.closes is not None and unix_time < self.closes

    def is_closed(self, unix_time: float) -> bool:
        return self.closes is not None and unix_time >= self.closes


class Dealt(NamedTuple):
    deal: Deal
    opening: State


def new_deal(
    rng: Random,
    difficulty: Difficulty,
    seats: int,
    kind: DealKind = "game",
    name: str = "",
    closes: float | None = None,
) -> Deal:
    code = "".join(rng.choices(CODE_LETTERS, k=CODE_LENGTH))
    return Deal(code, rng.randbytes(16).hex(), difficulty, seats, kind, name, closes)


def dealt_ahead(named: Deal, rng: Random) -> Dealt:
    """For a deal that exists before any table has begun it."""
    return Dealt(named, deal(rng.sample(list(Role), named.seats), DIFFICULTIES[named.difficulty], rng))


def as_code(text: str) -> str:
    """The code that somebody who typed this would mean."""
    return text.upper().translate(_AS_MEANT)


def day_of(unix_time: float) -> str:
    return datetime.fromtimestamp(unix_time, UTC).date().isoformat()


def day_named(text: str, unix_time: float) -> str | None:
    """The date that is meant by `daily`, `yesterday`, a date, or a daily deal's name as it is printed."""
    words = re.findall(r"[\w-]+", re.sub("['\N{RIGHT SINGLE QUOTATION MARK}]s", "", text.casefold()))
    match [word for word in words if word not in ("the", "daily", "deal", "of")]:
        case [] if "daily" in words:
            return day_of(unix_time)
        case ["today"]:
            return day_of(unix_time)
        case ["yesterday"]:
            return day_of(unix_time - DAY)
        case [word] if word.count("-") == 2:
            with suppress(ValueError):
                return date.fromisoformat(word).isoformat()
    return None
