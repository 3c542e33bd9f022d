"""`/pandemic`: a server's tables, and finding people for one."""

from discord import Interaction
from discord.app_commands import describe

from bot.chat.commands.reading import serve
from bot.chat.commands.table import pandemic as pandemic
from bot.chat.controls import verbs
from bot.chat.steps import finding, threads


@pandemic.command(description="List this server's open lobbies, vacant seats and running games.")
async def tables(interaction: Interaction) -> None:
    await serve(interaction, lambda ctx: finding.tables(ctx, verbs.Tables()))


@pandemic.command(name="threads", description="Whether new games in this channel get a thread each.")
@describe(default="For moderators: give every new game here a thread")
async def threads_(interaction: Interaction, default: bool | None = None) -> None:
    await serve(interaction, lambda ctx: threads.set_default(ctx, default))
