"""When and where people hear that the game waits for them."""

from bot.host import requests
from bot.host.change import Change, Notice, NoticeKind
from bot.host.clocks import quiet_for
from bot.host.table import CHANNEL, User, Wait


def holds_ping(change: Change, wait: Wait) -> bool:
    """Put off this wait's ping if its person is in their quiet hours."""
    quiet = quiet_for(change, change.table.players[wait.seat].acting)
    wait.ping_at = change.now + quiet if quiet else None
    return bool(quiet)


def awake(change: Change) -> tuple[User, ...]:
    return tuple(user for user in change.table.people if not quiet_for(change, user))


def prompt(change: Change, waits: list[Wait], kind: NoticeKind = "prompt") -> None:
    """Tell people that the game waits for them: in the channel, or by DM where that would leak."""
    table = change.table
    pings: dict[User, list[User]] = {}
    for wait in waits:
        user = table.players[wait.seat].acting
        private = wait.duty in ("window", "forecast") and not table.options.open_hands
        if user is None:
            if kind == "reminder" and not private:  # A vacant seat is everyone's concern.
                pings.setdefault(CHANNEL, []).extend(awake(change))
            continue
        if private and not table.options.live:
            own_tap = user == change.asker.user
            if not own_tap and holds_ping(change, wait):
                continue
            to, ping = user, [] if own_tap else [user]
        elif table.is_secret(wait):
            # Everyone is called, so that the call names nobody.
            to, ping = CHANNEL, [person for person in table.people if person != change.seen_asker]
        elif user == change.seen_asker or holds_ping(change, wait):
            continue
        else:
            to, ping = CHANNEL, [user]
        pings.setdefault(to, []).extend(ping)
        if wait.duty == "turn":
            dm_turn(change, user, kind)
        elif to not in wait.prompted:
            wait.prompted.append(to)
    change.notices += [Notice(kind, to, tuple(dict.fromkeys(ping))) for to, ping in pings.items()]


def dm_turn(change: Change, user: User, kind: NoticeKind = "prompt") -> None:
    if change.preferences(user).dm_turns and not change.table.options.live:
        change.notices.append(Notice(kind, user, (user,)))


def dm_failed(change: Change, request: requests.DmFailed) -> None:
    """Ask everyone to press My hand, once for each window and reminder, since one cannot be reached."""
    table = change.table
    waits = [wait for wait in table.waits_on(request.user) if request.user in wait.prompted]
    if not waits:
        return
    # Everyone knows who is ordering a Forecast, so the others need not be called to hide it.
    secret = any(map(table.is_secret, waits))
    called = tuple(user for user in awake(change) if secret or user == request.user)
    if any(wait.reminders for wait in waits):
        change.notices.append(Notice("reminder", CHANNEL, called))
    elif not any(CHANNEL in wait.prompted for wait in table.waits if wait.duty != "consent"):
        change.notices.append(Notice("prompt", CHANNEL, called))
    for wait in waits:
        wait.prompted = [CHANNEL]
    # The call stays until the last holder has answered, or its end would show that there are others.
    for wait in filter(table.is_secret, table.waits):
        wait.prompted = list(dict.fromkeys([*wait.prompted, CHANNEL]))
