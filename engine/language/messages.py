"""Whole sentences with named places, and the forms that a translation can ask of what fills them."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache, lru_cache, wraps
from string import Formatter
from typing import Any, ParamSpec, TypeVar

from engine.language.catalog import spoken, translations

P = ParamSpec("P")
T = TypeVar("T")


def kept_by_language(most: int) -> Callable[[Callable[P, T]], Callable[P, T]]:
    """An `lru_cache` for what has words in it. All languages share its room."""

    def decorate(make: Callable[P, T]) -> Callable[P, T]:
        kept: Callable[..., T] = lru_cache(most)(lambda _catalog, *args, **named: make(*args, **named))

        @wraps(make)
        def in_language(*args: Any, **named: Any) -> T:
            return kept(translations(spoken()), *args, **named)

        return in_language

    return decorate


class Phrase(str):
    """Text in the language being spoken, which can say itself again.

    `str()` and a place in a message do that, in the language that is spoken by then. So a refusal can be
    raised before anybody knows who reads it. `say` is given the form that is asked for, or "".
    """

    __slots__ = "language", "say"
    say: Callable[[str], str]
    language: str

    def __new__(cls, say: Callable[[str], str]) -> "Phrase":
        self = super().__new__(cls, say(""))
        self.say, self.language = say, spoken()
        return self

    def __str__(self) -> str:
        return str.__str__(self if self.language == spoken() else self.say(""))

    def __format__(self, spec: str) -> str:
        return in_form(self, spec) if spec.isidentifier() else format(str(self), spec)

    def __reduce__(self) -> tuple[type[str], tuple[str]]:
        return str, (str(self),)


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def in_form(text: str, form: str) -> str:
    """`dative` asks for that form, `Dative` for it with a capital, and `m=prêt/f=prête` picks by gender."""
    if not form:
        return str(text)
    if "=" in form:
        choices = dict(choice.split("=", 1) for choice in form.split("/"))
        genders = re.findall(r"\w+", in_form(text, "gender"))
        return choices[next((each for each in choices if each in genders), next(iter(choices)))]
    said = text.say(form.lower()) if isinstance(text, Phrase) else str(text)
    return capital(said) if form[:1].isupper() else said


@cache
def forms(translation: str) -> dict[str, str]:
    """Reads `Sanitäter | the=der Sanitäter | gender=m`. The plain form is under ""."""
    plain, *others = re.split(r" \| ([a-z_]+)=", translation)
    return {"": plain, **dict(zip(others[::2], others[1::2], strict=True))}


@cache
def _parts(message: str) -> list[tuple[str, str | None, str]]:
    return [(text, place, spec or "") for text, place, spec, _conversion in Formatter().parse(message)]


def _field(value: object, spec: str) -> str:
    if isinstance(value, Lazy):
        value = value()
    if not spec:
        return str(value)
    if isinstance(value, str) or re.match(r"[^\W\d]{2}|\w+=", spec):  # A number has no forms.
        return in_form(value if isinstance(value, str) else str(value), spec)
    return format(value, spec)


def _phrase(look_up: Callable[[], str], places: Mapping[str, object]) -> str:
    def say(form: str) -> str:
        known = forms(look_up())
        parts = _parts(known.get(form, known[""]))
        return "".join([text + _field(places[place], spec) if place else text for text, place, spec in parts])

    return Phrase(say)


@kept_by_language(2048)
def _without_places(context: str, message: str) -> str:
    return _message(context, message, {})


def _message(context: str, message: str, places: Mapping[str, object]) -> str:
    if context:
        return _phrase(lambda: translations(spoken()).pgettext(context, message), places)
    return _phrase(lambda: translations(spoken()).gettext(message), places)


def _(message: str, /, **places: object) -> str:
    return _message("", message, places) if places else _without_places("", message)


def ngettext(one: str, many: str, n: int, /, **places: object) -> str:
    """The number fills the place `{n}`."""
    return _plural(one, many, n, places) if places else _only_a_number(one, many, n)


def _plural(one: str, many: str, n: int, places: Mapping[str, object]) -> str:
    return _phrase(lambda: translations(spoken()).ngettext(one, many, n), {"n": n, **places})


@kept_by_language(1024)
def _only_a_number(one: str, many: str, n: int) -> str:
    return _plural(one, many, n, {})


def pgettext(context: str, message: str, /, **places: object) -> str:
    """For words that mean several things, or too little alone. Only translators see the context."""
    return _message(context, message, places) if places else _without_places(context, message)


@dataclass(frozen=True)
class Lazy:
    """A message in a constant. Call it, with its places, where it is needed."""

    message: str
    context: str = ""

    def __call__(self, **places: object) -> str:
        return pgettext(self.context, self.message, **places)

    def __str__(self) -> str:
        return str(self())


def lazy(message: str, /) -> Lazy:
    return Lazy(message)


def lazy_pgettext(context: str, message: str, /) -> Lazy:
    return Lazy(message, context)
