"""Who may be shown what the computer would do."""

from bot.host import requests
from bot.host.change import Change
from bot.host.duties import Wait
from bot.host.player import User
from bot.host.table import Table
from engine.language import _
from engine.refusal import Refusal


def hinted_wait(table: Table, user: User) -> Wait:
    """The question that this person's hint is about."""
    if not table.hints_allowed:
        raise Refusal(_("Hints are off at this table. `/pandemic configure hints: True` turns them on."))
    waits = sorted(table.waits_on(user), key=lambda wait: wait.duty != "consent")
    if not waits:
        raise Refusal(_("The game is not waiting for you, so there is nothing to hint at."))
    if waits[0].duty == "go-ahead":
        raise Refusal(_("The plan on the table is what the computer would do."))
    return waits[0]


def take_hint(change: Change, _request: requests.TakeHint) -> None:
    hinted_wait(change.table, change.asker.user or requests.NOBODY)
    change.table.had_hint = True
