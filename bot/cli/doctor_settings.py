"""What `pandemic-bot doctor` knows of the usual slips in `.env` and the environment. It quotes no token."""

import os
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from dotenv.parser import parse_stream

from bot.cli.finding import Finding
from bot.config import ENV_FILE, Settings, env_encoding, mistaken_token, token_problem

_TOKEN = "DISCORD_TOKEN"
_KNOWN = {f"PANDEMIC_{name.upper()}" for name in Settings.model_fields} - {f"PANDEMIC_{_TOKEN}"} | {_TOKEN}


def examine_settings(settings: Settings) -> Iterator[Finding]:
    lines = _lines()
    yield _token(settings)
    yield from _names({*map(str.upper, os.environ), *(name for name, _ in lines)}, settings)
    yield from _overridden([(name, value) for name, value in lines if name in _KNOWN and value])
    yield from _path(settings.database)


def _lines() -> list[tuple[str, str]]:
    if not ENV_FILE.is_file():
        return []
    with ENV_FILE.open(encoding=env_encoding()) as file:
        return [(line.key.upper(), line.value or "") for line in parse_stream(file) if line.key]


def _token(settings: Settings) -> Finding:
    if problem := token_problem(settings) or mistaken_token(settings):
        return Finding("FIX", problem)
    if not re.fullmatch(r"[\w-]{20,}\.[\w-]{5,}\.[\w-]{25,}", settings.discord_token.get_secret_value()):
        return Finding(
            "?",
            f"{_TOKEN} does not look like a bot token, which is three parts joined by periods. Is it whole?",
        )
    return Finding("ok", "A token is set. `pandemic-bot doctor --live` tells whether it works.")


def _names(names: set[str], settings: Settings) -> Iterator[Finding]:
    for name in sorted(names - _KNOWN):
        if name.startswith("PANDEMIC_"):
            yield Finding("FIX", f"{name} is not a setting. The settings are {', '.join(sorted(_KNOWN))}.")
        elif re.fullmatch(r"(DISCORD_?)?(BOT_?)?TOKEN", name) and not settings.discord_token:
            yield Finding("FIX", f"{name} is not read. Name it {_TOKEN}.")


def _overridden(lines: list[tuple[str, str]]) -> Iterator[Finding]:
    for name, values in Counter(name for name, _ in set(lines)).items():
        if values > 1:
            yield Finding("?", f"{ENV_FILE} sets {name} more than once. Only the last one counts.")
    for name, value in dict(lines).items():
        if (os.environ.get(name) or value) != value:
            yield Finding("?", f"{name} is also set in the environment, which wins over {ENV_FILE}.")


def _path(database: Path) -> Iterator[Finding]:
    if os.name != "nt" and re.match(r"[A-Za-z]:[\\/]", str(database)):
        yield Finding("FIX", "PANDEMIC_DATABASE is a Windows path. In Docker, use /data/pandemic.db.")
