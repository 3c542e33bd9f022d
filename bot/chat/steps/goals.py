"""The form in which the active player states a goal."""

import discord

from bot.chat.controls import verbs
from bot.chat.controls.ids import ControlId
from bot.chat.inbound.context import Context, Outcome
from bot.host import requests
from bot.host.play import check_turn
from bot.host.talk import GOAL_LIMIT


async def goal(ctx: Context) -> Outcome:
    """Opens the form, and takes what was written in it."""
    table = await ctx.playing()
    if ctx.interaction.type is discord.InteractionType.modal_submit:
        return requests.StateGoal(_written(ctx.interaction.data))
    check_turn(table, table.seats_of(ctx.user))
    name = ControlId(table.id, table.decision, verbs.Goal().name).write(0)
    form = discord.ui.Modal(title="Your goal this turn", custom_id=name)
    box = discord.ui.TextInput[discord.ui.Modal](custom_id="goal", max_length=GOAL_LIMIT)
    form.add_item(discord.ui.Label(text="What are you trying to do?", component=box))
    form.stop()  # Like a control, it is answered from its id.
    return form


def _written(part: object) -> str:
    """The text in a submitted form, however its components are nested."""
    if isinstance(part, list):
        return "".join(map(_written, part))
    if isinstance(part, dict):
        return str(part.get("value") or _written(part.get("components") or part.get("component")))
    return ""
