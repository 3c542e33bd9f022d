"""A table's times: quiet hours, pauses and the next deadline."""

from bot.host.change import Change
from bot.host.options import DAY, HOUR
from bot.host.preferences import Preferences
from bot.host.table import Table, User
from engine.pieces import Seat

SHELVED_AFTER = 30 * DAY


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


def freeze_or_thaw(change: Change) -> None:
    """Stop the table's clocks while nobody can be expected to play, and give the time back after."""
    table = change.table
    if table.paused or table.unreachable or table.status == "shelved":
        table.frozen_at = table_time(change)
    elif table.frozen_at is not None:
        lost, table.frozen_at = change.now - table.frozen_at, None
        then = change.surroundings.unix_time - lost
        for wait in table.waits:
            wait.since += lost
            if wait.due is not None:
                # The time that was left now falls on other hours of the day, which may be quiet ones.
                left = _hours_of(change, table.players[wait.seat].acting).waking_seconds(
                    then, then + wait.due + lost - change.now
                )
                wait.due = time_after(change, wait.seat, left)


def closing_time(table: Table) -> float:
    """When silence closes the lobby or shelves the game."""
    if table.status == "lobby":
        return table.touched + (HOUR if table.options.live else 3 * DAY)
    return table.touched + SHELVED_AFTER


def next_deadline(table: Table) -> float | None:
    if not table.holds_channel:
        return None
    running = table.waits if table.frozen_at is None else []
    times = (time for wait in running for time in (wait.due, wait.ping_at) if time is not None)
    return min([closing_time(table), *times])
