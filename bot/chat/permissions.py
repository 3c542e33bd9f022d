"""What the bot must be allowed to do in a channel."""

import discord

from render.words import listed

_NAMES = {
    "view_channel": "View Channel",
    "send_messages": "Send Messages",
    "send_messages_in_threads": "Send Messages in Threads",
    "embed_links": "Embed Links",
    "attach_files": "Attach Files",
}
LEAST = discord.Permissions(**dict.fromkeys(_NAMES, True))


def missing(interaction: discord.Interaction) -> str | None:
    """A sentence that names the permissions the bot lacks here."""
    needless = (
        "send_messages" if isinstance(interaction.channel, discord.Thread) else "send_messages_in_threads"
    )
    granted = interaction.app_permissions
    lacking = [
        f"**{name}**" for flag, name in _NAMES.items() if flag != needless and not getattr(granted, flag)
    ]
    if not lacking:
        return None
    return (
        f"To host a game here I need {listed(lacking)}. A moderator can allow that in the channel's settings."
    )
