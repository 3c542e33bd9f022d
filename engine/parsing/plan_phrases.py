"""Cuts a typed plan at its punctuation, into phrases of plain lower-case words."""

import re
import unicodedata

from engine.names import CITY, COLOR, fold
from engine.parsing.tokens import DOT_COLORS, tokens

UNREAD = "_"
"""Stands where a step was meant but has no words that can be read, so that it is refused and not skipped."""

_SEPARATOR = re.compile(r"[-,;.|/\n>]|\b(?:then|first|next|finally)\b")
_LIST_NUMBER = re.compile(r"\b\d [.):]")
_FILLER = re.compile(r"\b(the|an?|my|i|will|please|play|use|cards?|cubes?|pawn|back|again|now|t?here)\b")
_ONLY_AN_ADVERB = re.compile(r"(^|\band\b)(\W*\b(?:back|again)\b)+\W*(?=$|\band\b)")
_DOT_AND_NEXT = re.compile(rf"\b(treat|cure) ([{''.join(DOT_COLORS)}])(?= ?(\w*))")


def phrases(text: str) -> list[str]:
    text = " ".join(fold(token) if token.isalnum() else token for token in tokens(text.strip()))
    if _LIST_NUMBER.match(text):
        text = _LIST_NUMBER.sub(",", text)
    return [_words(phrase) for phrase in _SEPARATOR.split(_DOT_AND_NEXT.sub(_with_its_color, text))]


def _with_its_color(found: re.Match[str]) -> str:
    """A colored dot names the color, unless it only decorates a name."""
    verb, dot, following = found.groups()
    if COLOR.whole(following) is not None or CITY.whole(following) is not None:
        return f"{verb} "
    return f"{verb} {DOT_COLORS[dot]} "


def _words(phrase: str) -> str:
    phrase = _ONLY_AN_ADVERB.sub(rf"\1 {UNREAD} ", phrase)
    words = re.findall(r"\w+", _FILLER.sub(" ", phrase))
    if not words and any(unicodedata.category(char) == "So" for char in phrase):
        return UNREAD
    return " ".join(words)
