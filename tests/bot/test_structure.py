"""What the design promises about the code itself."""

import ast
import re
from pathlib import Path

from mypy import api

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


def test_the_chat_reads_no_state():
    for file in (ROOT / "bot" / "chat").rglob("*.py"):
        nodes = list(ast.walk(ast.parse(file.read_text("utf-8"))))
        read = {
            node.attr
            for node in nodes
            if isinstance(node, ast.Attribute) and "table" in ast.unparse(node.value)
        }
        assert not read & {"state", "current", "start"}, file


def test_the_host_patches_no_state():
    for file in (ROOT / "bot" / "host").glob("*.py"):
        assert not re.search(r"replace\([\w.]*(state|start|current)\b", file.read_text("utf-8")), file
