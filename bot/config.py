"""The operator's settings, from the environment or from `.env` in the working directory."""

import os
import re
import unicodedata
from ipaddress import ip_address
from pathlib import Path
from typing import Any, Literal

from dotenv.parser import parse_stream
from pydantic import Field, HttpUrl, SecretStr, ValidationError, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

from engine.encoding import encoding_of

ENV_FILE = Path(".env")
WEB_PORT = 8080
TOKEN_HELP = """\
1. Open https://discord.com/developers/applications and create an application.
2. On its Bot page, press Reset Token and copy the token.
3. Copy .env.example to .env, and put the token after DISCORD_TOKEN=.
To play without Discord, run `make demo` or `pandemic-bot demo`."""
CERTIFICATE_HELP = (
    "On macOS, run Install Certificates.command in Python's folder under Applications. "
    "On Linux, install ca-certificates."
)
OWN_LINE = "Docker's --env-file needs that on a line of its own"
_NOT_TOKENS = {
    r"[0-9]{17,20}": "the Application ID",
    r"[0-9a-f]{64}": "the Public Key",
    r"[\w-]{32}": "the Client Secret",
    r"https?://.*": "a link",
    r"DISCORD_TOKEN=.*": "a whole line, with the name twice",
    r"<.*>|\$.*|(?i:your.*token.*)": "a placeholder",
}


class BadSettings(Exception):
    """The message names the setting and the cause."""


def env_encoding() -> str:
    return encoding_of(ENV_FILE.read_bytes() if ENV_FILE.is_file() else b"")


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host.strip("[]")).is_loopback
    except ValueError:
        return host == "localhost"


def _is_private(host: str) -> bool:
    try:
        address = ip_address(host.strip("[]"))
    except ValueError:
        return host == "localhost" or host.endswith(".local")
    return not (address.is_global or address.is_unspecified)


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="PANDEMIC_",
        env_file=ENV_FILE,
        env_ignore_empty=True,
        extra="ignore",
        populate_by_name=True,
    )

    discord_token: SecretStr = Field(SecretStr(""), validation_alias="DISCORD_TOKEN")
    database: Path = Path("pandemic.db")
    log_level: Literal["debug", "info", "warning", "error"] = "info"
    web_url: str | None = None
    web_host: str = "127.0.0.1"
    web_port: int | None = Field(None, ge=1, le=65535)

    @property
    def listening_port(self) -> int:
        """Plain HTTP needs no proxy, so by default it is served on the port that its address names."""
        direct = self.web_url and self.web_url.startswith("http:") and HttpUrl(self.web_url).port
        return self.web_port or direct or WEB_PORT

    def __init__(self, **values: Any) -> None:
        super().__init__(_env_file_encoding=env_encoding(), **values)

    @field_validator(
        "discord_token", "database", "log_level", "web_url", "web_host", "web_port", mode="before"
    )
    @classmethod
    def _unwrap(cls, value: object) -> object:
        """Docker's `--env-file` keeps quotes and spaces, and word processors curl the quotes."""
        return value.strip().strip("\"'“”‘’").strip() if isinstance(value, str) else value  # noqa: RUF001

    @field_validator("discord_token")
    @classmethod
    def _without_scheme(cls, token: SecretStr) -> SecretStr:
        return SecretStr(token.get_secret_value().removeprefix("Bot ").strip())

    @field_validator("database")
    @classmethod
    def _usable_path(cls, path: Path) -> Path:
        if (comment := re.search(r"(^|\s)(#.*)", str(path))) and not path.expanduser().exists():
            raise ValueError(f"It ends in the comment `{comment[2]}`. {OWN_LINE}")
        if re.search(r"[\x00-\x1f]", str(path)):
            raise ValueError("In double quotes a backslash starts an escape. Use single quotes, or none")
        try:
            os.fsencode(path)
        except UnicodeError:
            raise ValueError("This system's locale cannot spell that path. Set LANG=C.UTF-8") from None
        return path.expanduser()

    @field_validator("log_level", mode="before")
    @classmethod
    def _plain(cls, level: object) -> object:
        if isinstance(level, str) and "#" in level:
            raise ValueError(f"It ends in a comment. {OWN_LINE}")
        return unicodedata.normalize("NFKC", level).lower().rstrip(".") if isinstance(level, str) else level

    @field_validator("web_host")
    @classmethod
    def _ip_address(cls, host: str) -> str:
        try:
            return "127.0.0.1" if host == "localhost" else str(ip_address(host.strip("[]")))
        except ValueError:
            raise ValueError("It must be an IP address, such as 127.0.0.1, or 0.0.0.0 for all") from None

    @field_validator("web_url")
    @classmethod
    def _origin(cls, text: str | None) -> str | None:
        """Spelled as a browser spells a page's origin."""
        if not text:
            return None
        try:
            url = HttpUrl(text)
        except ValidationError:
            raise ValueError("It is not an address such as https://pandemic.example.org") from None
        if url.path != "/" or url.query is not None or url.fragment is not None or "@" in text:
            raise ValueError("It must end after the host and port, as https://pandemic.example.org does")
        if url.scheme == "http" and not _is_private(url.host or ""):
            raise ValueError("Use https://. Plain HTTP is only for loopback and private addresses")
        return str(url).removesuffix("/")


