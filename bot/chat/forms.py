"""A form with one box for text. Like a control, it is answered from its id."""

import discord


def form(
    name: str, title: str, question: str, box: discord.ui.TextInput[discord.ui.Modal]
) -> discord.ui.Modal:
    modal = discord.ui.Modal(title=title, custom_id=name)
    modal.add_item(discord.ui.Label(text=question, component=box))
    modal.stop()
    return modal


def written(part: object) -> str:
    """The text in a submitted form, however its components are nested."""
    if isinstance(part, list):
        return "".join(map(written, part))
    if isinstance(part, dict):
        return str(part.get("value") or written(part.get("components") or part.get("component")))
    return ""
