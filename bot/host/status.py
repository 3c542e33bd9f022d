"""Whether the game goes on: pausing, resuming, abandoning, and losing the channel."""

from bot.host import requests
from bot.host.change import Change, Note
from bot.host.table import Table, User
from engine.refusal import Refusal


def votes_needed(table: Table, now: float) -> int:
    """Most of the people, not counting those the game has waited on for three days."""

    def is_present(user: User) -> bool:
        seats = table.played_by(user)
        return bool(seats) and not any(table.is_overdue(seat, now) for seat in seats)

    return sum(user in table.abandon_votes or is_present(user) for user in table.people) // 2 + 1


def abandon(change: Change, _: requests.Abandon) -> None:
    table, user = change.table, change.asker.user
    change.check_seated_or_moderator()
    assert user
    repeated = user in table.abandon_votes
    if not repeated and change.seats:
        table.abandon_votes.append(user)
    if change.asker.moderator or len(table.abandon_votes) >= votes_needed(table, change.now):
        table.status = "abandoned"
    elif repeated:
        raise Refusal("You have already voted to abandon. Playing on takes your vote back.")


def pause(change: Change, _: requests.Pause) -> None:
    change.check_seated_or_moderator()
    change.table.paused = True
    change.note(Note("paused"), change.asker.user)


def resume(change: Change, request: requests.Resume) -> None:
    table = change.table
    change.check_seated_or_moderator()
    if table.status == "shelved":
        table.status, table.channel, table.unreachable = "playing", request.channel, False
    elif not table.holds_channel:
        raise Refusal("That game is over, and cannot be resumed. `/pandemic rematch` opens a new one.")
    elif not table.paused:
        raise Refusal("The game is not paused.")
    table.paused = False
    change.repost = True
    change.note(Note("resumed"), change.asker.user)


def reach(change: Change, request: requests.Reach) -> None:
    table = change.table
    table.unreachable = request.channel != "open"
    if request.channel == "gone" and table.holds_channel:
        table.status = "abandoned" if table.status == "lobby" else "shelved"
