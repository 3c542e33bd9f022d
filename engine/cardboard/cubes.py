"""Lists of cubes: "Paris 3", "3 Paris", "Milan 2, 1 black" and "3 cubes: Paris, Lima"."""

from collections.abc import Iterator, Sequence
from itertools import dropwhile, groupby, pairwise

from engine.cardboard.words import COLON, COMMA, SEMICOLON, all_named, in_digits, number
from engine.names import CITY, Names
from engine.refusal import Refusal
from engine.world import CITY_NAMES, COLOR_NAMES, COLOR_OF, City, Color

_UNCLEAR = "Put commas between the cities, so that it is clear which cubes are whose."
_FILLERS = {"cube", "cubes", "x", "in", "on", "each"}
_CITY_OR_COLOR = Names("city or color", {name: name for name in (*CITY_NAMES, *COLOR_NAMES)})


class CubeList:
    """A "Black:" or "3:" holds for the rest of its line. Alone on one, it holds until the next such."""

    def __init__(self) -> None:
        self._above: list[int | str] = []
        self._after_a_comma: list[int | str] = []

    def read(self, line: Sequence[str]) -> Iterator[tuple[City, Color, int]]:
        tokens = [in_digits(token) for token in line if token.casefold() not in _FILLERS]
        alone = _parts(tokens)
        if not any(map(_is_city, alone)) and (len(alone) == 1 or (alone and tokens[-1] == COLON)):
            self._above, self._after_a_comma = alone, []
            return
        shared, city = self._after_a_comma or self._above, None
        for is_mark, run in groupby(tokens, (COMMA, SEMICOLON).__contains__):
            words = [] if is_mark else list(dropwhile(COLON.__eq__, run))
            if COLON in words and not any(map(_is_city, head := _parts(words[: words.index(COLON)]))):
                shared, words = _with_shared(head, self._above), words[words.index(COLON) :]
            if any(word.isdecimal() and after == COLON for word, after in pairwise(words)):
                raise Refusal(_UNCLEAR)
            parts = _parts(words)
            if parts and not any(map(_is_city, parts)):
                if city is None:
                    raise Refusal("Say which city these cubes are in, such as “Paris 3”.")
                yield from _amounts(city, parts)
            for city, amounts in _by_city(parts):
                yield from _amounts(city, _with_shared(amounts, shared))
        self._after_a_comma = shared if tokens[-1:] == [COMMA] else []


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
