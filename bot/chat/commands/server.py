"""`/pandemic`: a server's tables, and finding people for one."""

from discord import Interaction, User
from discord.app_commands import describe

from bot.chat.commands.reading import serve
from bot.chat.commands.table import pandemic as pandemic
from bot.chat.controls import verbs
from bot.chat.steps import finding, inviting, threads
from bot.chat.steps.answers import plain
from bot.host import requests


@pandemic.command(description="List this server's open lobbies, vacant seats and running games.")
async def tables(interaction: Interaction) -> None:
    await serve(interaction, lambda ctx: finding.tables(ctx, verbs.Tables()))


@pandemic.command(name="threads", description="Whether new games in this channel get a thread each.")
@describe(default="For moderators: give every new game here a thread")
async def threads_(interaction: Interaction, default: bool | None = None) -> None:
    await serve(interaction, lambda ctx: threads.set_default(ctx, default))


@pandemic.command(description="Ask a person to this lobby, or to a vacant seat. They get one ping.")
@describe(player="Whom to ask")
async def invite(interaction: Interaction, player: User) -> None:
    await serve(interaction, lambda ctx: inviting.invite(ctx, player))


@pandemic.command(description="As a lobby's opener, free somebody's seat or take an invitation back.")
@describe(player="Whom to drop")
async def drop(interaction: Interaction, player: User) -> None:
    await serve(interaction, plain(requests.Drop(player.id)))
