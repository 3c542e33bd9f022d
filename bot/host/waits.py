"""Keeps the waits in line with the table, and serves their deadlines."""

from typing import assert_never

from bot.host import pings, requests, windows
from bot.host.awaited import awaited
from bot.host.change import Change
from bot.host.clocks import (
    closing_time,
    is_thinking,
    name_deadline,
    overdue_at,
    quiet_for,
    start_clock,
    table_time,
    time_after,
    time_left,
)
from bot.host.duties import KINDS, Wait
from bot.host.options import HOUR
from bot.host.player import User
from bot.host.table import ABSENT_AFTER, Table


def renew(change: Change, before: Table) -> None:
    table = change.table
    if table.status == "shelved":
        return
    old, table.waits = {(wait.seat, wait.duty, wait.guest): wait for wait in table.waits}, []
    for duty, kind in KINDS.items():
        if table.status == "playing" or (table.status == "lobby" and not kind.blocks):
            for new in awaited(table, duty):
                # Whoever waits for a teammate's yes is asked nothing meanwhile, and called anew afterward.
                if not ((kind.blocks or duty == "look") and table.is_asking(new.seat)):
                    table.waits.append(_renewed(change, before, new, old.get((new.seat, duty, new.guest))))
        table.this_window.roll_call |= pings.needs_roll_call(table)
    pings.hear_roll_call(change)
    for wait in table.waits:
        name_deadline(change, wait)
    _time_the_window(change, before)


def _time_the_window(change: Change, before: Table) -> None:
    """The time must not depend on who holds an Event, so it allows for everybody's quiet hours."""
    table = change.table
    secret = table.status == "playing" and table.window_open and not table.options.open_hands
    if not secret or table.decision != before.decision or _acting(table) != _acting(before):
        table.window_overdue_at, table.window_overdue = None, False
    if secret and len(table.people) > 1 and table.window_overdue_at is None and not table.window_overdue:
        quiet = max(quiet_for(change, user) for user in table.people)
        table.window_overdue_at = table_time(change) + quiet + ABSENT_AFTER


def _acting(table: Table) -> list[User | None]:
    return [player.acting for player in table.players]


def _note_the_overdue(change: Change) -> None:
    table = change.table
    if table.window_overdue_at is not None and table.window_overdue_at <= change.now:
        table.window_overdue_at, table.window_overdue, change.repost = None, True, True
    for wait in table.waits:
        if (time := overdue_at(table, wait)) is not None and time <= change.now:
            wait.overdue = change.repost = True


def _renewed(change: Change, before: Table, new: Wait, old: Wait | None) -> Wait:
    table = change.table
    moved = table.decision != before.decision
    of_a_window = new.kind.secret or new.duty == "look"
    if (
        old is None
        or before.person(old) != table.person(new)
        or (table.turn != before.turn and new.kind.blocks)
        or (moved and of_a_window)
    ):
        pings.owe(change, new)
    elif moved and new.seat in change.seats and new.kind.blocks:
        start_clock(change, new)
    else:
        _go_on(change, before, old)
        return old
    return new


def _go_on(change: Change, before: Table, wait: Wait) -> None:
    table = change.table
    if table.is_open(wait) and not before.is_open(wait):
        # Whoever is awaited has long forgotten it, so they are called anew, with the time they had left.
        wait.left, wait.closes = time_left(change, wait), None
        pings.owe(change, wait)
    elif table.options.timing != before.options.timing:
        wait.reminders = 0
        _restart(change, wait)
    elif is_thinking(table, wait) != is_thinking(before, wait):
        start_clock(change, wait)


def _restart(change: Change, wait: Wait) -> None:
    """The times that this wait was set by have changed."""
    wait.left = wait.closes = None
    if wait.told:
        start_clock(change, wait)
    if wait.ping_at is not None:
        wait.ping_at = change.now + quiet_for(change, change.table.person(wait))


def appear(change: Change, request: requests.Appear) -> None:
    change.redraw = request.new_preferences
    for wait in change.table.waits if request.new_quiet_hours else ():
        if change.table.person(wait) == change.asker.user:
            _restart(change, wait)


def tick(change: Change, _: requests.Tick) -> None:
    table, now = change.table, change.now
    if now >= closing_time(table):
        table.status = "abandoned" if table.status == "lobby" else "shelved"
        return
    if table.frozen_at is None:
        _note_the_overdue(change)
    for wait in table.open_waits:
        if wait.ping_at is not None and wait.ping_at <= now:
            pings.owe(change, wait)
        elif wait.due is None or wait.due > now or table.frozen_at is not None:
            continue
        elif table.players[wait.seat].computer:
            start_clock(change, wait)
        elif quiet_for(change, table.person(wait)):
            # Time that the bot was down has pushed this deadline into the night.
            wait.due = time_after(change, wait.seat, min(HOUR, table.options.window_seconds))
        else:
            _silence(change, wait)


def _silence(change: Change, wait: Wait) -> None:
    table = change.table
    match silence := table.silence(wait):
        case "passes":
            windows.expire(change, wait)
        case "lapses":
            windows.expire_request(change)
        case "reminds":
            wait.reminders += 1
            pings.owe(change, wait)
            # A vacant seat is everyone's concern.
            change.alert |= table.players[wait.seat].vacant and not table.is_secret(wait)
        case "nothing":
            wait.due = None
        case _:
            assert_never(silence)
