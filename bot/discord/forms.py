"""A form with one box for text. Like a control, it is answered from its id."""

import discord

from bot.ui.page import Form, id_on


def as_modal(form: Form) -> discord.ui.Modal:
    style = discord.TextStyle.short if form.draft is None else discord.TextStyle.paragraph
    box = discord.ui.TextInput[discord.ui.Modal](
        custom_id=form.name, style=style, default=form.draft, max_length=form.limit
    )
    modal = discord.ui.Modal(title=form.title, custom_id=id_on(form, form.press))
    modal.add_item(discord.ui.Label(text=form.question, component=box))
    modal.stop()
    return modal


def written(part: object) -> str:
    """The text in a submitted form, however its components are nested."""
    if isinstance(part, list):
        return "".join(map(written, part))
    if isinstance(part, dict):
        return str(part.get("value") or written(part.get("components") or part.get("component")))
    return ""
