"""Calls: how people hear that the table waits for them. A call may be delayed, and is never canceled."""

from bot.host import requests
from bot.host.change import Change
from bot.host.clocks import quiet_for, start_clock
from bot.host.duties import Wait
from bot.host.notices import CARD, CHANNEL, Notice
from bot.host.player import User
from bot.host.table import Table


def awake(change: Change) -> tuple[User, ...]:
    return tuple(user for user in change.table.people if not quiet_for(change, user))


def place(table: Table, wait: Wait) -> User:
    """Where this wait's person is asked: in their DMs, in the CHANNEL, or on the CARD of its thread."""
    if table.private and wait.duty == "seat-offer" and table.person(wait) not in table.people:
        return CARD  # A ping in the thread would let them in, to see the deal and then decline.
    return (wait.by_dm and table.person(wait)) or CHANNEL


def owed(table: Table, to: User, up_to: int) -> list[Wait]:
    """The waits whose calls are on their way to this destination."""
    waits = (wait for wait in table.open_waits if wait.call is not None and wait.call <= up_to)
    return [wait for wait in waits if place(table, wait) == to]


def called(table: Table, notice: Notice) -> list[User]:
    """Whom this notice has to tell, if it goes out now."""
    return list(dict.fromkeys(filter(None, map(table.person, owed(table, notice.to, notice.call)))))


def owe(change: Change, wait: Wait) -> None:
    """Stop this wait's clock until its person has been called."""
    table = change.table
    wait.told, wait.due, wait.call, wait.ping_at = False, None, None, None
    if (user := table.person(wait)) is None:
        start_clock(change, wait)
        return
    wait.by_dm = wait.kind.private and not table.options.open_hands and not table.options.live
    if table.is_secret(wait) and not wait.by_dm:
        return  # The roll call tells them.
    own_tap = user == (change.asker.user if wait.by_dm else change.seen_asker)
    if not own_tap and (quiet := quiet_for(change, user)):
        wait.ping_at = change.now + quiet
        return
    wait.call = table.changes
    if wait.duty == "turn" and user != change.asker.user and not table.options.live:
        wait.copied = change.preferences(user).dm_turns


def needs_roll_call(table: Table) -> bool:
    """It must not depend on whose DMs are closed, or it would show whether that person holds an Event."""
    asked = any(table.is_secret(wait) and table.person(wait) for wait in table.waits)
    return asked and (table.options.live or bool(table.dms_closed))


def hear_roll_call(change: Change) -> None:
    table = change.table
    reached = {table.person(wait) for wait in table.waits if wait.duty == "look" and wait.told}
    for wait in table.waits:
        if table.is_secret(wait) and not wait.told and table.person(wait) in reached:
            start_clock(change, wait)


def told(change: Change, request: requests.Told) -> None:
    table = change.table
    for wait in owed(table, request.to, request.call):
        wait.call = None
        if not wait.told:
            start_clock(change, wait)
    if request.to == CHANNEL:
        table.locked &= not table.unreachable  # It kept the bot out, and no longer does.
        table.unreachable = False
    elif request.arrived:
        table.dms_closed.pop(request.to, None)


def dm_failed(change: Change, request: requests.DmFailed) -> None:
    """The channel makes the call instead."""
    table = change.table
    if not table.options.open_hands:
        table.dms_closed[request.user] = table.turn
    for wait in owed(table, request.user, table.changes):
        if table.is_secret(wait):
            wait.call = None
        else:
            wait.by_dm, wait.call = False, table.changes
