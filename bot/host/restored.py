"""A table that has come back from a backup, while Discord shows what happened to it afterward."""

from bot.host import requests
from bot.host.announce import thread_members
from bot.host.change import Change
from bot.host.notices import CARD, Notice


def catch_up(change: Change, _: requests.Restored) -> None:
    table = change.table
    # Controls that were posted since must never become valid again, even if the backup is restored twice.
    skipped = change.surroundings.rng.randrange(10**4, 10**6)
    table.step_began = table.decision = table.decision + skipped
    table.serial += skipped
    table.waits = [] if table.holds_channel else table.waits  # So everyone who is awaited is called anew.
    change.repost = True
    if table.begun and not table.options.open_hands:
        change.notices += [Notice("hand", user) for user in table.people]
    change.notices += thread_members(table, []) if table.holds_channel else []
    if table.parent:
        change.notices.append(Notice("refresh", CARD))
