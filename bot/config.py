"""The operator's settings, from the environment or from `.env` in the working directory."""

import codecs
from pathlib import Path
from typing import Any, Literal

from pydantic import Field, SecretStr, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

ENV_FILE = Path(".env")


def _encoding(file: Path) -> str:
    """Editors on Windows add byte order marks, PowerShell writes UTF-16, and old ones use a code page."""
    data = file.read_bytes() if file.is_file() else b""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    if b"\0" in data[:2]:
        return "utf-16-be" if data[0] == 0 else "utf-16-le"
    try:
        data.decode("utf-8")
    except UnicodeDecodeError:
        return "cp1252"
    return "utf-8-sig"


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

    def __init__(self, **values: Any) -> None:
        super().__init__(_env_file_encoding=_encoding(ENV_FILE), **values)

    @field_validator("discord_token", "database", "log_level", mode="before")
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
    def _from_home(cls, path: Path) -> Path:
        return path.expanduser()

    @field_validator("log_level", mode="before")
    @classmethod
    def _lower_case(cls, level: object) -> object:
        return level.lower() if isinstance(level, str) else level
