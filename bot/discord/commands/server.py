"""`/pandemic`: a server's tables, and finding people for one."""

from discord import User
from discord.app_commands import describe

from bot.discord.commands.declaring import command, plain_command
from bot.features.directory.tables import list_tables
from bot.features.lobby.inviting import invite_person
from bot.features.threads.placement import set_default
from bot.host import requests
from bot.ui.context import Context, Outcome

plain_command(
    "pandemic tables", "List this server's open lobbies, vacant seats and running games.", list_tables
)


@command("pandemic threads", "Whether new games in this channel get a thread each.")
@describe(default="For moderators: give every new game here a thread")
async def threads(ctx: Context, default: bool | None = None) -> Outcome:
    return await set_default(ctx, default)


@command("pandemic invite", "Ask a person to this lobby, or to a vacant seat. They get one ping.")
@describe(player="Whom to ask")
async def invite(ctx: Context, player: User) -> Outcome:
    return await invite_person(ctx, player)


@command("pandemic drop", "As a lobby's opener, free somebody's seat or take an invitation back.")
@describe(player="Whom to drop")
async def drop(ctx: Context, player: User) -> Outcome:
    return requests.Drop(player.id)
