"""Runs one benchmark: a module here with `run(options) -> dict`, and `add_options(parser)` if it has any."""

import json
from argparse import ArgumentParser
from importlib import import_module
from sys import argv

NAMES = (
    "engine",
    "render",
    "waits",
    "days",
    "taps",
    "wins",
    "computer",
    "tight",
    "partner",
    "review",
    "crash",
    "load",
    "web",
)


def main() -> None:
    parser = ArgumentParser(prog="python -m benchmarks")
    parser.add_argument("name", choices=NAMES)
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    benchmark = import_module(f"benchmarks.{parser.parse_args(argv[1:2]).name}")
    if hasattr(benchmark, "add_options"):
        benchmark.add_options(parser)
    options = parser.parse_args()
    figures = benchmark.run(options)
    if options.json:
        print(json.dumps(figures))
    else:
        for name, figure in figures.items():
            print(f"{name}: {figure}")


if __name__ == "__main__":
    main()
