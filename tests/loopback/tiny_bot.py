"""Just enough of a bot to try the loopback Discord with."""

import io
import os
import sys

import discord
from discord import app_commands, ui

from benchmarks.loopback.launch import point_at


def board(size=200_000, description="A board"):
    return discord.File(io.BytesIO(bytes(size)), "board.png", description=description)


class Tap(ui.DynamicItem[ui.Button], template="tap"):
    def __init__(self):
        super().__init__(ui.Button(label="Tap", custom_id="tap"))

    @classmethod
    async def from_custom_id(cls, interaction, item, match):
        return cls()

    async def callback(self, interaction):
        await interaction.response.edit_message(content=f"{interaction.user.name} tapped")


def create_bot():
    bot = discord.AutoShardedClient(intents=discord.Intents(guilds=True), guild_ready_timeout=0.01)
    bot.add_dynamic_items(Tap)
    tree = app_commands.CommandTree(bot)
    table = app_commands.Group(name="table", description="A table")
    tree.add_command(table)
    bot.setup_hook = tree.sync

    @table.command(description="Show a board")
    async def show(interaction: discord.Interaction, city: str, to: discord.Member | None = None):
        text = f"{city} for {(to or interaction.user).mention}"
        await interaction.response.send_message(
            text, file=board(), view=ui.View(timeout=None).add_item(Tap())
        )

    @show.autocomplete("city")
    async def cities(interaction, typed):
        return [app_commands.Choice(name=letter, value=letter) for letter in typed]

    @tree.command(description="Leave the answer to the test")
    async def idle(interaction: discord.Interaction):
        pass

    return bot


if __name__ == "__main__":
    point_at(sys.argv[1])
    create_bot().run(os.environ["DISCORD_TOKEN"])
