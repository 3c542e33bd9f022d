"""The `pandemic-bot` command. `run` never gets a token here, so nothing leaves the machine."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image

from engine import moves
from engine.record import write_record
from tests.bot.command_line import cli
from tests.bot.host.table_driver import drive
from tests.bot.store.service_driver import dump, opened, sql
from tests.positions import position

pytestmark = pytest.mark.usefixtures("folder")
DATABASE = Path("pandemic.db")


def in_ascii(*arguments):
    """The real process, on a system that knows only ASCII."""
    locale = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    command = [sys.executable, "-c", "from bot.cli import app; app()", *arguments]
    return subprocess.run(command, env=os.environ | locale, capture_output=True, text=True, check=False)


def record(name, *steps):
    Path(name).write_bytes(write_record(position(infections=["São Paulo", "Lima"]), steps))
    return name


@pytest.fixture
async def database(folder):
    async with opened(DATABASE) as shop:
        return await shop.begun()


def test_replay_tells_the_game_turn_by_turn():
    result = cli("replay", record("game.json", drive("Miami"), moves.Draw(), moves.Infect(), moves.Infect()))
    assert (result.exit_code, result.stderr) == (0, "")
    first, second = result.stdout.split("Turn 2: Researcher")
    assert all(word in first for word in ("Turn 1: Scientist", "Miami", "Paulo", "Lima"))
    assert "Outbreaks" in second


def test_replay_prints_a_line_of_json_for_each_file_and_exits_with_the_worst_status():
    legal, refused = record("legal.json", drive("Miami")), record("refused.json", drive("Tokyo"))
    result = cli("replay", "--json", refused, legal)
    lines = [json.loads(line) for line in result.stdout.splitlines()]
    assert [(line["refused"], line["players"][0]["city"]) for line in lines] == [
        (1, "Atlanta"),
        (None, "Miami"),
    ]
    assert result.exit_code == 1
    assert result.stderr.startswith("refused.json: move 1 is refused.")
    result = cli("replay", "--json", "missing.json", refused, legal)
    assert (result.exit_code, len(result.stdout.splitlines())) == (2, 2)


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda text: "", "empty"),
        (lambda text: text[:-9], "not JSON"),
        (lambda text: text.replace("Scientist", "Wizard"), "start.players[0].role"),
        (lambda text: text.replace('"outbreaks": 0', '"outbreaks": 8'), "outbreaks"),
        (lambda text: text + " " * 10**6, "limit"),
    ],
)
def test_replay_names_the_file_and_the_cause(damage, cause):
    file = Path(record("game.json"))
    file.write_text(damage(file.read_text("utf-8")), "utf-8")
    result = cli("replay", file)
    assert (result.exit_code, result.stdout) == (2, "")
    assert result.stderr.startswith("game.json: ")
    assert cause in result.stderr


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_replay_reads_a_record_as_windows_saves_it(encoding):
    file = Path(record("game.json", drive("Miami")))
    Path("saved.json").write_text(
        file.read_text("utf-8").replace("Miami", " MIAMI"), encoding, newline="\r\n"
    )
    assert cli("replay", "--json", "saved.json").stdout == cli("replay", "--json", file).stdout != ""


def test_replay_draws_one_final_board():
    game = record("game.json", drive("Miami"))
    assert cli("replay", game, "--png", "board.png").exit_code == 0
    with Image.open("board.png") as picture:
        assert picture.format == "PNG"
    for arguments, cause in (((game, "--png", "two.png"), "one record"), (("--png", "no/b.png"), "no/b.png")):
        result = cli("replay", game, *arguments)
        assert (result.exit_code, cause in result.stderr) == (2, True)


def test_an_ascii_locale_crashes_nothing():
    assert in_ascii("replay", record("game.json", moves.Draw(), moves.Infect())).returncode == 0
    if sys.platform == "linux":  # Elsewhere, file names do not depend on the locale.
        Path(".env").write_text("PANDEMIC_DATABASE=gamés.db", "utf-8")
        assert in_ascii("backup").stderr.startswith("PANDEMIC_DATABASE: This system's locale")


@pytest.mark.parametrize(
    ("env", "cause"),
    [
        ("", "DISCORD_TOKEN is not set"),
        ("DISCORD_TOKEN=''", "Reset Token"),
        ("PANDEMIC_LOG_LEVEL=x", "LOG_LEVEL"),
    ],
)
def test_run_without_a_token_says_what_to_do_and_creates_nothing(folder, env, cause):
    Path(".env").write_text(env)
    result = cli("run")
    assert (result.exit_code, cause in result.stderr) == (1, True)
    assert [file.name for file in folder.iterdir()] == [".env"]


def test_backup_and_restore_bring_the_games_back_and_keep_what_they_replace(folder, database):
    saved = dump(DATABASE)
    copy = Path(cli("backup").stdout.strip())
    sql(DATABASE, "DELETE FROM games")
    emptied = dump(DATABASE)
    assert cli("restore", copy).exit_code == 0
    assert (dump(DATABASE), dump(copy)) == (saved, saved)
    assert [dump(file) for file in folder.glob("*.replaced")] == [emptied]


def test_backup_takes_a_folder_or_a_new_file_and_overwrites_nothing(database):
    Path("safe").mkdir()
    assert Path(cli("backup", "safe").stdout.strip()).parent == Path("safe")
    assert cli("backup", "copy").exit_code == 0
    for target, cause in (("copy", "already exists"), (DATABASE, "already exists"), ("no/copy", "could not")):
        result = cli("backup", target)
        assert (result.exit_code, cause in result.stderr) == (1, True)


def test_backup_without_a_database_creates_none(folder):
    result = cli("backup")
    assert (result.exit_code, "no database" in result.stderr, list(folder.iterdir())) == (1, True, [])


def test_restore_refuses_what_is_no_sound_backup(database):
    saved = dump(DATABASE)
    cli("backup", "whole")
    Path("cut").write_bytes(Path("whole").read_bytes()[:20000])
    Path("empty").touch()
    sql("other", "CREATE TABLE recipes (name)")
    causes = {"cut": "malformed", "empty": "empty", "other": "another program's", "missing": "no backup"}
    for name, cause in causes.items():
        result = cli("restore", name)
        assert (result.exit_code, cause in result.stderr, dump(DATABASE)) == (1, True, saved)


def fixes():
    result = cli("doctor")
    found = [line for line in result.stdout.splitlines() if line.startswith("FIX")]
    assert result.exit_code == bool(found)
    assert "s3cret" not in result.output
    return "\n".join(found)


def test_doctor_checks_the_settings_and_creates_nothing():
    assert "DISCORD_TOKEN is not set" in fixes()
    for line, cause in (
        ("PANDEMIC_DB=x", "PANDEMIC_DB is not a setting"),
        ("PANDEMIC_DATABASE=no/x", "folder"),
    ):
        Path(".env").write_text(f"DISCORD_TOKEN=s3cret\n{line}")
        assert cause in fixes()
    Path(".env").write_text("DISCORD_TOKEN=s3cret")
    assert (fixes(), DATABASE.exists()) == ("", False)


def test_doctor_finds_a_damaged_game_a_newer_format_and_a_broken_file(database):
    Path(".env").write_text("DISCORD_TOKEN=s3cret")
    assert "1 game" in cli("doctor").stdout
    sql(DATABASE, "UPDATE games SET snapshot = '{'")
    assert str(database) in fixes()
    sql(DATABASE, "PRAGMA user_version = 99")
    assert "newer release" in fixes()
    DATABASE.write_bytes(b"Buy milk. " * 100)
    assert "restore" in fixes()


def test_health_fails_when_no_bot_is_running():
    result = cli("health")
    assert (result.exit_code, "not running" in result.stderr) == (1, True)
