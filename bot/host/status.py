"""Whether the game goes on: pausing, resuming, abandoning, and losing the channel."""

from bot.host import requests
from bot.host.change import Change
from bot.host.log import Note
from bot.host.player import User
from bot.host.table import Table, Within
from engine.language import _
from engine.refusal import Refusal


class EndsTheGame(Refusal):
    """A question: the request goes through once its asker confirms it."""

    def __init__(self, ending: str) -> None:
        final = _("That cannot be undone. `/pandemic pause` keeps a game for later.")
        super().__init__(" ".join((ending, final)))


class CouldVote(EndsTheGame):
    """The asker is a moderator, and also one of the players."""


def votes_needed(table: Table, votes: list[User], now: float) -> int:
    """Most of the people, away or not. Who has left the server, or is three days late, has no say."""

    def has_a_say(user: User) -> bool:
        asked = (
            w for w in table.waits if table.person(w) == user and (w.kind.blocks or w.duty == "away-vote")
        )
        return user not in table.departed and not any(table.is_ignored(wait, now) for wait in asked)

    return sum(user in votes or has_a_say(user) for user in table.people) // 2 + 1


def abandon(change: Change, request: requests.Abandon) -> None:
    table, user = change.table, change.asker.user
    change.check_seated_or_moderator()
    assert user
    votes = table.abandon_votes = [voter for voter in table.abandon_votes if voter not in table.departed]
    repeated = user in votes
    # Whoever agrees with a teammate's vote is answering the table's question already.
    answering = bool(votes and change.seats) and not repeated
    if not repeated and change.seats:
        votes.append(user)
    carried = bool(change.seats) and len(votes) >= votes_needed(table, votes, change.now)
    if carried or (change.asker.moderator and not request.only_vote):
        if request.ask_first and table.begun and not (carried and answering):
            question = CouldVote if change.seats and not (carried or repeated) else EndsTheGame
            raise question(
                _("Your vote ends this game, with no result.")
                if carried
                else _("As a moderator, you end this game at once, with no result.")
            )
        table.status = "abandoned"
    elif repeated:
        raise Refusal(_("You have already voted to abandon. Playing on takes your vote back."))
    elif table.status == "shelved":
        change.alert = True  # A shelved game has no waits that would call the others.


def pause(change: Change, _request: requests.Pause) -> None:
    change.check_seated_or_moderator()
    change.table.paused = True
    change.note(Note("paused"), change.asker.user)


def would_spoil(table: Table, unix_time: float) -> bool:
    """Whether watching it shows the cards of a daily deal or a challenge that is still open."""
    return table.shown_deal.is_open(unix_time) if table.shown_deal else table.daily


def may_move(table: Table) -> bool:
    """Whether it can be resumed in another channel."""
    return table.status == "shelved" or (table.begun and table.on_hold)


def move(table: Table, channel: int, parent: int | None, within: Within | None = None) -> None:
    """With a `parent`, into a private thread that was made for it there."""
    table.channel, table.parent, table.private, table.within = channel, parent, parent is not None, within
    table.locked = table.unreachable = False


def resume(change: Change, request: requests.Resume) -> None:
    table = change.table
    change.check_seated_or_moderator()
    moves = request.channel != table.channel
    if table.status == "shelved" or (moves and may_move(table)):
        if moves:
            change.alert = table.on_hold  # The others could not be told there.
            move(table, request.channel, request.parent, request.within)
        table.status, table.unreachable = "playing", False
    elif not table.holds_channel:
        raise Refusal(_("That game is over, and cannot be resumed. `/pandemic rematch` opens a new one."))
    elif table.locked:
        raise Refusal(_("This thread is locked. Unlock it, or use `/pandemic resume` in another channel."))
    elif not table.paused:
        raise Refusal(_("The game is not paused."))
    table.paused = False
    change.repost = True
    change.note(Note("resumed"), change.asker.user)


def thread_lock(change: Change, request: requests.ThreadLock) -> None:
    if request.thread == change.table.channel:
        change.table.locked = request.locked


def reach(change: Change, request: requests.Reach) -> None:
    table = change.table
    if request.where not in (None, table.channel):
        return
    table.unreachable = request.channel != "open"
    if request.channel == "gone" and table.holds_channel:
        table.status = "abandoned" if table.status == "lobby" else "shelved"
