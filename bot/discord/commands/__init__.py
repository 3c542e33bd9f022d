"""The slash commands. Each only reads its options and hands them to a feature."""

from typing import Any

from discord.app_commands import Command, Group, allowed_contexts, allowed_installs, guild_only

from bot.discord.commands import deals, events, looks, server, table, turn

for _subcommand in (
    *(server.tables, server.threads, server.invite, server.drop),
    *(deals.challenge, deals.standings, deals.history),
):
    table.pandemic.add_command(_subcommand)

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
# Left unsaid, a person could install the commands for themselves, and use them where the bot is absent.
COMMANDS = [
    allowed_installs(guilds=True, users=False)(allowed_contexts(True, dms, private_channels=False)(command))
    for dms, commands in ((False, map(guild_only, _AT_A_TABLE)), (True, _ALSO_IN_DMS))
    for command in commands
]
