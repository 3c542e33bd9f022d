"""Cuts a typed plan at its punctuation, into phrases of plain lower-case words."""

import re
import unicodedata

from engine.names import CITY, COLOR

UNREAD = "_"
"""Stands where a step was meant but has no words that can be read, so that it is refused and not skipped."""

_SEPARATOR = re.compile(
    r"[,;|/\n\r>→⇒➔➜➡⟶–—]|\s-|(?<!\bst)(?<!\bgovt)(?<!\bops)\.|\b(?:then|first|next|finally)\b"
)
_LIST_NUMBER = re.compile(r"(?:^|(?<=[\s,;]))\d[.):]")
_FILLER = re.compile(
    r"\b(the|an?|my|i|ll|will|please|play|use|cards?|cubes?|pawn|back|again|now|t?here)\b|(?<=\w)['’]s\b"
)
# The last period of "L.A." also ends the step, unless the sentence plainly goes on.
_INITIALS = re.compile(r"\b[a-z](?:\.[a-z]\b)+(?:\.(?=['’]| (?:to|from|with|using|by|card|city|and)\b))?")
_WORD_AND_NEXT = re.compile(r"\b(\w+)[,. ]+(?=(\w+))")
_ONLY_AN_ADVERB = re.compile(r"(^|\band\b)(\W*\b(?:back|again)\b)+\W*(?=$|\band\b)")
_DOTS = {"blue": "🔵🟦💙", "yellow": "🟡🟨💛", "black": "⚫⬛🖤", "red": "🔴🟥❤"}
_DOT_AND_NEXT = re.compile(rf"\b(treat|cure) ?([{''.join(_DOTS.values())}])(?= ?(\w*))")


def phrases(text: str) -> list[str]:
    text = unicodedata.normalize("NFKD", text.strip()).casefold().replace("×", " x").replace("&", " and ")
    text = "".join(char for char in text if unicodedata.category(char) != "Mn")
    if _LIST_NUMBER.match(text):
        text = _LIST_NUMBER.sub(",", text)
    text = _DOT_AND_NEXT.sub(_with_its_color, _whole_names(text))
    return [_words(phrase) for phrase in _SEPARATOR.split(text)]


def _whole_names(text: str) -> str:
    """Takes the punctuation out of names such as "L.A." and "Washington, D. C.", where it ends no step."""
    text = _INITIALS.sub(lambda found: found[0].replace(".", ""), text)
    for _ in range(2):
        text = _WORD_AND_NEXT.sub(lambda two: two[0] if CITY.exact(two[1] + two[2]) is None else two[1], text)
    return text


def _with_its_color(found: re.Match[str]) -> str:
    """A colored dot names the color, unless it only decorates a name."""
    verb, dot, following = found.groups()
    if COLOR.exact(following) is not None or CITY.whole(following) is not None:
        return f"{verb} "
    return f"{verb} {next(color for color, dots in _DOTS.items() if dot in dots)} "


def _words(phrase: str) -> str:
    phrase = _ONLY_AN_ADVERB.sub(rf"\1 {UNREAD} ", phrase.replace("_", " "))
    words = re.findall(r"\w+", _FILLER.sub(" ", phrase))
    if not words and any(unicodedata.category(char) == "So" for char in phrase):
        return UNREAD
    return " ".join(words)
