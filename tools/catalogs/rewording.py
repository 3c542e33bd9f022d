"""Which messages have been reworded, and what they said before. Tests of behavior go on hearing that."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import product

from babel.messages.catalog import Catalog
from babel.messages.pofile import read_po, write_po
from rapidfuzz import fuzz

from tools.catalogs.extract import ROOT, Found, places

RECORD = ROOT / "tests/earlier_wording.po"
_NOT_SENTENCES = ("engine/language/names.py", "bot/discord/commands")

Text = str | tuple[str, ...]
Wordings = dict[tuple[str | None, Text], Text]
"""From a message's context and present text to its earlier text."""


def _text(value: object) -> Text:
    return tuple(value) if isinstance(value, tuple | list) else str(value)


def _kind(file: str, context: str | None, text: Text) -> tuple[object, ...]:
    """What a rewording leaves as it is."""
    named = places(text) if isinstance(text, str) else {"n"}.union(*map(places, text))
    return file, context, type(text), frozenset(named)


def reworded(catalog: Catalog, found: Iterable[Found]) -> Wordings:
    """Since the catalog's last update: a new message, where one of its kind is gone, most alike first."""
    before, now = defaultdict(set), defaultdict(set)
    for message in catalog:
        for file, _line in message.locations:
            before[_kind(file, message.context, _text(message.id))].add((message.context, _text(message.id)))
    for each in found:
        if each.file not in _NOT_SENTENCES:
            now[_kind(each.file, each.context, each.id)].add((each.context, each.id))
    known, result = set().union(*before.values()), {}
    for kind, present in now.items():
        pairs, taken = sorted(product(present - known, before[kind] - present)), set()
        for new, old in sorted(pairs, key=lambda pair: -fuzz.ratio(str(pair[0][1]), str(pair[1][1]))):
            if not {new, old} & taken:
                taken |= {new, old}
                result[new] = old[1]
    return result


def recorded() -> Wordings:
    with RECORD.open("rb") as file:
        return {(each.context, _text(each.id)): _text(each.string) for each in read_po(file) if each.id}


def earliest(catalog: Catalog, found: list[Found]) -> Wordings:
    """What is recorded, and what has been reworded since, perhaps once more."""
    record, present = recorded(), {(each.context, each.id) for each in found}
    since = {new: record.get((new[0], old), old) for new, old in reworded(catalog, found).items()}
    return {key: text for key, text in (record | since).items() if key in present and key[1] != text}


def record(wordings: Wordings) -> None:
    catalog = Catalog()
    for (context, present), earlier in wordings.items():
        catalog.add(present, earlier, context=context).flags.clear()
    with RECORD.open("wb") as file:
        file.write(b"# Messages that were reworded (msgid), and what tests of behavior hear (msgstr).\n\n")
        write_po(file, catalog, width=0, omit_header=True, sort_output=True)
