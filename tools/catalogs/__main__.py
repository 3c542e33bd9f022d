"""`python -m tools.catalogs`"""

from pathlib import Path
from typing import Annotated

import typer

from engine.language import LANGUAGES
from tools.catalogs.check import problems
from tools.catalogs.extract import Found, Mistake, everything, in_file
from tools.catalogs.rewording import earliest, record
from tools.catalogs.update import read, updated, write

app = typer.Typer(add_completion=False, no_args_is_help=True)


def _without_mistakes(results: list[Found | Mistake]) -> list[Found]:
    if mistakes := [each for each in results if isinstance(each, Mistake)]:
        raise SystemExit("\n".join(f"{file}:{line}: {what}" for file, line, what in mistakes))
    return [each for each in results if isinstance(each, Found)]


@app.command()
def show(files: list[Path]) -> None:
    """Print the messages of some files, or the mistakes in them."""
    for each in _without_mistakes([each for file in files for each in in_file(file)]):
        print(f"{each.file}:{each.line}: {f'[{each.context}] ' if each.context else ''}{each.id!r}")


@app.command()
def update(languages: Annotated[list[str] | None, typer.Argument()] = None) -> None:
    """Bring the catalogs in step with the code: all of them, or those named, which may be new."""
    found = _without_mistakes(list(everything()))
    record(earliest(read(LANGUAGES[1]), found))
    for language in languages or LANGUAGES[1:]:
        write(language, updated(language, found))


@app.command()
def check(languages: Annotated[list[str] | None, typer.Argument()] = None) -> None:
    """Print what is missing or wrong in the catalogs: all of them, or those named."""
    found = _without_mistakes(list(everything()))
    lines = [f"{each}: {line}" for each in languages or LANGUAGES[1:] for line in problems(each, found)]
    print("\n".join(lines) or "All is well.")
    raise typer.Exit(bool(lines))


app()
