"""Records whose results come from a separate implementation of the rules."""

import json
from pathlib import Path

FIXTURES = Path(__file__).parents[1] / "fixtures"
CASES = [
    json.loads(line)
    for name in ("scenarios.jsonl", "games.jsonl")
    for line in (FIXTURES / name).read_text("utf-8").splitlines()
]
