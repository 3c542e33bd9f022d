"""The subcommands. Each imports only what it needs, so that small ones start fast."""

import asyncio
import io
import re
import sqlite3
import sys
from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, NoReturn

import typer

if TYPE_CHECKING:
    from bot.config import Settings

# A pretty traceback could print the token among its local variables.
app = typer.Typer(
    help="Host the board game Pandemic on Discord.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)


@app.callback()
def _before_any_command() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # Not every console can show every name and symbol.


def _fail(message: str, status: int = 1) -> NoReturn:
    print(message, file=sys.stderr)
    raise typer.Exit(status)


def _settings() -> "Settings":
    from bot.config import BadSettings, read_settings

    try:
        return read_settings()
    except BadSettings as error:
        _fail(str(error))


def _dated(database: Path, ending: str) -> str:
    return f"{database.name}.{datetime.now(UTC):%Y%m%d-%H%M%S}.{ending}"


@app.command()
def run() -> None:
    """Host games, with the token in .env."""
    from bot.config import token_problem

    settings = _settings()
    if problem := token_problem(settings):
        _fail(problem)

    import aiohttp
    import discord

    from bot.cli.run import host, why_not_connected
    from bot.store.schema import UnusableDatabase

    try:
        asyncio.run(host(settings))
    except UnusableDatabase as error:
        _fail(str(error))
    except (discord.DiscordException, aiohttp.ClientError, OSError) as error:
        _fail(why_not_connected(error, settings))


@app.command()
def demo(
    port: Annotated[int | None, typer.Option(min=1, max=65535, help="Of the simulated Discord.")] = None,
    web_port: Annotated[int | None, typer.Option(min=1, max=65535, help="Of the web table.")] = None,
) -> None:
    """Play in the browser, with no token and no Discord. By default it takes any free ports."""
    try:
        from bot.cli.demo import serve
    except ModuleNotFoundError as error:
        _fail(f"The demo needs {error.name}. Run `make demo`, or install with `pip install '.[demo]'`.")
    try:
        asyncio.run(serve(port, web_port))
    except OSError as error:
        _fail(f"The demo could not start: {error}")


@app.command()
def replay(
    files: Annotated[list[Path], typer.Argument(help="Game records.")],
    as_json: Annotated[bool, typer.Option("--json", help="Print one line of JSON for each file.")] = False,
    png: Annotated[Path | None, typer.Option(help="Draw the final board into this file.")] = None,
) -> None:
    """Play game records through the rules."""
    from bot.cli.replay import replay_files

    raise typer.Exit(replay_files(files, as_json, png))


@app.command()
def review(
    file: Annotated[Path, typer.Argument(help="The record of a finished game.")],
    as_json: Annotated[bool, typer.Option("--json", help="Print one line of JSON.")] = False,
    png: Annotated[Path | None, typer.Option(help="Draw the chance to win into this file.")] = None,
    private: Annotated[bool, typer.Option("--private", help="It was played with private hands.")] = False,
) -> None:
    """Find a game's turning points, and tell the cards from the play."""
    from bot.cli.review import review_file

    raise typer.Exit(review_file(file, as_json, png, private))


@app.command()
def backup(
    copy: Annotated[
        Path | None, typer.Argument(help="A new file, or a folder. By default, beside the database.")
    ] = None,
) -> None:
    """Copy the database. This is safe while the bot is running."""
    from bot.store.schema import back_up

    database = _settings().database
    if database.is_dir():
        _fail(f"{database} is a folder. Set PANDEMIC_DATABASE to the file that the bot uses.")
    if not database.is_file():
        _fail(f"There is no database at {database}. Set PANDEMIC_DATABASE to the file that the bot uses.")
    if copy is None or copy.is_dir():
        copy = (copy or database.parent) / _dated(database, "backup")
    if copy.exists():
        _fail(f"{copy} already exists. Name a new file.")
    try:
        back_up(database, copy)
    except (OSError, sqlite3.Error) as error:
        _fail(f"{database} could not be copied to {copy}: {error}")
    print(copy)


@app.command()
def restore(copy: Annotated[Path, typer.Argument(help="A file that `backup` wrote.")]) -> None:
    """Put a backup in the database's place, with the bot stopped. The replaced database is kept."""
    from bot.store import schema
    from bot.store.restore import restore

    database = _settings().database.resolve()
    aside = database.with_name(_dated(database, "replaced"))
    if not copy.is_file():
        _fail(f"There is no backup at {copy}.")
    if aside.exists():
        _fail(f"{aside} already exists. Try again.")
    try:
        restore(copy, database, aside)
    except schema.UnusableDatabase as error:
        _fail(str(error))
    except (OSError, sqlite3.Error) as error:
        _fail(f"{copy} could not be restored: {error}")
    kept = (
        f" What was there is kept as {aside}, and deleted after {schema.COPY_DAYS} days."
        if aside.exists()
        else ""
    )
    print(f"{database} is restored.{kept}")


def _channel_id(text: str) -> int:
    found = re.fullmatch(r"(?:<#|https://[\w.]+/channels/\d+/)?([0-9]{1,20})(?:>|/\d*)?", text.strip())
    if not found:
        _fail("--channel takes a channel's ID or link. Right-click the channel, and choose Copy Link.", 2)
    return int(found[1])


@app.command()
def doctor(
    live: Annotated[bool, typer.Option("--live", help="Also try the token on Discord.")] = False,
    channel: Annotated[
        str | None, typer.Option(metavar="ID", help="With --live: post, edit and delete a board there.")
    ] = None,
) -> None:
    """Check the settings, the database and the assets, and say what to fix."""
    from bot.cli.doctor import examine
    from bot.config import token_problem

    if channel is not None and not live:
        _fail("--channel posts on Discord, so it needs --live.", 2)
    channel_id = None if channel is None else _channel_id(channel)
    findings = examine()
    print(*findings, sep="\n", flush=True)
    if live and not token_problem(settings := _settings()):
        from bot.cli.live import examine_live

        on_discord = asyncio.run(examine_live(settings, channel_id))
        print(*on_discord, sep="\n")
        findings += on_discord
    raise typer.Exit(1 if any(finding.verdict == "FIX" for finding in findings) else 0)


@app.command()
def health() -> None:
    """Succeed only if the running bot is connected and serving its deadlines."""
    from bot.cli.health import problem

    if found := problem(_settings().database):
        _fail(found)
    print("ok")
