"""Lists, labels, days, numbers, ordinals and percentages, as each language writes them."""

from collections.abc import Iterable
from datetime import date
from fractions import Fraction
from functools import cache
from typing import Literal

from babel import Locale
from babel.dates import format_date
from babel.lists import format_list
from babel.numbers import format_decimal, format_percent

from engine.language.catalog import ENGLISH, spoken
from engine.language.messages import Phrase, _, in_form, kept_by_language, lazy_pgettext


@cache
def _locale(language: str) -> Locale:
    return Locale.parse("en_GB" if language == ENGLISH else language)  # It has no comma before "and".


def listed(items: Iterable[str], joint: Literal["and", "or"] = "and") -> str:
    """A form that is asked of the list is asked of each item."""
    every = list(items)

    def say(form: str) -> str:
        said = [in_form(item, form) for item in every]
        return format_list(said, "or" if joint == "or" else "standard", _locale(spoken()))

    return Phrase(say)


def labeled(label: object, text: str) -> str:
    # Translators: Only the colon, with the spaces that your language sets around it.
    return _("{label}: {text}", label=label, text=text)


def calendar_day(iso: str) -> str:
    """As it is typed, 2030-06-30. The form `long` spells it out."""

    def say(form: str) -> str:
        return format_date(date.fromisoformat(iso), "long", _locale(spoken())) if form == "long" else iso

    return Phrase(say)


def number(value: float, decimals: int = 0) -> str:
    """With the language's marks for thousands and decimals. A small whole number needs none of this."""
    pattern = f"#,##0.{'0' * decimals}".rstrip(".")
    return Phrase(lambda form: format_decimal(value, pattern, _locale(spoken())))


_ORDINALS = {
    # Translators: Unicode's (CLDR) ordinal categories. Where your language lacks one, repeat "other".
    "one": lazy_pgettext("ordinal: one", "{n}st"),
    "two": lazy_pgettext("ordinal: two", "{n}nd"),
    "few": lazy_pgettext("ordinal: few", "{n}rd"),
    "other": lazy_pgettext("ordinal: other", "{n}th"),
}


def ordinal(n: int) -> str:
    def say(form: str) -> str:
        return in_form(_ORDINALS.get(_locale(spoken()).ordinal_form(n), _ORDINALS["other"])(n=n), form)

    return Phrase(say)


@kept_by_language(512)
def _percents(whole: int) -> str:
    return Phrase(lambda form: format_percent(whole / 100, locale=_locale(spoken())))


def percent(chance: Fraction | float) -> str:
    """Whole percents, in which only the impossible is 0% and only the certain 100%."""
    share, whole = chance.as_integer_ratio()
    if 0 < 100 * share < whole:
        return _("under {percent}", percent=_percents(1))
    if 99 * whole < 100 * share < 100 * whole:
        return _("over {percent}", percent=_percents(99))
    return _percents(
        int(chance * 100 + 0.5) if isinstance(chance, float) else (200 * share + whole) // (2 * whole)
    )
