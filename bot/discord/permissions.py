"""What the bot must be allowed to do in a channel."""

import discord

from bot.discord.caller import Caller
from bot.features.directory.cards import lock_text
from bot.host.table import Table
from engine.refusal import Refusal
from render.words import listed

_NAMES = {
    "view_channel": "View Channel",
    "send_messages": "Send Messages",
    "send_messages_in_threads": "Send Messages in Threads",
    "embed_links": "Embed Links",
    "attach_files": "Attach Files",
}
LEAST = discord.Permissions(**dict.fromkeys(_NAMES, True))
INVITED_WITH = LEAST | discord.Permissions(create_public_threads=True, create_private_threads=True)
"""Games work without threads, so those permissions are asked for and never required."""


def thread_home(interaction: Caller, *, private: bool) -> object:
    """Where a thread would be made. From inside one of the bot's own, a private one goes beside it."""
    here = interaction.channel
    if private and isinstance(here, discord.Thread) and here.owner_id == here.guild.me.id:
        return here.parent
    return here


def no_thread(interaction: Caller, *, private: bool = False) -> str | None:
    """A sentence that says why the bot cannot give a game a thread here."""
    home = thread_home(interaction, private=private)
    if not isinstance(home, discord.TextChannel):
        return "I can make a thread only in a text channel."
    if private and home.is_news():
        return "An announcement channel has no private threads."
    kind = "private" if private else "public"
    needed = _NAMES | {f"create_{kind}_threads": f"Create {kind.title()} Threads"}
    granted = (
        interaction.app_permissions if home is interaction.channel else home.permissions_for(home.guild.me)
    )
    if lacking := [f"**{name}**" for flag, name in needed.items() if not getattr(granted, flag)]:
        return (
            f"To make a {'private ' * private}thread I need {listed(lacking)}, which a moderator can allow."
        )
    return None


def check_threads_allowed(granted: discord.Permissions, who: str = "You lack", instead: str = "") -> None:
    """For a person who is about to be sent to a thread."""
    if not (granted.send_messages_in_threads or granted.administrator):
        raise Refusal(
            f"{who} **Send Messages in Threads** in that channel, and playing in a thread needs it. "
            f"A moderator can allow it. {instead}".strip()
        )


def missing(interaction: Caller) -> str | None:
    """A sentence that names the permissions the bot lacks here."""
    needless = (
        "send_messages" if isinstance(interaction.channel, discord.Thread) else "send_messages_in_threads"
    )
    needed = {flag: name for flag, name in _NAMES.items() if flag != needless}
    if isinstance(interaction.channel, discord.VoiceChannel | discord.StageChannel):
        needed["connect"] = "Connect"  # Without it, a voice channel's chat is closed too.
    lacking = [
        f"**{name}**" for flag, name in needed.items() if not getattr(interaction.app_permissions, flag)
    ]
    if not lacking:
        return None
    return (
        f"To host a game here I need {listed(lacking)}. A moderator can allow that in the channel's settings."
    )


def shut_out(interaction: discord.Interaction, table: Table) -> str:
    """Says that the bot's messages do not reach this table, and what may let them."""
    if table.locked:
        return f"⚠️ {lock_text(table)}"
    remedy = _remedy(interaction) if interaction.channel_id == table.channel else None
    return " ".join(
        [
            f"⚠️ My messages do not reach <#{table.channel}>, so the game's clocks are stopped.",
            remedy or "I may lack access there, or Discord may have a fault.",
            "The game goes on as soon as I can post, and `/board` there tries again.",
            *["`/pandemic resume` in another channel moves it there."] * table.begun,
        ]
    )


def _remedy(interaction: discord.Interaction) -> str | None:
    thread = interaction.channel
    if (lack := missing(interaction)) or not isinstance(thread, discord.Thread):
        return lack
    if thread.locked:
        return "This thread is locked, and a moderator can unlock it."
    if thread.is_private():
        return f"To add me to this private thread, mention me in it: <@{interaction.application_id}>."
    return None
