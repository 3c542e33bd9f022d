"""Which languages there are, and which of them is being spoken."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from functools import cache
from gettext import GNUTranslations, NullTranslations
from io import BytesIO
from pathlib import Path

from babel import Locale
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

ENGLISH = "en"
CATALOGS = Path(__file__).with_name("catalogs")
LANGUAGES = [ENGLISH, *sorted({file.stem for file in CATALOGS.glob("*.[pm]o")})]

_language = ContextVar("language", default=ENGLISH)
spoken = _language.get


@contextmanager
def speaking(language: str) -> Iterator[None]:
    """Messages made inside are in this language. One that we lack is English."""
    token = _language.set(language if language in LANGUAGES else ENGLISH)
    try:
        yield
    finally:
        _language.reset(token)


def closest(tag: str) -> str:
    """Our language for a tag such as `es-419` or `pt-BR`."""
    wanted = tag.replace("-", "_").lower()
    same = [each for each in LANGUAGES if each.lower() == wanted]
    kindred = [each for each in LANGUAGES if each.partition("_")[0] == wanted.partition("_")[0]]
    return [*same, *kindred, ENGLISH][0]


def language_name(language: str) -> str:
    """As its own speakers write it."""
    name = Locale.parse(language).display_name or language
    return name[0].upper() + name[1:]


def compiled(source: Path) -> bytes:
    result = BytesIO()
    with source.open("rb") as file:
        write_mo(result, read_po(file))
    return result.getvalue()


@cache
def translations(language: str) -> NullTranslations:
    """A wheel has compiled catalogs. In a checkout, they are compiled when their sources have changed."""
    if language == ENGLISH:
        return NullTranslations()
    source, made = CATALOGS / f"{language}.po", CATALOGS / f"{language}.mo"
    if not source.exists() or (made.exists() and made.stat().st_mtime > source.stat().st_mtime):
        return GNUTranslations(BytesIO(made.read_bytes()))
    data, draft = compiled(source), made.with_suffix(f".{os.getpid()}.draft")
    with suppress(OSError):  # A checkout may be read-only.
        draft.write_bytes(data)
        draft.replace(made)
    return GNUTranslations(BytesIO(data))
