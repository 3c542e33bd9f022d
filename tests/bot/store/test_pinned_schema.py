"""What is stored is pinned, tag by tag and name by name.

A change here is a change of format: an older release could not read it. Add a migration, unless this format
is still unreleased, and write the pin anew with `python -m tests.bot.store.test_pinned_schema`.
"""

import sqlite3
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from msgspec import inspect

from bot.host.log import Entry
from bot.host.notices import Notice
from bot.host.preferences import Preferences
from bot.host.scores import Score
from bot.host.table import Table
from bot.store.schema import MIGRATIONS, migrate

PIN = Path(__file__).parents[2] / "fixtures" / f"format-{len(MIGRATIONS)}-schema.txt"


def shapes(kind, path):
    """A line for each value that JSON of this kind can hold. No class name or field order shows in it."""
    if isinstance(kind, inspect.StructType):
        assert not kind.array_like, path
        path += f"[{kind.tag_field}={kind.tag}]" if kind.tag else ""
        yield f"{path}: object"
        for field in kind.fields:
            yield from shapes(field.type, f"{path}.{field.encode_name}{'' if field.required else '?'}")
    elif isinstance(kind, inspect.UnionType):
        yield from (line for each in kind.types for line in shapes(each, path))
    elif isinstance(kind, inspect.TupleType):
        yield from (line for n, each in enumerate(kind.item_types) for line in shapes(each, f"{path}[{n}]"))
    elif isinstance(kind, inspect.CollectionType):
        yield from shapes(kind.item_type, f"{path}[]")
    elif isinstance(kind, inspect.DictType):
        yield from shapes(kind.value_type, f"{path}{{}}")
    elif isinstance(kind, inspect.LiteralType | inspect.EnumType):
        values = kind.values if isinstance(kind, inspect.LiteralType) else [each.value for each in kind.cls]
        yield f"{path}: {' | '.join(sorted(map(str, values)))}"
    else:
        yield f"{path}: {type(kind).__name__.removesuffix('Type').lower()}"


def schema():
    roots = {"snapshot": Table, "entry": Entry, "notice": Notice, "preferences": Preferences}
    roots["computers"] = Score
    lines = [line for name, kind in roots.items() for line in shapes(inspect.type_info(kind), name)]
    with TemporaryDirectory() as folder:
        migrate(path := Path(folder) / "games.db")
        with closing(sqlite3.connect(path)) as connection:
            columns = "SELECT m.name, c.name, c.type FROM sqlite_master m, pragma_table_info(m.name) c"
            lines += ["sql {}.{}: {}".format(*row) for row in connection.execute(columns)]
    return sorted(lines)


def test_what_is_stored_is_as_pinned():
    assert schema() == PIN.read_text("utf-8").splitlines()


if __name__ == "__main__":
    PIN.write_text("\n".join([*schema(), ""]), "utf-8")
