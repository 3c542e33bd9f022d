"""Stands in for the chat where only the host is played: every notice arrives at once."""

from bot.host import pings
from bot.host.change import Change
from bot.host.decide import decide
from bot.host.notices import CHANNEL, Notice
from bot.host.player import User
from bot.host.requests import Asker, Told
from bot.host.table import Table


def pinged_by(change: Change, notice: Notice) -> list[User]:
    """Whoever's own tap led to it needs no ping."""
    present = change.seen_asker if notice.to == CHANNEL else change.asker.user
    called = pings.called(change.table, notice)
    kept = (user for user in called if user != present)
    return list(dict.fromkeys([*kept, *notice.ping]))


def pinged(change: Change) -> list[User]:
    return [user for notice in change.notices for user in pinged_by(change, notice)]


def delivered(change: Change) -> Table:
    table = change.table
    for notice in change.notices:
        if pings.called(table, notice):
            table = decide(table, Asker(), Told(notice.to, notice.call), change.surroundings).table
    return table
