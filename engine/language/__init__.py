"""Messages in the reader's language. docs/developers/languages.md says how to write one."""

from engine.language.catalog import ENGLISH, LANGUAGES, closest, language_name, speaking, spoken
from engine.language.formats import calendar_day, labeled, listed, number, ordinal, percent
from engine.language.messages import (
    Lazy,
    Phrase,
    _,
    capital,
    kept_by_language,
    lazy,
    lazy_pgettext,
    ngettext,
    pgettext,
)
from engine.language.names import card_name, city_name, color_name, role_name

__all__ = [
    "ENGLISH",
    "LANGUAGES",
    "Lazy",
    "Phrase",
    "_",
    "calendar_day",
    "capital",
    "card_name",
    "city_name",
    "closest",
    "color_name",
    "kept_by_language",
    "labeled",
    "language_name",
    "lazy",
    "lazy_pgettext",
    "listed",
    "ngettext",
    "number",
    "ordinal",
    "percent",
    "pgettext",
    "role_name",
    "speaking",
    "spoken",
]
