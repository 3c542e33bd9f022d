"""A typed line as words, numbers and marks, and the names among them."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import TypeVar

from engine.names import Names
from engine.refusal import Refusal

T = TypeVar("T")
MARKS = COMMA, SEMICOLON, COLON = ",", ";", ":"
MOST_WORDS_IN_A_NAME = 4

DENIALS = {"none", "nothing", "empty", "no"}

_FILLERS = {"and", "hand", "card", "cards", "yet", "the", "it", *DENIALS}
_LINKS = {"in", "at", "on", "is", "are", "has", "holds", "holding", "with"}
"""Beside another word, "at" is not short for Atlanta."""
_SPELLED_OUT = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight")
_SIGNS = {"blue": "🔵🟦", "yellow": "🟡🟨", "black": "⚫⬛", "red": "🔴🟥", "no": "❌✖✗✘"}
_PAINTED = str.maketrans({sign: f" {word} " for word, signs in _SIGNS.items() for sign in signs})
_AS_MARKS = [
    (re.compile(r"^\s*(\d+[.)]\s|[-–—•·]+)"), ""),  # What begins an item of a list.
    (re.compile(r"['’][sS]\b"), ""),
    (re.compile(r"\s[-–—]+\s|[=(\[]"), COLON),
    (re.compile(r"[|)\]]"), SEMICOLON),
    (re.compile(r"[/+&·•]"), COMMA),
]


def tokens_of(line: str, *, painted: bool = False) -> list[str]:
    """Only letters, digits and MARKS, so a refusal can repeat them. `painted` reads emoji as words."""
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
    bare = ([word for word in words if word.casefold() not in _LINKS] or words for words in pieces(tokens))
    return [thing for words in bare for thing in _named(names, words)]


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


def in_digits(word: str) -> str:
    return str(_SPELLED_OUT.index(word.casefold())) if word.casefold() in _SPELLED_OUT else word


def number(word: str) -> int:
    if not word.isdecimal() or len(word) > 3:
        raise Refusal(f"{echoed([word])} is not a number that fits here.")
    return int(word)
