"""A table's times: the clocks of its waits, quiet hours, pauses and the next deadline."""

from typing import assert_never

from bot.host.change import Change
from bot.host.duties import Wait
from bot.host.options import DAY, HOUR, MINUTE
from bot.host.player import User
from bot.host.preferences import Preferences
from bot.host.table import ABSENT_AFTER, Table
from engine.pieces import Seat

SHELVED_AFTER = 30 * DAY
MOST_REMINDERS = 4
RETHINK_AFTER = 30
"""Seconds after which a computer's thought is taken for lost."""


def _hours_of(change: Change, user: User | None) -> Preferences:
    """Quiet hours count only by post."""
    return Preferences() if change.table.options.live else change.preferences(user)


def quiet_for(change: Change, user: User | None) -> float:
    """Seconds until this person may be pinged."""
    return _hours_of(change, user).quiet_for(change.surroundings.unix_time)


def time_after(change: Change, seat: Seat, seconds: float) -> float:
    """When this seat will have had so many seconds, its quiet hours not counted."""
    hours = _hours_of(change, change.table.players[seat].acting)
    return table_time(change) + hours.stretch(change.surroundings.unix_time, seconds)


def table_time(change: Change) -> float:
    return change.now if change.table.frozen_at is None else change.table.frozen_at


def is_thinking(table: Table, wait: Wait) -> bool:
    """Whether a computer owes an answer to this wait now."""
    # Any move would make a pending request lapse, so computers hold still until it is answered.
    free = table.consent is None or wait.kind.computer == "agrees"
    return table.players[wait.seat].computer and wait.kind.blocks and free and table.frozen_at is None


def _term(table: Table, wait: Wait) -> float:
    """The seconds of silence that have an effect; 0 if none do."""
    match silence := table.silence(wait):
        case "passes" | "lapses":
            return table.options.window_seconds
        case "reminds":
            pause: int = table.options.reminder_seconds * 2**wait.reminders
            return pause if wait.reminders < MOST_REMINDERS else 0
        case "nothing":
            return 0
        case _:
            assert_never(silence)


def start_clock(change: Change, wait: Wait) -> None:
    """This wait's person knows of it, or there is nobody to tell."""
    table = change.table
    seconds, wait.left, wait.told = wait.left or _term(table, wait), None, True
    if wait.since is None:
        wait.since = table_time(change)
    if table.players[wait.seat].computer:
        wait.due = change.now + RETHINK_AFTER if is_thinking(table, wait) else None
    else:
        wait.due = time_after(change, wait.seat, seconds) if seconds else None


def time_left(change: Change, wait: Wait, ago: float = 0) -> float | None:
    """The waking seconds that were on this wait's clock so long ago."""
    if wait.due is None:
        return wait.left
    then = change.surroundings.unix_time - ago
    hours = _hours_of(change, change.table.person(wait))
    return hours.waking_seconds(then, then + wait.due + ago - change.now)


def name_deadline(change: Change, wait: Wait) -> None:
    """Keep `closes` near the true deadline. A call's usual delay is not worth an edit."""
    table = change.table
    if not table.person(wait) or table.silence(wait) not in ("passes", "lapses"):
        wait.closes = None
    elif wait.due is None:
        wait.closes = wait.closes or time_after(change, wait.seat, wait.left or _term(table, wait))
    elif wait.closes is None or not 0 <= wait.due - wait.closes <= min(_term(table, wait) / 20, MINUTE):
        wait.closes = wait.due


def freeze_or_thaw(change: Change) -> None:
    """Stop the table's clocks while nobody can be expected to play, and give the time back after."""
    table = change.table
    if table.paused or table.on_hold or table.status == "shelved":
        table.frozen_at = table_time(change)
    elif table.frozen_at is not None:
        lost, table.frozen_at = change.now - table.frozen_at, None
        if table.window_overdue_at is not None:
            table.window_overdue_at += lost
        for wait in table.waits:
            wait.closes = None
            if wait.since is not None:
                wait.since += lost
            if wait.due is not None:
                # The time that was left now falls on other hours of the day, which may be quiet ones.
                wait.due = time_after(change, wait.seat, time_left(change, wait, lost) or 0)


def closing_time(table: Table) -> float:
    """When silence closes the lobby or shelves the game."""
    if table.status == "lobby":
        return table.touched + (HOUR if table.options.live else 3 * DAY)
    return table.touched + SHELVED_AFTER


def last_call_time(table: Table) -> float:
    """When a lobby warns its people. By post, no quiet hours can outlast the time that is left."""
    return closing_time(table) - (15 * MINUTE if table.options.live else DAY)


def overdue_at(table: Table, wait: Wait) -> float | None:
    """When the table is to tell the others that this wait's person may be replaced."""
    named = wait.kind.blocks and table.person(wait) and not table.is_secret(wait) and len(table.people) > 1
    return wait.since + ABSENT_AFTER if named and wait.since is not None and not wait.overdue else None


def next_deadline(table: Table) -> float | None:
    if not table.holds_channel:
        return None
    calls = [wait.ping_at for wait in table.open_waits]
    if table.status == "lobby" and not table.closing:
        calls.append(last_call_time(table))
    silences = [wait.due for wait in table.waits if table.frozen_at is None]
    if table.frozen_at is None:
        silences += [table.window_overdue_at, *(overdue_at(table, wait) for wait in table.waits)]
    return min(time for time in (closing_time(table), *calls, *silences) if time is not None)
