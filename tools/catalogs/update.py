"""Brings a catalog in step with the code."""

from babel.messages.catalog import Catalog
from babel.messages.pofile import read_po, write_po

from engine.language.catalog import CATALOGS
from tools.catalogs.extract import Found
from tools.catalogs.places import in_cldr


def read(language: str) -> Catalog:
    with (CATALOGS / f"{language}.po").open("rb") as file:
        return read_po(file, locale=language, abort_invalid=True)


def write(language: str, catalog: Catalog) -> None:
    for message in catalog:
        message.flags &= {"fuzzy"}  # Not Babel's guess at the format: gettext's tools reject our forms.
    with (CATALOGS / f"{language}.po").open("wb") as file:
        write_po(file, catalog, width=0, ignore_obsolete=True, include_lineno=False)


def updated(language: str, found: list[Found]) -> Catalog:
    """A reworded message keeps its translation, marked fuzzy. That is not used until the mark is removed."""
    if (CATALOGS / f"{language}.po").exists():
        catalog = read(language)
    else:
        catalog = Catalog(language, header_comment="", project="pandemic-bot", fuzzy=False)
    template = Catalog()
    for each in found:
        template.add(each.id, None, [(each.file, 0)], auto_comments=each.notes, context=each.context)
    translated = any(message.id and message.string for message in catalog)
    catalog.update(template, no_fuzzy_matching=not translated, update_creation_date=False)
    for message in catalog:
        if message.context == "city" and not message.string:
            message.string = in_cldr(str(message.id), language) or ""
    return catalog
