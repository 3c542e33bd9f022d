"""What the design promises about the code itself."""

import re
from pathlib import Path

from mypy import api
from mypy.build import BuildSource, build
from mypy.options import Options
from mypy.server.subexpr import get_subexpressions

ROOT = Path(__file__).parents[2]


def test_a_new_kind_of_wait_fails_mypy_wherever_it_is_not_handled(tmp_path, monkeypatch):
    monkeypatch.chdir(ROOT)
    source = Path("bot/host/duties.py")
    shadow = tmp_path / "duties.py"
    shadow.write_text(
        source.read_text("utf-8").replace("Duty: TypeAlias = Literal[", 'Duty: TypeAlias = Literal["new", ')
    )
    # Libraries are left unread, which saves most of the time.
    quick = ["--no-site-packages", "--ignore-missing-imports", f"--cache-dir={tmp_path}"]
    report, _, _ = api.run([*quick, "--shadow-file", str(source), str(shadow), "bot/features", "bot/runtime"])
    unhandled = set(re.findall(r"(\w+\.py):\d+: error: Argument 1 to \"assert_never\".*'new'", report))
    assert unhandled >= {"duties.py", "awaited.py", "waiting.py", "my_games.py"}


def states_in_sight(tmp_path, added_to_a_page):
    """Where an expression of the features or the front end is a State, as mypy types it."""
    page = Path("bot/ui/page.py")
    options = Options()
    options.export_types = options.preserve_asts = options.ignore_missing_imports = True
    options.incremental, options.cache_dir = False, str(tmp_path)
    options.python_executable = None  # Libraries are left unread, which saves most of the time.
    sources = [
        BuildSource("bot/app.py", "bot.app"),
        BuildSource(str(page), "bot.ui.page", page.read_text("utf-8") + added_to_a_page),
    ]
    built = build(sources, options)
    return {
        f"{name}: {getattr(node, 'name', node)}"
        for name, tree in built.files.items()
        if name.startswith(("bot.features", "bot.ui", "bot.discord", "bot.web"))
        for node in get_subexpressions(tree)
        if re.fullmatch(r"engine\.state\.State( \| None)?", str(built.types.get(node)))
    }


def test_no_state_reaches_a_page(tmp_path, monkeypatch):
    monkeypatch.chdir(ROOT)
    leak = "\ndef leak(any_name: Table) -> object:\n    return any_name.this_turn.checkpoints[0].state\n"
    assert states_in_sight(tmp_path, leak) == {"bot.ui.page: state"}


def test_the_host_patches_no_state():
    for file in (ROOT / "bot" / "host").glob("*.py"):
        assert not re.search(r"replace\([\w.]*(state|start|current)\b", file.read_text("utf-8")), file
