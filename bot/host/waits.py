"""Whom the game waits for, and for how long."""

from bot.host import requests, windows
from bot.host.change import Change
from bot.host.clocks import closing_time, quiet_for, table_time, time_after
from bot.host.options import HOUR
from bot.host.pings import prompt
from bot.host.table import CHANNEL, Duty, Table, Wait
from engine.pieces import Seat

MOST_REMINDERS = 4
RETHINK_AFTER = 30
"""Seconds after which a computer's thought is taken for lost."""


def _duties(table: Table) -> list[tuple[Seat, Duty]]:
    state, consent = table.state, table.consent
    duties: list[tuple[Seat, Duty]] = []
    if state.forecaster is not None:
        duties = [(state.forecaster, "forecast")]
    elif state.phase == "discard":
        duties = [(seat, "discard") for seat in state.over_limit]
    elif table.window_open:
        duties = [(seat, "window") for seat in windows.undecided(table)]
    else:
        duties = [(state.active, "turn")]
    if consent:
        # The asker's window stays, since the request lapses with its deadline.
        duties = [(seat, duty) for seat, duty in duties if seat != consent.asker or duty == "window"]
        duties += [(seat, "consent") for seat in consent.awaited]
    return duties


def is_thinking(table: Table, wait: Wait) -> bool:
    """Whether a computer owes an answer to this wait now."""
    # Any move would make a pending request lapse, so computers hold still until it is answered.
    free = table.consent is None or wait.duty == "consent"
    return table.players[wait.seat].computer and free and table.frozen_at is None


def _expires(table: Table, wait: Wait) -> bool:
    return wait.duty == "window" and table.options.window_seconds > 0


def set_due(change: Change, wait: Wait) -> None:
    table = change.table
    pause = table.options.reminder_seconds * 2**wait.reminders
    if is_thinking(table, wait):
        wait.due = change.now + RETHINK_AFTER
    elif table.players[wait.seat].computer and not table.is_asking(wait.seat):
        wait.due = None
    elif _expires(table, wait):
        wait.due = time_after(change, wait.seat, table.options.window_seconds)
    elif pause and wait.reminders < MOST_REMINDERS and not table.is_asking(wait.seat):
        wait.due = time_after(change, wait.seat, pause)
    else:
        wait.due = None


def renew(change: Change, before: Table) -> list[Wait]:
    """Bring the waits in line with the position. Returns those that somebody must be told of."""
    table = change.table
    if table.status == "shelved":
        return []
    old = {(wait.seat, wait.duty): wait for wait in table.waits}
    moved = table.decision != before.decision
    table.waits, news = [], []
    for seat, duty in _duties(table) if table.status == "playing" else ():
        wait = old.get((seat, duty))
        if wait is None or table.turn != before.turn or (moved and duty == "window"):
            wait = Wait(seat, duty, table_time(change))
            set_due(change, wait)
            news.append(wait)
        elif moved and seat in change.seats:
            wait = Wait(seat, duty, table_time(change))
            set_due(change, wait)
        elif table.options.timing != before.options.timing:
            _restart(change, wait)
        elif is_thinking(table, wait) != is_thinking(before, wait):
            set_due(change, wait)
        elif table.is_asking(seat) != before.is_asking(seat) and not _expires(table, wait):
            wait.since = table_time(change)
            set_due(change, wait)
        table.waits.append(wait)
    return news if moved else _without_second_calls(table, before, news)


def _without_second_calls(table: Table, before: Table, news: list[Wait]) -> list[Wait]:
    """A call to the whole channel stands for the whole window. A second one would point at its cause."""
    if not any(before.is_secret(wait) and CHANNEL in wait.prompted for wait in before.waits):
        return news
    for wait in filter(table.is_secret, news):
        wait.prompted = [CHANNEL]
    return [wait for wait in news if not (table.is_secret(wait) and table.options.live)]


def _restart(change: Change, wait: Wait) -> None:
    """The times that this wait was set by have changed."""
    set_due(change, wait)
    if wait.ping_at is not None:
        wait.ping_at = change.now + quiet_for(change, change.table.players[wait.seat].acting)


def appear(change: Change, request: requests.Appear) -> None:
    if request.new_quiet_hours and change.asker.user:
        for wait in change.table.waits_on(change.asker.user):
            _restart(change, wait)


def tick(change: Change, _: requests.Tick) -> None:
    table, now = change.table, change.now
    if now >= closing_time(table):
        table.status = "abandoned" if table.status == "lobby" else "shelved"
        return
    held, slow = [], []
    for wait in table.waits if table.frozen_at is None else ():
        if wait.ping_at is not None and wait.ping_at <= now:
            wait.ping_at = None
            held.append(wait)
        elif wait.due is None or wait.due > now:
            continue
        elif is_thinking(table, wait):
            set_due(change, wait)
        elif quiet_for(change, table.players[wait.seat].acting):
            # Time that the bot was down has pushed this deadline into the night.
            wait.due = time_after(change, wait.seat, min(HOUR, table.options.window_seconds))
        elif _expires(table, wait):
            windows.expire(change, wait)
        else:
            wait.reminders += 1
            set_due(change, wait)
            slow.append(wait)
    duties = _duties(table) if held or slow else []
    prompt(change, [wait for wait in held if (wait.seat, wait.duty) in duties])
    prompt(change, [wait for wait in slow if (wait.seat, wait.duty) in duties], "reminder")
