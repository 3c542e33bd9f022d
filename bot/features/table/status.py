"""`/pandemic status`."""

from bot.features.deals.lines import deal_lines
from bot.features.lobby.settings import options_text
from bot.features.prompts.waiting import waiting_for
from bot.ui.context import Context, Outcome
from bot.ui.page import Embed, Page
from bot.ui.words import roster
from engine.language import _
from render import status as state_of_play


async def show_status(ctx: Context) -> Outcome:
    scene = await ctx.scene()
    table, lines = scene.table, []
    if not table.begun:
        lines = [_("The lobby is open.") if table.status == "lobby" else _("The lobby has closed.")]
    elif table.status in ("playing", "shelved"):
        lines = [
            _("**Turn {number}**", number=table.turn),
            *waiting_for(scene),
            state_of_play.tracks(table.view()),
        ]
    elif table.status == "finished":
        lines = [_("The latest game here is finished."), state_of_play.tracks(table.view())]
    else:
        lines = [_("The latest game here is abandoned."), state_of_play.tracks(table.view())]
    return Page(
        "\n".join([*lines, *roster(table), *deal_lines(table)]),
        embed=Embed(options_text(table), _("Settings")),
    )
