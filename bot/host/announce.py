"""Works out which messages a change owes, by comparing the table before and after."""

from collections.abc import Iterator

from bot.host import pings
from bot.host.change import Change
from bot.host.clocks import is_thinking, overdue_at
from bot.host.duties import Wait
from bot.host.notices import CARD, CHANNEL, Notice
from bot.host.player import User
from bot.host.table import Table


def announce(change: Change, before: Table) -> None:
    if before.status not in ("finished", "abandoned"):
        moved = change.table.channel != before.channel
        change.notices += thread_members(change.table, [] if moved else let_in(before))
    change.notices += _to_the_channel(change, before)
    for user in dict.fromkeys([*before.people, *change.table.people]):
        change.notices += _by_dm(change, before, user)
    if before.parent or change.table.parent:
        change.notices += _to_the_card(change.table, before)


def let_in(table: Table) -> list[User]:
    """An invitation ends at Begin, if not sooner, so only those with a seat see a card."""
    return [*table.people, *table.invited]


def thread_members(table: Table, before: list[User]) -> list[Notice]:
    """Who is to be let into a private thread or removed from it, given who was let in before."""
    changed = sorted(set(before) ^ set(let_in(table))) if table.private else []
    return [Notice("member", member=user) for user in changed]


def _new_calls(table: Table, to: User) -> list[Wait]:
    return [wait for wait in pings.owed(table, to, table.changes) if wait.call == table.changes]


def _to_the_channel(change: Change, before: Table) -> Iterator[Notice]:
    table, call = change.table, change.table.changes
    others = tuple(user for user in pings.awake(change) if user != change.seen_asker)
    began = before.status == "lobby" and table.status == "playing"
    if began and not table.guided:  # The guide does the welcoming.
        yield Notice("welcome")  # It asks nothing, and each is called when their time comes.
    if before.begun and before.status != table.status and table.status in ("finished", "abandoned"):
        yield Notice("table", ping=others, call=call)
        if table.status == "finished" and not table.guided:  # The guide has the last word.
            yield Notice("replay")
    elif change.alert:
        yield Notice("table", ping=pings.awake(change), call=call)
    elif began or change.repost or _has_moved_on(before, table):
        yield Notice("table", call=call)
    else:
        if _shown(table) != _shown(before) or (change.redraw and _depends_on_surroundings(table)):
            typed = change.seen_asker is not None and change.asker.decision is None
            yield Notice("bump" if typed and table.decision != before.decision else "refresh")
        if _new_calls(table, CHANNEL):
            yield Notice("call", call=call)


def _to_the_card(table: Table, before: Table) -> Iterator[Notice]:
    if _new_calls(table, CARD) or _on_the_card(table) != _on_the_card(before):
        owed = pings.owed(table, CARD, table.changes)
        yield Notice("call", CARD, call=table.changes) if owed else Notice("refresh", CARD)


def _by_dm(change: Change, before: Table, user: User) -> Iterator[Notice]:
    table = change.table
    if any(wait.copied and table.person(wait) == user for wait in _new_calls(table, CHANNEL)):
        yield Notice("prompt", user, (user,))
    elif _new_calls(table, user):
        yield Notice("call", user, call=table.changes)
    elif asked_by_dm(before, user) and (
        change.redraw or _asked(table, user) != _asked(before, user) or _shown(table) != _shown(before)
    ):
        yield Notice("refresh", user)
    if not table.options.open_hands and table.begun and _hands(table, user) != _hands(before, user):
        yield Notice("hand", user)


def asked_by_dm(table: Table, user: User) -> bool:
    """Whether a prompt may stand in this person's DMs."""
    return any((wait.by_dm or wait.copied) and table.person(wait) == user for wait in table.open_waits)


def _has_moved_on(before: Table, table: Table) -> bool:
    if (table.status == "shelved") != (before.status == "shelved"):
        return True
    return table.status == "playing" and (before.turn, before.state.active) != (
        table.turn,
        table.state.active,
    )


def _as_shown(table: Table, wait: Wait) -> object:
    """A reminder says when the seat can be given away, unless the clocks stand still."""
    warning = (overdue_at(table, wait), table.window_overdue_at, table.frozen_at) if wait.reminders else None
    return wait.seat, wait.duty, wait.guest, wait.closes, warning


def _shown(table: Table) -> object:
    """What the table message depends on."""
    return (
        (table.status, table.options, table.decision, table.entries, table.paused, table.consent),
        (table.abandon_votes, table.this_turn.advice_invited, table.this_turn.ends, table.shown_suggestions),
        (table.touched, table.daily, table.declined) if table.status == "lobby" else None,
        (table.locked, table.concede_votes, table.language),
        table.begun and table.state.told,
        (table.shown_need, table.this_window.plan, [player.intention for player in table.players]),
        [(player.user, player.deputy, player.computer, player.role) for player in table.players],
        (table.departed, [(player.away, player.seat_offer) for player in table.players]),
        [_as_shown(table, wait) for wait in table.waits if not table.is_secret(wait)],
    )


def _on_the_card(table: Table) -> object:
    """What the card of a table in a thread depends on."""
    seats = [(player.user, player.deputy, player.computer, player.seat_offer) for player in table.players]
    place = table.parent, table.channel, table.locked
    return place, table.status, table.paused, table.turn, table.options, table.daily, table.language, seats


def _depends_on_surroundings(table: Table) -> bool:
    """Whether the table message may name a time or the computers' result or delay, or heeds preferences."""
    public = (wait for wait in table.waits if not table.is_secret(wait))
    if table.status in ("lobby", "finished") or any(is_thinking(table, wait) for wait in table.waits):
        return True
    return any(wait.closes or wait.duty == "window" for wait in public)


def _asked(table: Table, user: User) -> object:
    """What this person's prompt depends on, besides what the table message does."""
    return [(_as_shown(table, wait), wait.by_dm, wait.copied) for wait in table.waits_on(user)]


def _hands(table: Table, user: User) -> object:
    """What this person's hand message depends on."""
    if table.current is None:
        return None
    state = table.current
    held = [(seat, state.hands[seat], state.events_in(seat, 0)) for seat in table.seats_of(user)]
    return held, state.cured
