"""Copies the engine and its tools to a directory, and compiles the player's inner loops there with mypyc.

Games played from that directory are the same games in half the time. It needs a C compiler.
"""

import shutil
import subprocess
import sys
from argparse import ArgumentParser
from pathlib import Path

ROOT = Path(__file__).parents[2]
RULES = ("actions", "effects", "events", "infection", "legal", "rules", "turn")
PLAYER = (
    *("collecting", "draw_chances", "evaluator", "options", "outbreaks", "outlook", "search", "travel"),
    *(f"heuristic/{name}" for name in ("cures", "danger", "estimate", "promise")),
    *(
        f"network/{name}"
        for name in ("appraisal", "cures", "danger", "hands", "layers", "readiness", "terms")
    ),
)


def main() -> None:
    parser = ArgumentParser(prog="python -m tools.training.compiled", description=__doc__)
    parser.add_argument("directory", type=Path)
    directory = parser.parse_args().directory
    for package in ("benchmarks", "engine", "tools"):
        shutil.copytree(ROOT / package, directory / package, dirs_exist_ok=True)
    sources = [f"engine/{name}.py" for name in RULES] + [
        f"engine/advisor/player/{name}.py" for name in PLAYER
    ]
    subprocess.run([sys.executable, "-m", "mypyc", *sources], cwd=directory, check=True)


if __name__ == "__main__":
    main()
