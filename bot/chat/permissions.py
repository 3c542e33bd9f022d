"""What the bot must be allowed to do in a channel."""

import discord

from render.words import listed

LEAST = discord.Permissions(
    view_channel=True, send_messages=True, send_messages_in_threads=True, embed_links=True, attach_files=True
)


def missing(interaction: discord.Interaction) -> str | None:
    """A sentence that names the permissions the bot lacks here."""
    in_thread = isinstance(interaction.channel, discord.Thread)
    needed = {
        "view_channel": "View Channel",
        **({"send_messages_in_threads": "Send Messages in Threads"} if in_thread else {}),
        **({} if in_thread else {"send_messages": "Send Messages"}),
        "embed_links": "Embed Links",
        "attach_files": "Attach Files",
    }
    lacking = [
        f"**{name}**" for flag, name in needed.items() if not getattr(interaction.app_permissions, flag)
    ]
    if not lacking:
        return None
    return (
        f"To host a game here I need {listed(lacking)}. A moderator can allow that in the channel's settings."
    )
