"""Makes the commands that a message names tappable. Pages write them as `/pandemic resume`."""

import re
from collections.abc import Iterable

from discord.app_commands import AppCommand, AppCommandGroup

CONTENT_LIMIT = 2000
_NAMED = re.compile(r"`/([a-z-]+(?: [a-z-]+(?=[ `]))?)(?: ([^`]+))?`")
_mentions: dict[str, str] = {}
"""By name. Discord gives the ids when the commands are synced."""


def learn(commands: Iterable[AppCommand]) -> None:
    for command in commands:
        subcommands = [option for option in command.options if isinstance(option, AppCommandGroup)]
        _mentions.update({each.qualified_name: each.mention for each in subcommands})
        if not subcommands:
            _mentions[command.name] = command.mention


def tappable(text: str) -> str:
    def mention(match: re.Match[str]) -> str:
        name, options = match.groups()
        return _mentions[name] + (f" `{options}`" if options else "") if name in _mentions else match[0]

    longer = _NAMED.sub(mention, text)
    return longer if len(longer) <= CONTENT_LIMIT else text
