"""`.env`, as people save it."""

import re
from pathlib import Path

import pytest

from bot.config import BadSettings, Settings, read_settings, token_problem

EXAMPLE = (Path(__file__).parents[2] / ".env.example").read_text("utf-8")
PLAIN = "DISCORD_TOKEN=abc.DEF-1_2\nPANDEMIC_DATABASE=my gamés.db\nPANDEMIC_LOG_LEVEL=debug\n"
SAVED = {
    "utf-8": PLAIN.encode(),
    "bom": PLAIN.encode("utf-8-sig"),
    "utf-16": PLAIN.replace("\n", "\r\n").encode("utf-16"),
    "utf-16 big-endian": f"\ufeff{PLAIN}".encode("utf-16-be"),
    "utf-16 without a mark": PLAIN.encode("utf-16-le"),
    "utf-16 big-endian without a mark": PLAIN.encode("utf-16-be"),
    "ansi": PLAIN.encode("cp1252"),
    "crlf": PLAIN.replace("\n", "\r\n").encode(),
    "no last newline": PLAIN.strip().encode(),
    "spaces": re.sub("(.*)=(.*)", r"  \1 = \2  ", PLAIN).encode(),
    "quotes": re.sub("=(.*)", r'="\1"', PLAIN).encode(),
    "curled quotes": re.sub("=(.*)", r"=“\1”", PLAIN).encode(),
    "letter case": re.sub("(.*)=", lambda name: name[0].lower(), PLAIN).replace("debug", "DEBUG").encode(),
    "export and comments": re.sub("(.+)", r"# A note\n\nexport \1 # another", PLAIN).encode(),
    "a closing period": PLAIN.replace("debug", "debug.").encode(),
    "full-width letters": PLAIN.replace("debug", "\uff44\uff45bug").encode(),
    "with its scheme": PLAIN.replace("=abc", "=Bot abc").encode(),
    "other programs' names": f"{PLAIN}COMPOSE_PROJECT_NAME=games\n".encode(),
}


def values(settings):
    return settings.discord_token.get_secret_value(), settings.database, settings.log_level


@pytest.mark.parametrize("saved", SAVED.values(), ids=SAVED)
def test_every_way_of_saving_gives_the_same_settings(folder, saved):
    (folder / ".env").write_bytes(saved)
    assert values(read_settings()) == ("abc.DEF-1_2", Path("my gamés.db"), "debug")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
@pytest.mark.parametrize("name", ["é.db", "Größe.db", "données.db", "São.db", "Åsa’s.db", "€.db"])
@pytest.mark.parametrize("above", ["", EXAMPLE], ids=["alone", "in the example"])
def test_one_accent_is_enough_to_tell_the_encoding(folder, above, name, encoding):
    (folder / ".env").write_bytes(f"{above}PANDEMIC_DATABASE={name}\n".encode(encoding))
    assert read_settings().database == Path(name)


def test_a_file_that_is_not_text_is_named(folder):
    (folder / ".env").write_bytes(b"\x89PNG\r\n\x81")
    with pytest.raises(BadSettings, match=r"\.env cannot be read: it is not text"):
        read_settings()


def test_the_environment_wins_and_may_keep_its_quotes(folder, monkeypatch):
    (folder / ".env").write_bytes(PLAIN.encode())
    monkeypatch.setenv("DISCORD_TOKEN", ' "xyz" ')
    monkeypatch.setenv("PANDEMIC_DATABASE", "~/games.db")
    monkeypatch.setenv("PANDEMIC_LOG_LEVEL", "")
    assert values(read_settings()) == ("xyz", Path.home() / "games.db", "debug")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("PANDEMIC_LOG_LEVEL=loud", "PANDEMIC_LOG_LEVEL: .*'debug'"),
        (r'PANDEMIC_DATABASE="C:\bots\new.db"', "PANDEMIC_DATABASE: In double quotes a backslash"),
        ("PANDEMIC_DATABASE: games.db", "Line 3 of .env is not NAME=value"),
        ("set DISCORD_TOKEN=s3cret", "Line 3 "),
        ('DISCORD_TOKEN="s3cret', "Line 3 .*quote"),
        ("s3cret", "Line 3 "),
    ],
)
def test_a_bad_line_is_named_and_never_quoted(folder, line, cause):
    (folder / ".env").write_text(f"# Mine\n\n{line}\n")
    with pytest.raises(BadSettings, match=cause) as error:
        read_settings()
    assert "s3cret" not in str(error.value)


def test_a_token_problem_names_its_likely_cause(folder):
    (folder / ".env.txt").write_bytes(PLAIN.encode())
    assert "must be named .env" in token_problem(read_settings())
    assert "a space" in token_problem(Settings(discord_token="abc def"))
    assert token_problem(Settings(discord_token="abc.def")) is None
    assert "abc.def" not in repr(Settings(discord_token="abc.def"))


def test_the_example_lists_every_setting_with_its_default(folder):
    fields = Settings.model_fields.items()
    names = {field.validation_alias or f"PANDEMIC_{name.upper()}" for name, field in fields}
    assert set(re.findall(r"^#?(\w+)=", EXAMPLE, re.MULTILINE)) == names
    defaults = read_settings()
    (folder / ".env").write_text(re.sub(r"^#(?=\w+=)", "", EXAMPLE, flags=re.MULTILINE))
    assert read_settings() == defaults


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("PANDEMIC_DATABASE", "games.db # the games"),
        ("PANDEMIC_DATABASE", '"games.db"\t#the games'),
        ("PANDEMIC_DATABASE", "# the games"),
        ("PANDEMIC_LOG_LEVEL", "debug # for now"),
    ],
)
def test_a_comment_that_docker_passes_on_is_named(folder, monkeypatch, name, value):
    monkeypatch.setenv(name, value)
    with pytest.raises(BadSettings, match=f"{name}: It ends in .*comment"):
        read_settings()


def test_a_database_that_already_has_such_a_name_still_opens(folder, monkeypatch):
    (folder / "games #2.db").touch()
    monkeypatch.setenv("PANDEMIC_DATABASE", "games #2.db")
    assert read_settings().database == Path("games #2.db")
