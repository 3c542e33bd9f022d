"""The messages of the code, the templates and the game's data, and mistakes in how they are written."""

import ast
from collections.abc import Iterator
from itertools import takewhile
from pathlib import Path
from string import Formatter
from typing import NamedTuple

from babel.messages.extract import extract_from_file

from bot.discord.commands import translating
from engine.language import Lazy
from engine.language.names import USUAL_FORMS
from engine.pieces import CARD_NAMES, Role
from engine.world import CITY_COUNT, CITY_NAMES, COLOR_NAMES
from render.rulebook import POWERS, TOPICS

ROOT = Path(__file__).parents[2]
_TEXTS = {"_": 1, "lazy": 1, "ngettext": 2, "pgettext": 2, "lazy_pgettext": 2}
"""How many literal texts each function begins with."""
_NOTE = "Translators:"
BUTTON = 80
_CONTROLS = {
    "Button": [("A button", BUTTON)],
    "Link": [("A button", BUTTON)],
    "Menu": [("A menu's placeholder", 150)],
    "Option": [("A menu's option", 100), None, ("The detail of a menu's option", 100)],
    "Form": [("A form's title", 45), ("A form's question", 45)],
}
"""What each argument is, with the most characters that Discord takes there."""


class Found(NamedTuple):
    file: str
    line: int
    context: str | None
    id: str | tuple[str, str]
    notes: tuple[str, ...] = ()
    limit: int | None = None
    """The most characters that Discord takes there."""


class Mistake(NamedTuple):
    file: str
    line: int
    what: str


def places(message: str) -> set[str]:
    return {name for _, name, _, _ in Formatter().parse(message) if name is not None}


def sources() -> list[Path]:
    code = [file for package in ("engine", "render", "bot") for file in (ROOT / package).rglob("*.py")]
    code.remove(ROOT / "engine/language/messages.py")
    return sorted([*code, *(ROOT / "bot/web/templates").rglob("*.html")])


def everything() -> Iterator[Found | Mistake]:
    yield from _names()
    for where, text in translating.messages():
        yield Found(
            "bot/discord/commands",
            0,
            text.context or None,
            text.message,
            (f"{where} (up to 100 characters)",),
            100,
        )
    for text in (*(each for topic in TOPICS for each in topic.messages), *map(Lazy, POWERS.values())):
        yield Found("render/rulebook.toml", 0, text.context or None, text.message)
    for file in sources():
        yield from in_file(file)


def _names() -> Iterator[Found]:
    kinds = {"role": list(Role), "color": COLOR_NAMES, "card": CARD_NAMES[CITY_COUNT:], "city": CITY_NAMES}
    for kind, names in kinds.items():
        note = f"The forms of any {kind} that does not give its own."
        yield Found("engine/language/names.py", 0, f"every {kind}", USUAL_FORMS[kind], (note,))
        yield from (Found("engine/language/names.py", 0, kind, str(name)) for name in names)


def in_file(path: Path) -> Iterator[Found | Mistake]:
    file = path.resolve().relative_to(ROOT).as_posix()
    if path.suffix == ".py":
        yield from in_code(file, path.read_text("utf-8"))
        return
    keywords = {"_": None, "ngettext": (1, 2), "pgettext": ((1, "c"), 2)}
    for line, text, notes, context in extract_from_file(
        "jinja2.ext:babel_extract", path, keywords, [_NOTE], {"silent": "false"}, strip_comment_tags=True
    ):
        yield Found(file, line, context, text, tuple(notes))


def in_code(file: str, source: str) -> Iterator[Found | Mistake]:
    tree, lines = ast.parse(source), source.splitlines()
    nodes = sorted(
        (node for node in ast.walk(tree) if hasattr(node, "lineno")), key=lambda n: (n.lineno, n.col_offset)
    )
    bodies = [node.body for node in nodes if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef)]
    bodies += [[node.body] for node in nodes if isinstance(node, ast.Lambda)]
    run_later = {node for body in bodies for statement in body for node in ast.walk(statement)}
    imported = any(isinstance(node, ast.alias) and node.name == "_" for node in nodes)
    uses = {
        argument: use
        for node in nodes
        if isinstance(node, ast.Call) and isinstance(node.func, ast.Name)
        for argument, use in zip(node.args, _CONTROLS.get(node.func.id, ()), strict=False)
        if use
    }
    uses |= {
        part: use
        for each, use in uses.items()
        if isinstance(each, ast.IfExp)
        for part in (each.body, each.orelse)
    }
    for node in nodes:
        match node:
            case ast.Name("_", ast.Store()) | ast.arg("_") if imported:
                yield Mistake(file, node.lineno, "this hides the function _: give it a name, such as _seat")
            case ast.Call(ast.Name(name)) if name in _TEXTS:
                if node not in run_later and not name.startswith("lazy"):
                    yield Mistake(file, node.lineno, "this runs on import, so in English: use lazy()")
                found = _call(file, name, node, _note(lines, node.lineno))
                if isinstance(found, Found) and node in uses:
                    found = found._replace(notes=(*found.notes, f"{uses[node][0]}."), limit=uses[node][1])
                yield found


def _call(file: str, name: str, call: ast.Call, notes: tuple[str, ...]) -> Found | Mistake:
    texts = [each.value for each in call.args[: _TEXTS[name]] if isinstance(each, ast.Constant)]
    if len(texts) != _TEXTS[name]:
        return Mistake(file, call.lineno, "a message must be a plain literal")
    context = texts.pop(0) if name.endswith("pgettext") else None
    counted = {"n"} if name == "ngettext" else set()
    wanted, given = counted.union(*map(places, texts)), counted | {each.arg for each in call.keywords}
    if not all(map(str.isidentifier, wanted)):
        return Mistake(file, call.lineno, "a place must be a plain name")
    if wanted != given and None not in given and not name.startswith("lazy"):
        return Mistake(file, call.lineno, f"places and arguments differ: {', '.join(sorted(wanted ^ given))}")
    return Found(file, call.lineno, context, tuple(texts) if texts[1:] else texts[0], notes)


def _note(lines: list[str], line: int) -> tuple[str, ...]:
    """A comment for translators, in the lines right above."""
    comments = takewhile(lambda text: text.lstrip().startswith("#"), reversed(lines[: line - 1]))
    _, marked, note = " ".join(text.strip("# ") for text in reversed([*comments])).partition(_NOTE)
    return (note.strip(),) if marked else ()
