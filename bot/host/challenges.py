"""Who may open a challenge, and under which name."""

from collections.abc import Sequence

from bot.host.deals import Deal, day_named
from bot.host.requests import Asker
from engine.language import _, ngettext
from engine.refusal import Refusal

NAME_LIMIT = 50
MOST_CHALLENGES = 20
"""Open at once in a server."""


def check_may_open(asker: Asker) -> None:
    if not asker.moderator:
        raise Refusal(
            _("Only a moderator can open a challenge. `/pandemic start deal:daily` works for anyone.")
        )


def check_name(name: str, unix_time: float, *, is_a_code: bool) -> None:
    if not 0 < len(name) <= NAME_LIMIT:
        raise Refusal(
            ngettext(
                "A challenge's name has 1 to {n} character.",
                "A challenge's name has 1 to {n} characters.",
                NAME_LIMIT,
            )
        )
    if is_a_code or day_named(name, unix_time):
        raise Refusal(_("That name already means another deal. Choose a different one."))


def check_room(running: Sequence[Deal]) -> None:
    if len(running) >= MOST_CHALLENGES:
        raise Refusal(
            ngettext(
                "This server has {n} challenge open, the limit. Wait until one closes.",
                "This server has {n} challenges open, the limit. Wait until one closes.",
                MOST_CHALLENGES,
            )
        )
