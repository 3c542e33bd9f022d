"""The slash commands. Each only reads its options and calls a feature."""

from bot.discord.commands import deals, events, looks, server, table, turn
from bot.discord.commands.declaring import COMMANDS

__all__ = ["COMMANDS", "deals", "events", "looks", "server", "table", "turn"]
