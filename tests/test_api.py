import re
from pathlib import Path


def test_the_example_in_the_manual_runs():
    page = Path(__file__).parents[1] / "docs/developers/api.md"
    (example,) = re.findall(r"```python\n(.*?)```", page.read_text("utf-8"), re.S)
    exec(example, names := {})
    assert names["picture"].startswith(b"\x89PNG")
    assert len(names["moves"]) > 1
