"""What the computers have heard at a table, and what they say they need."""

from collections.abc import Iterable, Sequence

from bot.host import requests
from bot.host.change import Change
from bot.host.log import Note
from bot.host.table import Table
from engine.advisor.declined import refusal, still_holds
from engine.advisor.need_routes import promises
from engine.advisor.talk import Talk
from engine.advisor.why import Why
from engine.moves import Move
from engine.pieces import Seat


def heard(table: Table, seats: Iterable[Seat] = ()) -> Talk:
    """The talk to plan with, and these seats' intentions. An offer or a standing yes overrules a no."""
    seen = table.view()
    noes = tuple(
        no
        for player in table.players
        for no in player.noes
        if still_holds(no, seen) and not player.agrees and no.card not in player.offers
    )
    intentions = tuple(each for seat in sorted(seats) for each in table.players[seat].intentions)
    return Talk(tuple(table.claims), noes, intentions)


def decline(
    change: Change, seats: Sequence[Seat], asker: Seat, asked: Sequence[Move], why: Why | None = None
) -> None:
    """These seats say no. A computer leaves them alone for this turn, and remembers a person's no."""
    table = change.table
    table.this_turn.refused += seats
    for seat in seats:
        if table.players[asker].computer and not table.players[seat].computer:
            table.players[seat].noes += refusal(table.view(), seat, asker, asked)
    change.note(Note("declined", seats[0], asker, why=why), change.asker.user)


def forget_old_noes(table: Table) -> None:
    """Only once no undo can bring their circumstances back."""
    for player in () if table.this_turn.checkpoints else table.players:
        player.noes = [no for no in player.noes if still_holds(no, table.view())]


def think_again(table: Table) -> None:
    """The computers have been told something, which their line or their plan may not fit."""
    table.this_turn.need, table.this_turn.need_known = None, False
    if plan := table.this_window.plan:
        plan.outdated = True


def owes_need(table: Table) -> bool:
    """Whether the computers have yet to work out what they need of a person's turn. Nobody waits for that."""
    if table.this_turn.need_known or table.guided or not table.computers:
        return False
    acting = any(wait.duty == "turn" and table.person(wait) for wait in table.open_waits)
    return acting and table.state.actions_left > 0


def say_need(change: Change, request: requests.SayNeed) -> None:
    change.check_fresh()
    change.table.this_turn.need, change.table.this_turn.need_known = request.need, True


def hold_to_promises(table: Table) -> None:
    """A person's turn ends. A meeting that the computers asked for is now theirs to keep, or to call off."""
    for seat, intention in promises(table.view(), table.shown_need) if table.shown_need else ():
        player = table.players[seat]
        if player.computer and intention not in player.intentions:
            player.intentions += (intention,)
