"""The `pandemic-bot` command, run in this process."""

from typer.testing import CliRunner

from bot.cli import app


def cli(*arguments):
    return CliRunner().invoke(app, [str(argument) for argument in arguments], catch_exceptions=False)
