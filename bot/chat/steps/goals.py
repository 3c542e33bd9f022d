"""The form in which the active player states a goal."""

import discord

from bot.chat import forms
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
        return requests.StateGoal(forms.written(ctx.interaction.data))
    check_turn(table, table.seats_of(ctx.user))
    name = ControlId(table.id, table.decision, verbs.Goal().name).write(0)
    box = discord.ui.TextInput[discord.ui.Modal](custom_id="goal", max_length=GOAL_LIMIT)
    return forms.form(name, "Your goal this turn", "What are you trying to do?", box)
