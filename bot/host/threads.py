"""Which games get a thread, and who may ask for one."""

from collections.abc import Sequence

from bot.host.lobby import NewLobby
from bot.host.requests import Asker
from engine.language import _, ngettext
from engine.refusal import Refusal

MOST_LOBBIES_EACH = 3
"""In one server's threads, which the bot cannot delete again."""


def needs_privacy(lobby: NewLobby, unix_time: float) -> bool:
    """Whether watching it would spoil a daily deal or a challenge that is still open."""
    deal = lobby.scenario.shows if lobby.scenario else lobby.deal
    return deal.is_open(unix_time) if deal else lobby.daily


def check_may_set_default(asker: Asker) -> None:
    if not asker.moderator:
        raise Refusal(_("Only a moderator can change that. `/pandemic start thread: True` works for anyone."))


def check_room(own_lobbies: Sequence[int]) -> None:
    """Given the threads of the lobbies that the asker has open."""
    if len(own_lobbies) >= MOST_LOBBIES_EACH:
        where = ", ".join(f"<#{thread}>" for thread in own_lobbies)
        raise Refusal(
            ngettext(
                "You have {n} lobby open in threads: {threads}. Begin or leave one first.",
                "You have {n} lobbies open in threads: {threads}. Begin or leave one first.",
                len(own_lobbies),
                threads=where,
            )
        )
