"""`/pandemic`: a server's tables, and finding people for one."""

from discord import Interaction, User
from discord.app_commands import command, describe

from bot.discord.commands.options import serve
from bot.features.directory.tables import list_tables
from bot.features.lobby.inviting import invite_person
from bot.features.threads.placement import set_default
from bot.host import requests
from bot.ui.context import always


@command(description="List this server's open lobbies, vacant seats and running games.")
async def tables(interaction: Interaction) -> None:
    await serve(interaction, list_tables)


@command(description="Whether new games in this channel get a thread each.")
@describe(default="For moderators: give every new game here a thread")
async def threads(interaction: Interaction, default: bool | None = None) -> None:
    await serve(interaction, lambda ctx: set_default(ctx, default))


@command(description="Ask a person to this lobby, or to a vacant seat. They get one ping.")
@describe(player="Whom to ask")
async def invite(interaction: Interaction, player: User) -> None:
    await serve(interaction, lambda ctx: invite_person(ctx, player))


@command(description="As a lobby's opener, free somebody's seat or take an invitation back.")
@describe(player="Whom to drop")
async def drop(interaction: Interaction, player: User) -> None:
    await serve(interaction, always(requests.Drop(player.id)))
