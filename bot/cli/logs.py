"""The log, which must never hold a token or a hand."""

import logging
import re

_INTERACTION_TOKEN = re.compile(r"(/(?:interactions|webhooks)/\d+/)[\w.%=-]+")


class Censor(logging.Formatter):
    """The text of a connection error may quote its request, and any library may log one."""

    def __init__(self, token: str) -> None:
        super().__init__("{asctime} {levelname:<7} {name}: {message}", "%Y-%m-%d %H:%M:%S", "{")
        self._token = token

    def format(self, record: logging.LogRecord) -> str:
        return _INTERACTION_TOKEN.sub(r"\1[token]", super().format(record).replace(self._token, "[token]"))


def start_logging(level_name: str, token: str) -> None:
    level, handler = logging.getLevelNamesMapping()[level_name.upper()], logging.StreamHandler()
    handler.setFormatter(Censor(token))
    # Only the bot's own logs may go down to debug: discord.py's would show whole messages.
    logging.basicConfig(level=max(level, logging.INFO), handlers=[handler])
    logging.getLogger("bot").setLevel(level)
