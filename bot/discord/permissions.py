"""What the bot must be allowed to do in a channel."""

import discord

from bot.discord.caller import Caller
from bot.features.directory.cards import lock_text
from bot.host.table import Table
from engine.language import _, lazy_pgettext, listed
from engine.refusal import Refusal

_NAMES = {
    "view_channel": lazy_pgettext("a permission, as Discord names it", "View Channel"),
    "send_messages": lazy_pgettext("a permission, as Discord names it", "Send Messages"),
    "send_messages_in_threads": lazy_pgettext(
        "a permission, as Discord names it", "Send Messages in Threads"
    ),
    "embed_links": lazy_pgettext("a permission, as Discord names it", "Embed Links"),
    "attach_files": lazy_pgettext("a permission, as Discord names it", "Attach Files"),
}
_PUBLIC = {
    "create_public_threads": lazy_pgettext("a permission, as Discord names it", "Create Public Threads")
}
_PRIVATE = {
    "create_private_threads": lazy_pgettext("a permission, as Discord names it", "Create Private Threads")
}
_CONNECT = lazy_pgettext("a permission, as Discord names it", "Connect")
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
        return _("I can make a thread only in a text channel.")
    if private and home.is_news():
        return _("An announcement channel has no private threads.")
    needed = _NAMES | (_PRIVATE if private else _PUBLIC)
    granted = (
        interaction.app_permissions if home is interaction.channel else home.permissions_for(home.guild.me)
    )
    if not (lacking := [f"**{name}**" for flag, name in needed.items() if not getattr(granted, flag)]):
        return None
    if private:
        return _(
            "To make a private thread I need {permissions}, which a moderator can allow.",
            permissions=listed(lacking),
        )
    return _(
        "To make a thread I need {permissions}, which a moderator can allow.", permissions=listed(lacking)
    )


def check_threads_allowed(granted: discord.Permissions, *, guest: bool = False, instead: str = "") -> None:
    """For a person who is about to be sent to a thread: the asker, or their `guest`."""
    if granted.send_messages_in_threads or granted.administrator:
        return
    if guest:
        # Translators: "They" is the one person whom the reader has tried to invite.
        lack = _("They lack **Send Messages in Threads** in that channel, and playing in a thread needs it.")
    else:
        lack = _("You lack **Send Messages in Threads** in that channel, and playing in a thread needs it.")
    raise Refusal(" ".join([lack, _("A moderator can allow it."), instead]).strip())


def missing(interaction: Caller) -> str | None:
    """A sentence that names the permissions the bot lacks here."""
    needless = (
        "send_messages" if isinstance(interaction.channel, discord.Thread) else "send_messages_in_threads"
    )
    needed = {flag: name for flag, name in _NAMES.items() if flag != needless}
    if isinstance(interaction.channel, discord.VoiceChannel | discord.StageChannel):
        needed["connect"] = _CONNECT  # Without it, a voice channel's chat is closed too.
    lacking = [
        f"**{name}**" for flag, name in needed.items() if not getattr(interaction.app_permissions, flag)
    ]
    if not lacking:
        return None
    return _(
        "To host a game here I need {permissions}. A moderator can allow that in the channel's settings.",
        permissions=listed(lacking),
    )


def shut_out(interaction: discord.Interaction, table: Table) -> str:
    """Says that the bot's messages do not reach this table, and what may let them."""
    if table.locked:
        return f"⚠️ {lock_text(table)}"
    remedy = _remedy(interaction) if interaction.channel_id == table.channel else None
    return " ".join(
        [
            _(
                "⚠️ My messages do not reach {channel}, so the game's clocks are stopped.",
                channel=f"<#{table.channel}>",
            ),
            remedy or _("I may lack access there, or Discord may have a fault."),
            _("The game goes on as soon as I can post, and `/board` there tries again."),
            *[_("`/pandemic resume` in another channel moves it there.")] * table.begun,
        ]
    )


def _remedy(interaction: discord.Interaction) -> str | None:
    thread = interaction.channel
    if (lack := missing(interaction)) or not isinstance(thread, discord.Thread):
        return lack
    if thread.locked:
        return _("This thread is locked, and a moderator can unlock it.")
    if thread.is_private():
        return _(
            "To add me to this private thread, mention me in it: {bot}.",
            bot=f"<@{interaction.application_id}>",
        )
    return None
