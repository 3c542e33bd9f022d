"""Whether the game goes on: pausing, resuming, abandoning, and losing the channel."""

from bot.host import requests
from bot.host.change import Change, Note
from bot.host.table import Table, User
from engine.refusal import Refusal


class EndsTheGame(Refusal):
    """A question: the request goes through once its asker confirms it."""

    def __init__(self, reason: str) -> None:
        super().__init__(
            f"{reason}, with no result. That cannot be undone. `/pandemic pause` keeps a game for later."
        )


class CouldVote(EndsTheGame):
    """The asker is a moderator, and also one of the players."""


def votes_needed(table: Table, now: float) -> int:
    """Most of the people, away or not. Who has left the server, or is three days late, has no say."""

    def has_a_say(user: User) -> bool:
        asked = (
            w for w in table.waits if table.person(w) == user and (w.kind.blocks or w.duty == "away-vote")
        )
        return user not in table.departed and not any(table.is_ignored(wait, now) for wait in asked)

    return sum(user in table.abandon_votes or has_a_say(user) for user in table.people) // 2 + 1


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
    carried = bool(change.seats) and len(votes) >= votes_needed(table, change.now)
    if carried or (change.asker.moderator and not request.only_vote):
        if request.ask_first and table.begun and not (carried and answering):
            question = CouldVote if change.seats and not (carried or repeated) else EndsTheGame
            raise question(
                "Your vote ends this game" if carried else "As a moderator, you end this game at once"
            )
        table.status = "abandoned"
    elif repeated:
        raise Refusal("You have already voted to abandon. Playing on takes your vote back.")
    elif table.status == "shelved":
        change.alert = True  # A shelved game has no waits that would call the others.


def pause(change: Change, _: requests.Pause) -> None:
    change.check_seated_or_moderator()
    change.table.paused = True
    change.note(Note("paused"), change.asker.user)


def resume(change: Change, request: requests.Resume) -> None:
    table = change.table
    change.check_seated_or_moderator()
    if table.status == "shelved":
        if request.channel != table.channel:
            table.parent = None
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
