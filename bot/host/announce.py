"""Works out which messages a change owes, by comparing the table before and after."""

from bot.host import pings
from bot.host.change import Change, Notice
from bot.host.table import Table, User, Wait


def announce(change: Change, before: Table, news: list[Wait]) -> None:
    table = change.table
    # The table message goes first, so that prompts stand below the position they ask about.
    prompts, change.notices = change.notices, []
    began = before.status == "lobby" and table.status == "playing"
    if began:
        change.notices.append(Notice("welcome", ping=pings.awake(change)))
    if (
        before.current is not None
        and before.status != table.status
        and table.status in ("finished", "abandoned")
    ):
        change.notices.append(Notice("table", ping=pings.awake(change)))
        if table.status == "finished":
            change.notices.append(Notice("replay"))
    elif began or (table.status == "playing" and _turn_passed(before, table)):
        turn = [wait for wait in news if wait.duty == "turn"]
        news = [wait for wait in news if wait.duty != "turn"]
        change.notices.append(Notice("table", ping=_ping_turn(change, turn)))
    elif change.repost or (table.status == "shelved") != (before.status == "shelved"):
        arrived = (user for user in pings.awake(change) if user not in (*before.people, change.asker.user))
        change.notices.append(Notice("table", ping=tuple(arrived)))
    elif _shown(table) != _shown(before):
        typed = change.seen_asker is not None and change.asker.decision is None
        change.notices.append(Notice("bump" if typed and table.decision != before.decision else "refresh"))
    change.notices += prompts
    pings.prompt(change, news)
    replaced = {notice.to for notice in change.notices if notice.kind in ("prompt", "reminder")}
    change.notices += [Notice("close", to) for to in _prompted(before) - _prompted(table) - replaced]
    if not table.options.open_hands and table.current is not None:
        people = dict.fromkeys([*before.people, *table.people])
        change.notices += [
            Notice("hand", user) for user in people if _hands(table, user) != _hands(before, user)
        ]


def _turn_passed(before: Table, table: Table) -> bool:
    return (before.turn, before.state.active) != (table.turn, table.state.active)


def _ping_turn(change: Change, turn: list[Wait]) -> tuple[User, ...]:
    for wait in turn:
        user = change.table.players[wait.seat].acting
        if user and (user == change.seen_asker or not pings.holds_ping(change, wait)):
            if user != change.asker.user:
                pings.dm_turn(change, user)
            return (user,)
    return ()


def _shown(table: Table) -> object:
    """What the table message depends on."""
    public = [wait for wait in table.waits if not table.is_secret(wait)]
    return (
        (table.status, table.options, table.decision, table.entries, table.paused, table.consent),
        (table.abandon_votes, table.advice_invited, table.shown_suggestions),
        [(player.user, player.deputy, player.computer, player.role) for player in table.players],
        [(wait.seat, wait.duty, _shown_due(table, wait)) for wait in public],
    )


def _shown_due(table: Table, wait: Wait) -> float | None:
    """Only a person's window has a deadline on show."""
    return wait.due if wait.duty == "window" and table.players[wait.seat].acting else None


def _prompted(table: Table) -> set[User]:
    return {to for wait in table.waits for to in wait.prompted} if table.status == "playing" else set()


def _hands(table: Table, user: User) -> object:
    """What this person's hand message depends on."""
    if table.current is None:
        return None
    state = table.current
    held = [(seat, state.hands[seat], state.events_in(seat, 0)) for seat in table.seats_of(user)]
    return held, state.cured
