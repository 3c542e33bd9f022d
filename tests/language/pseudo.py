"""A language made from English by rule: a third longer, and in full-width letters."""

import re
from gettext import NullTranslations
from string import ascii_letters

PSEUDO = "fi"
"""Any code will do that Discord and Babel know."""
_WIDE = {ord(letter): ord(letter) + 0xFEE0 for letter in ascii_letters}
_KEPT = re.compile(r"(\{[^{}]*\}|`[^`]*`|<[^<>]*>| \| [a-z]+=)")
_NOT_WORDS = re.compile(r"`[^`]*`|<[^<>]*>|https://\S+|\b(ja|tai)\b")
"""The last two are Babel's "and" and "or"."""


def _word(match):
    word = match[0]
    return (word + word[-1].lower() * round(len(word) * 0.4)).translate(_WIDE)


def stretched(message):
    parts = _KEPT.split(message)
    return "".join(part if n % 2 else re.sub("[A-Za-z]+", _word, part) for n, part in enumerate(parts))


class Stretched(NullTranslations):
    def gettext(self, message):
        return stretched(message)

    def pgettext(self, context, message):
        return stretched(message)

    def ngettext(self, one, many, n):
        return stretched(one if n == 1 else many)


def english_in(text):
    """Commands and typed words in backticks are English everywhere."""
    return re.findall("[A-Za-z]{2,}", _NOT_WORDS.sub("", text))


def is_pseudo(text):
    return any(chr(letter) in text for letter in _WIDE.values()) and not english_in(text)
