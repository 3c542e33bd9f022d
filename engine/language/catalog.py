"""Which languages there are, and which of them is being spoken."""

from collections.abc import Iterator
from contextlib import contextmanager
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
    """A wheel has compiled catalogs, and a checkout has their sources."""
    if language == ENGLISH:
        return NullTranslations()
    source = CATALOGS / f"{language}.po"
    data = compiled(source) if source.exists() else source.with_suffix(".mo").read_bytes()
    return GNUTranslations(BytesIO(data))
