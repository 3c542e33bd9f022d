"""Conceding a game that the whole channel can see is lost."""

from bot.host import requests
from bot.host.change import Change
from bot.host.log import Note
from bot.host.moves import make
from bot.host.status import votes_needed
from bot.host.table import Table
from bot.host.windows import take_next_step
from engine import moves
from engine.advisor.hopeless import Shortage, why_hopeless
from engine.language import _
from engine.pieces import FORECAST_DEPTH
from engine.refusal import Refusal
from engine.world import members


class DecidingVote(Refusal):
    """A question: the vote counts once its asker confirms it."""

    def __init__(self) -> None:
        super().__init__(
            _(
                "Your vote ends this game as a loss: the remaining turns are played out at once, with no "
                "actions. That cannot be undone."
            )
        )


def hopeless(table: Table) -> Shortage | None:
    """Why no win is left. Only an onlooker's View counts, so it gives no card away."""
    return why_hopeless(table.view()) if table.status == "playing" else None


def concede(change: Change, request: requests.Concede) -> None:
    table, user = change.table, change.asker.user
    change.check_seated()
    assert user
    if not hopeless(table):
        raise Refusal(_("This game may still be won, so it cannot be conceded."))
    votes = table.concede_votes = [voter for voter in table.concede_votes if voter not in table.departed]
    repeated = user in votes
    if not repeated:
        votes.append(user)
    if len(votes) >= votes_needed(table, votes, change.now):
        if not request.confirmed:
            raise DecidingVote
        table.conceded, table.paused = True, False
        change.note(Note("conceded"))
        _play_out(change)
    elif repeated:
        raise Refusal(_("You have already voted to concede. Playing on takes your vote back."))


def _play_out(change: Change) -> None:
    """Nobody acts, and no Event is played, whatever the standing orders."""
    table = change.table
    while table.status == "playing":
        state = table.state
        if state.phase == "arrange":
            make(change, [moves.Arrange(tuple(state.infection_deck[:FORECAST_DEPTH]))])
        elif state.phase == "discard":
            seat = state.over_limit[0]
            make(change, [moves.Discard(seat, members(state.hands[seat])[0])])
        else:
            take_next_step(change)


def lapse(table: Table) -> None:
    """Votes stand while their people are at the table, and no undo has brought a win back within reach."""
    if table.concede_votes:
        stand = hopeless(table)
        table.concede_votes = [voter for voter in table.concede_votes if stand and voter in table.people]
