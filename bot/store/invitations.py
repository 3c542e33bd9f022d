"""Who has lately invited whom, so that nobody is pestered."""

from bot.host.options import DAY, HOUR
from bot.host.player import User
from bot.store.database import Database
from engine.language import _, ngettext
from engine.refusal import Refusal

KEPT = DAY
MOST_SENT_AN_HOUR = 10
MOST_RECEIVED_AN_HOUR = 3


class Invitations:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def check(self, game: int, sender: User, guest: User, now: float) -> None:
        """Raises a Refusal if one more would be too many."""
        count = "SELECT count(*) FROM invitations WHERE {} AND at > ?".format
        value = self._database.value
        if await value(count("guest = ? AND game = ?"), guest, game, now - KEPT):
            raise Refusal(
                _("They were invited to this table less than a day ago. They can still press **Join**.")
            )
        if await value(count("sender = ?"), sender, now - HOUR) >= MOST_SENT_AN_HOUR:
            raise Refusal(
                ngettext(
                    "You have sent {n} invitation within an hour, the limit. Try later.",
                    "You have sent {n} invitations within an hour, the limit. Try later.",
                    MOST_SENT_AN_HOUR,
                )
            )
        if await value(count("guest = ?"), guest, now - HOUR) >= MOST_RECEIVED_AN_HOUR:
            raise Refusal(_("They have had enough invitations for this hour. They can still press **Join**."))
