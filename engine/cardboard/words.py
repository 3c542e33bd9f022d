"""A typed line as words, numbers and marks, and the names and cubes among them."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import dropwhile, groupby, pairwise
from typing import TypeVar

from engine.names import CITY, Names
from engine.refusal import Refusal
from engine.world import CITY_NAMES, COLOR_NAMES, COLOR_OF, City, Color

T = TypeVar("T")
MARKS = COMMA, SEMICOLON, COLON = ",", ";", ":"
MOST_WORDS_IN_A_NAME = 4

_UNCLEAR = "Put commas between the cities, so that it is clear which cubes are whose."
_FILLERS = {"and", "hand", "card", "cards", "none", "nothing", "empty", "no", "yet", "the"}
_CUBE_FILLERS = {"cube", "cubes", "x", "in", "on", "each"}
_SPELLED_OUT = {"one": "1", "two": "2", "three": "3"}
_PAINTED = str.maketrans(
    {
        sign: f" {color} "
        for color, signs in {"blue": "🔵🟦", "yellow": "🟡🟨", "black": "⚫⬛", "red": "🔴🟥"}.items()
        for sign in signs
    }
)
_AS_MARKS = [
    (re.compile(r"^\s*(\d+[.)]\s|[-–—•·]+)"), ""),  # What begins an item of a list.
    (re.compile(r"\s[-–—]+\s|[=(\[]"), COLON),
    (re.compile(r"[|)\]]"), SEMICOLON),
    (re.compile(r"[/+&·•]"), COMMA),
]
_CITY_OR_COLOR = Names("city or color", {name: name for name in (*CITY_NAMES, *COLOR_NAMES)})


def tokens_of(line: str, *, painted: bool = False) -> list[str]:
    """Only letters, digits and MARKS, so a refusal can repeat them. `painted` reads emoji as colors."""
    line = unicodedata.normalize("NFKC", line.translate(_PAINTED) if painted else line)
    for signs, mark in _AS_MARKS:
        line = signs.sub(mark, line)
    return re.findall(r"\d+|[^\W\d_]+|[,;:]", line)


def pieces(tokens: Sequence[str]) -> Iterator[list[str]]:
    """What stands between the marks, without the words that say nothing."""
    for is_mark, run in groupby(tokens, MARKS.__contains__):
        if not is_mark and (words := [word for word in run if word.casefold() not in _FILLERS]):
            yield words


def all_named(names: Names[T], tokens: Sequence[str]) -> list[T]:
    return [thing for words in pieces(tokens) for thing in _named(names, words)]


def _named(names: Names[T], words: Sequence[str]) -> list[T]:
    """Names need no commas between them: each takes as many words as it can."""
    things, at = [], 0
    while at < len(words):
        for end in range(min(len(words), at + MOST_WORDS_IN_A_NAME), at, -1):
            if (thing := names.meant(" ".join(words[at:end]))) is not None:
                break
        else:
            # In "Los Angles" it is the second word that fails, but both make the better guess.
            thing = _found(names, words if len(words) == 2 and names.whole(words[0]) is None else [words[at]])
        things.append(thing)
        at = end
    return things


def _found(names: Names[T], words: Sequence[str]) -> T:
    try:
        return names.find(" ".join(words))
    except Refusal as refusal:
        raise Refusal(f"{echoed(words)}: {refusal}") from None


def echoed(words: Sequence[str]) -> str:
    return f"“{' '.join(words)[:30]}”"


def number(word: str) -> int:
    if not word.isdecimal() or len(word) > 3:
        raise Refusal(f"{echoed([word])} is not a number that fits here.")
    return int(word)


def cubes_of(line: Sequence[str]) -> Iterator[tuple[City, Color, int]]:
    """Reads "Paris 3", "3 Paris", "Milan 2, 1 black" and "3 cubes: Paris, Lima"."""
    tokens = [_SPELLED_OUT.get(t.casefold(), t) for t in line if t.casefold() not in _CUBE_FILLERS]
    shared: list[int | str] = []
    city = None
    for is_mark, run in groupby(tokens, (COMMA, SEMICOLON).__contains__):
        words = [] if is_mark else list(dropwhile(COLON.__eq__, run))
        if COLON in words and not any(map(_is_city, head := _parts(words[: words.index(COLON)]))):
            shared, words = head, words[words.index(COLON) :]
        if any(word.isdecimal() and after == COLON for word, after in pairwise(words)):
            raise Refusal(_UNCLEAR)
        parts = _parts(words)
        if parts and not any(map(_is_city, parts)):
            if city is None:
                raise Refusal("Say which city these cubes are in, such as “Paris 3”.")
            yield from _amounts(city, parts)
        for city, amounts in _by_city(parts):
            yield from _amounts(city, _with_shared(amounts, shared))


def _parts(words: Sequence[str]) -> list[int | str]:
    """Numbers, and the proper names of cities and colors."""
    parts: list[int | str] = []
    for is_number, group in groupby(words, str.isdecimal):
        run = list(group)
        parts += map(number, run) if is_number else all_named(_CITY_OR_COLOR, run)
    return parts


def _is_city(part: int | str) -> bool:
    return part in CITY_NAMES


def _by_city(parts: Sequence[int | str]) -> Iterator[tuple[City, list[int | str]]]:
    """With several cities, their amounts all stand before them or all behind them."""
    runs = [list(run) for _, run in groupby(parts, _is_city)]
    if sum(map(_is_city, parts)) == 1:
        runs = [[part for part in parts if _is_city(part)], [part for part in parts if not _is_city(part)]]
    leading = bool(runs) and not _is_city(runs[0][0])
    if leading and len(runs) % 2 and len(runs) > 1:
        raise Refusal(_UNCLEAR)
    for at in range(leading, len(runs), 2):
        amounts = runs[at - 1] if leading else runs[at + 1] if runs[at + 1 :] else []
        for name in runs[at]:
            yield CITY.things[str(name)], amounts if leading or name == runs[at][-1] else []


def _with_shared(own: list[int | str], shared: list[int | str]) -> list[int | str]:
    """After "3:" a city needs no number, and after "black:" no color."""
    return own + [part for part in shared if type(part) not in map(type, own)]


def _amounts(city: City, parts: Sequence[int | str]) -> Iterator[tuple[City, Color, int]]:
    """Each number with the color beside it, or else the city's own."""
    color_first, rest = bool(parts) and isinstance(parts[0], str), list(parts)
    while True:
        color = rest.pop(0) if color_first and rest and isinstance(rest[0], str) else None
        if not rest or not isinstance(count := rest.pop(0), int):
            raise Refusal(f"Say how many cubes {CITY_NAMES[city]} has, such as “{CITY_NAMES[city]} 2”.")
        if not color_first and rest and isinstance(rest[0], str):
            color = rest.pop(0)
        yield city, COLOR_NAMES.index(str(color)) if color else COLOR_OF[city], count
        if not rest:
            return