def _check_lines() -> None:
    """A line that was skipped could start the bot on an empty database. It may hold the token: no quoting."""
    with ENV_FILE.open(encoding=env_encoding()) as file:
        for line in parse_stream(file):
            if line.error or (line.key and line.value is None):
                text = line.original.string
                number = line.original.line + text[: -len(text.lstrip())].count("\n")
                raise BadSettings(f"Line {number} of {ENV_FILE} is not NAME=value, or leaves a quote open.")


def read_settings() -> Settings:
    try:
        if ENV_FILE.is_file():
            _check_lines()
        return Settings()
    except ValidationError as error:
        problems = (
            f"PANDEMIC_{str(each['loc'][0]).upper()}: {each['msg'].removeprefix('Value error, ')}."
            for each in error.errors()
        )
        raise BadSettings("\n".join(problems)) from None
    except (OSError, UnicodeError, RuntimeError) as error:
        raise BadSettings(f"The settings in {ENV_FILE} cannot be read: {error}") from None


def _where_it_went() -> str:
    if ENV_FILE.is_dir():
        return " Here .env is a folder, as Docker makes it when it mounts a missing file. It must be a file."
    for name in (".env.txt", "env", "env.txt", ".env.rtf", ".env.example.txt"):
        if Path(name).is_file():
            return f" There is a file {name} here; it must be named .env."
    example = Path(".env.example")
    if example.is_file() and re.search(rb"(?m)^DISCORD_TOKEN= *\S", example.read_bytes()):
        return (
            " The token is in .env.example, which is not read, and which git would publish. Move it to .env."
        )
    if not ENV_FILE.exists():
        return f" There is no .env in {Path.cwd()}. With `docker run`, add `--env-file .env`."
    return ""


def mistaken_token(settings: Settings) -> str | None:
    """What the token looks like instead. Only Discord can be sure, so this stops no login."""
    token = settings.discord_token.get_secret_value()
    for shape, thing in _NOT_TOKENS.items():
        if re.fullmatch(shape, token):
            return f"DISCORD_TOKEN looks like {thing}, not like a bot token.\n{TOKEN_HELP}"
    return None


def token_problem(settings: Settings) -> str | None:
    token = settings.discord_token.get_secret_value()
    if not token:
        return f"DISCORD_TOKEN is not set.{_where_it_went()}\n{TOKEN_HELP}"
    if " #" in token:
        return f"DISCORD_TOKEN ends in a comment. {OWN_LINE}."
    if not re.fullmatch(r"[!-~]+", token):
        return f"DISCORD_TOKEN has a space or another character that no token has.\n{TOKEN_HELP}"
    return None
