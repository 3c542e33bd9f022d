"""The usual slips of a first start. `run` never gets as far as logging in here."""

import sqlite3
import ssl
from pathlib import Path
from unittest.mock import Mock

import aiohttp
import pytest
from typer.testing import CliRunner

from bot.cli import app
from bot.cli.run import why_not_connected
from bot.config import Settings
from bot.store.database import open_database
from bot.store.schema import UnusableDatabase

pytestmark = pytest.mark.usefixtures("folder")
TOKEN = f"{'A' * 26}.{'b' * 6}.{'c' * 38}"


def cli(*arguments):
    return CliRunner().invoke(app, arguments, catch_exceptions=False)


def doctor(env=None):
    """What is not ok."""
    if env is not None:
        Path(".env").write_text(env)
    result = cli("doctor")
    assert TOKEN not in result.output
    assert result.exit_code == ("FIX" in result.stdout)
    return "\n".join(line for line in result.stdout.splitlines() if not line.startswith("ok"))


@pytest.mark.parametrize("command", ["", "run", "demo", "replay", "backup", "restore", "doctor", "health"])
def test_every_command_has_its_help(command):
    result = cli(*command.split(), "--help")
    assert (result.exit_code, "Usage" in result.stdout) == (0, True)


async def test_a_folder_in_the_databases_place_is_called_a_folder_and_left_alone(folder):
    (folder / "pandemic.db").mkdir()
    (folder / "copy").touch()
    said = doctor(f"DISCORD_TOKEN={TOKEN}")
    assert "pandemic.db is a folder" in said
    assert "backup" not in said
    assert "is a folder" in cli("backup").stderr
    assert "is a folder" in cli("restore", "copy").stderr
    with pytest.raises(UnusableDatabase, match="is a folder"):
        async with open_database(Path("pandemic.db")):
            pass
    assert {file.name for file in folder.iterdir()} == {".env", "copy", "pandemic.db"}


@pytest.mark.parametrize(
    ("token", "said"),
    [
        ("aB3-" * 8, "FIX  DISCORD_TOKEN looks like the Client Secret"),
        ("0f" * 32, "FIX  DISCORD_TOKEN looks like the Public Key"),
        ("1234567890123456789", "FIX  DISCORD_TOKEN looks like the Application ID"),
        ("your-token-here", "FIX  DISCORD_TOKEN looks like a placeholder"),
        (f"DISCORD_TOKEN={TOKEN}", "FIX  DISCORD_TOKEN looks like a whole line"),
        (TOKEN[:40], "?    DISCORD_TOKEN does not look like a bot token"),
    ],
)
def test_what_is_pasted_in_the_tokens_place(token, said):
    assert doctor(f"DISCORD_TOKEN={token}").startswith(said)
    assert doctor(f"DISCORD_TOKEN={TOKEN}") == ""


def test_a_token_that_is_put_in_the_wrong_place():
    assert "--env-file" in doctor()
    Path(".env.example").write_text(f"DISCORD_TOKEN={TOKEN}")
    assert "The token is in .env.example" in doctor()
    Path(".env").mkdir()
    assert ".env is a folder" in doctor()
    Path(".env").rmdir()
    assert "BOT_TOKEN is not read" in doctor(f"BOT_TOKEN={TOKEN}")
    assert doctor(f"BOT_TOKEN=other\nDISCORD_TOKEN={TOKEN}") == ""


def test_a_setting_that_another_one_hides(monkeypatch):
    assert "more than once" in doctor(f"DISCORD_TOKEN=old\nDISCORD_TOKEN={TOKEN}")
    monkeypatch.setenv("DISCORD_TOKEN", TOKEN)
    assert "also set in the environment" in doctor("DISCORD_TOKEN=new")
    assert doctor(f"DISCORD_TOKEN={TOKEN}") == ""


@pytest.mark.parametrize(
    ("name", "value", "said"),
    [
        ("DISCORD_TOKEN", f"{TOKEN} # mine", "ends in a comment"),
        ("PANDEMIC_DATABASE", "games.db # mine", "ends in the comment"),
        ("PANDEMIC_DATABASE", r"C:\bots\games.db", "a Windows path"),
    ],
)
def test_what_dockers_env_file_hands_over(monkeypatch, name, value, said):
    monkeypatch.setenv(name, value)
    assert said in doctor()


def test_an_old_sqlite_is_named(monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 31, 1))
    assert "needs 3.32" in doctor(f"DISCORD_TOKEN={TOKEN}")


def test_a_python_without_certificates_is_named(monkeypatch):
    for name in ("SSL_CERT_FILE", "SSL_CERT_DIR"):
        monkeypatch.setenv(name, "missing")
    assert "Install Certificates.command" in doctor(f"DISCORD_TOKEN={TOKEN}")
    error = aiohttp.ClientConnectorCertificateError(Mock(), ssl.SSLCertVerificationError())
    assert "Install Certificates.command" in why_not_connected(error, Settings())


async def test_a_commit_reaches_the_disk_on_macos_too():
    async with open_database(Path("pandemic.db")) as database:
        assert await database.writer.execute_fetchall("PRAGMA fullfsync") == [(1,)]
