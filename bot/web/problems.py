"""Why a request is turned away."""

from engine.language import _
from engine.refusal import Refusal


class Problem(Refusal):
    """Its sentence is shown as a page, with this HTTP status."""

    status = 400


class Unreadable(Problem):
    def __init__(self) -> None:
        super().__init__(_("That could not be read, so nothing was changed."))


class SignedOut(Problem):
    status = 401

    def __init__(self) -> None:
        super().__init__(
            _("To get in, press “Sign in” on the game's message in Discord. It may be under “More…”.")
        )


class LinkUsed(Problem):
    status = 401

    def __init__(self) -> None:
        super().__init__(
            _("That link is used up, or over ten minutes old. Press “Sign in” in Discord again.")
        )


class OtherOrigin(Problem):
    status = 403

    def __init__(self, url: str) -> None:
        super().__init__(_("That did not come from a page of {url}, so nothing was changed.", url=url))


class NotFound(Problem):
    """The same for a game that is hidden and one that does not exist."""

    status = 404

    def __init__(self) -> None:
        super().__init__(_("There is nothing here, or it belongs to a channel that you cannot see."))


class TooLarge(Problem):
    status = 413

    def __init__(self) -> None:
        super().__init__(_("That was too long or too slow to arrive, so nothing was changed."))


class TooMany(Problem):
    status = 429

    def __init__(self) -> None:
        super().__init__(_("You have too many requests or pages open. Close a page, or wait a moment."))


class Failed(Problem):
    status = 500

    def __init__(self) -> None:
        super().__init__(_("Something went wrong in the bot, and has been logged."))


class Busy(Problem):
    status = 503

    def __init__(self) -> None:
        super().__init__(_("The bot is busy, and nothing was changed. Try again in a moment."))


class Unchecked(Problem):
    status = 503

    def __init__(self) -> None:
        super().__init__(
            _("Discord does not say just now whether you can see this game. Try again in a moment.")
        )
