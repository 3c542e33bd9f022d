"""The slash commands. Each only reads its options and hands them to a step."""

from typing import Any

from discord.app_commands import Command, Group, guild_only

from bot.chat.commands import events, looks, table, turn

_AT_A_TABLE: list[Command[Any, ..., None] | Group] = [
    *(turn.move, turn.treat, turn.build, turn.share, turn.cure, turn.retrieve, turn.discard),
    *(turn.end, turn.undo, turn.plan, events.event, events.pass_),
    *(looks.board, looks.hand, looks.piles, looks.log, looks.odds, looks.hint),
]
_ALSO_IN_DMS: list[Command[Any, ..., None] | Group] = [
    table.pandemic,
    looks.rules,
    looks.games,
    looks.preferences,
]
COMMANDS = [*map(guild_only, _AT_A_TABLE), *_ALSO_IN_DMS]
