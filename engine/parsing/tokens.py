"""Typed text as words, numbers and signs. Plans and positions are both read from these."""

import re
import unicodedata

from engine.names import CITY

_DOTS = {"blue": "🔵🟦💙", "yellow": "🟡🟨💛", "black": "⚫⬛🖤", "red": "🔴🟥❤"}
DOT_COLORS = {dot: color for color, dots in _DOTS.items() for dot in dots}
_SPELLINGS = {
    r"\r\n?|[\v\f\x1c-\x1e\x85\u2028\u2029]": "\n",
    r"[-=]*[>→⇒➔➜➡⟶]": ">",
    r"(?<=[^\W\d])-(?=[^\W\d])|_": " ",
    r"[-–—−]+": "-",
    r"(?<=\w)['’](s|m|re|ve|ll)\b|(?<=gov)['’]t": "",
    r"\b(st|govt?|ops|inf)\.": r"\1 ",
    "×": " x ",
    "&": " and ",
}
# The last period of "L.A." also ends the sentence, unless that plainly goes on.
_INITIALS = re.compile(
    r"(?i)\b[a-z](?:\.[a-z]\b)+(?:\.(?=['’:,]| (?:[\d/]|(?:to|from|with|using|by|card|city|and|has)\b)))?"
)
_WORD_AND_NEXT = re.compile(r"\b([^\W\d]+)[,. ]+(?=([^\W\d]+))")


def tokens(text: str) -> list[str]:
    """Each sign is a token, as are a tab and the end of a line. Words keep their case and accents."""
    text = unicodedata.normalize("NFKC", text)
    text = "".join(char for char in text if unicodedata.category(char) not in ("Mn", "Cf"))
    text = _INITIALS.sub(lambda found: found[0].replace(".", ""), text)
    for spelling, plain in _SPELLINGS.items():
        text = re.sub(spelling, plain, text, flags=re.IGNORECASE)
    for _ in range(2):  # The punctuation in "Washington, D. C." parts nothing.
        text = _WORD_AND_NEXT.sub(lambda two: two[0] if CITY.exact(two[1] + two[2]) is None else two[1], text)
    return re.findall(r"\d+|[^\W\d]+|[\S\t\n]", text)
