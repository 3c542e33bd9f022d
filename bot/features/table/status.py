"""`/pandemic status`."""

from bot.features.deals.lines import deal_lines
from bot.features.lobby.settings import options_text
from bot.features.prompts.waiting import waiting_for
from bot.ui.context import Context, Outcome
from bot.ui.page import Embed, Page
from bot.ui.words import roster
from render import status as state_of_play


async def show_status(ctx: Context) -> Outcome:
    scene = await ctx.scene()
    table, lines = scene.table, []
    if not table.begun:
        lines = ["The lobby is open." if table.status == "lobby" else "The lobby has closed."]
    elif table.status in ("playing", "shelved"):
        lines = [f"**Turn {table.turn}**", *waiting_for(scene), state_of_play.tracks(table.view())]
    else:
        lines = [f"The latest game here is {table.status}.", state_of_play.tracks(table.view())]
    return Page(
        "\n".join([*lines, *roster(table), *deal_lines(table)]), embed=Embed(options_text(table), "Settings")
    )
