"""What people tell the table: a color that they collect, a meeting, a card to keep, a city that is theirs."""

from bot.host import requests
from bot.host.change import Change
from bot.host.computer_talk import think_again
from bot.host.log import Note
from bot.host.player import Player
from bot.host.table import Table
from engine.advisor.claims import lapsed
from engine.advisor.talk import Claim
from engine.language import _
from engine.pieces import EPIDEMIC, Seat
from engine.refusal import Refusal
from engine.world import CITIES, COLORS

_SUBJECTS = {"collect": COLORS, "meet": CITIES, "keep": range(EPIDEMIC), "leave": CITIES}


def _speaker(change: Change, seat: Seat) -> Player:
    if seat not in change.own_seats():
        raise Refusal(_("You can speak only for a seat that you play."))
    return change.table.players[seat]


def _check(table: Table, claim: Claim) -> None:
    """By an onlooker's View, so that a refusal says nothing about a private hand."""
    if table.guided:
        raise Refusal(
            _("The guide's computer keeps to the lesson. In a full game, it plans with what you say.")
        )
    if claim.subject not in _SUBJECTS[claim.kind]:
        raise Refusal(_("There is no such color, city or card."))
    if reason := _wrong_partner(table, claim) or lapsed(claim, table.view()):
        raise Refusal(reason)
    if claim in table.claims:
        raise Refusal(_("You have already said that."))


def _wrong_partner(table: Table, claim: Claim) -> str | None:
    if claim.kind in ("collect", "leave"):
        return None if claim.other is None else _("That is said to the whole table.")
    return None if claim.other in set(table.state.seats) - {claim.seat} else _("Say that to a teammate.")


def make_claim(change: Change, request: requests.MakeClaim) -> None:
    claim = request.claim
    player = _speaker(change, claim.seat)
    _check(change.table, claim)
    player.claims = [*(old for old in player.claims if old.kind != claim.kind), claim]
    change.note(Note("claim", claim.seat, claim=claim), change.asker.user)
    think_again(change.table)


def drop_claim(change: Change, request: requests.DropClaim) -> None:
    player = _speaker(change, request.seat)
    claim = next((each for each in player.claims if each.kind == request.kind), None)
    if claim is None:
        raise Refusal(_("That has already lapsed, or been taken back."))
    player.claims.remove(claim)
    change.note(Note("claim-dropped", claim.seat, claim=claim), change.asker.user)
    think_again(change.table)


def lapse(change: Change) -> None:
    """Those that are met or impossible go. An undo brings them back."""
    table = change.table
    news = [fact for entry in change.entries for fact in entry.facts]
    for claim in table.claims if change.entries else ():
        if lapsed(claim, table.view(), news):
            table.players[claim.seat].claims.remove(claim)
            for checkpoint in table.this_turn.checkpoints[-1:]:
                checkpoint.claims.append(claim)
