"""The one way a seat changes hands.

A seat has an owner or none, and is played by its owner, a stand-in, the computer or nobody. Whoever is not
playing at the table already gets it only by saying yes to an offer.
"""

from typing import Literal, TypeAlias

from bot.host.change import Change
from bot.host.clocks import table_time
from bot.host.computer_talk import think_again
from bot.host.consent import take_back_yes
from bot.host.log import Note, Remark
from bot.host.moves import lapse_consent
from bot.host.player import Player, SeatOffer, User
from bot.host.table import Table
from engine.language import _, role_name
from engine.pieces import Seat
from engine.refusal import Refusal

Successor: TypeAlias = User | Literal["computer"]


def reseat(change: Change, seat: Seat, player: Player, remark: Remark) -> None:
    """Put somebody else in charge of a seat. Its waits and answers start afresh, and an offer of it ends."""
    table = change.table
    table.players[seat] = player
    for each in table.players:  # Whoever sits down in one seat is no longer missed in another.
        if each.user == player.acting and not player.away:
            each.away = False
    # A roll call that they have already heard was not about this seat.
    heard = [wait for wait in table.waits if wait.duty == "look" and table.person(wait) == player.acting]
    table.waits = [wait for wait in table.waits if wait.seat != seat and wait not in heard]
    if player.acting and player.acting == change.asker.user:
        # They are here, so the three days in which they could lose their other seats begin again.
        for wait in table.waits_on(player.acting):
            wait.since = None if wait.since is None else table_time(change)
    # A suggestion carries its author's consent, and a goal is one person's words.
    table.this_turn.suggestions = [
        suggestion for suggestion in table.this_turn.suggestions if suggestion.seat != seat
    ]
    if (plan := table.this_window.plan) and plan.suggestion and plan.suggestion.seat == seat:
        plan.suggestion = None
    think_again(table)
    if seat == table.state.active:
        table.this_turn.goal = None
    if table.consent and table.consent.asker == seat:
        lapse_consent(change)
    take_back_yes(table, seat)
    table.this_window.passed = [each for each in table.this_window.passed if each != seat]
    table.this_window.insisting = [each for each in table.this_window.insisting if each != seat]
    change.note(Note(remark, seat), player.acting)


def give(change: Change, seat: Seat, to: Successor, *, stand_in: bool) -> None:
    """A stand-in plays the seat while its owner keeps it."""
    owner = change.table.players[seat].user
    if to == "computer":
        reseat(change, seat, Player(owner if stand_in else None, computer=True), "computer")
    elif to == owner:
        reseat(change, seat, Player(to), "returned")
    elif stand_in:
        reseat(change, seat, Player(owner, deputy=to), "deputy")
    else:
        reseat(change, seat, Player(to), "seat-taken")


def give_up(change: Change, seat: Seat) -> None:
    """The asker quits this seat. It stays with whoever else plays it or owns it."""
    table = change.table
    player = table.players[seat]
    if player.user and player.deputy == change.asker.user:
        reseat(change, seat, Player(player.user, away=not table.is_playing(player.user)), "uncovered")
    elif player.computer or player.deputy:
        give(change, seat, player.deputy or "computer", stand_in=False)
    else:
        reseat(change, seat, Player(), "seat-left")


def hand_over(change: Change, stand_in: dict[Seat, bool], to: Successor, *, replacing: bool = False) -> None:
    """Give these seats to somebody, or offer them. Each says whether its owner keeps it."""
    table = change.table
    if to == "computer" or to == change.asker.user or _is_at_the_table(change, to):
        for seat in stand_in:
            give(change, seat, to, stand_in=stand_in[seat])
        if to == "computer":
            _check_a_person_remains(table)
    else:
        for seat in stand_in:
            _offer(change, seat, SeatOffer(to, stand_in[seat], replacing))
    change.repost = True


def _is_at_the_table(change: Change, user: User) -> bool:
    if change.asker.in_server.get(user) is False:
        raise Refusal(_("That person is not in this server. Name somebody who is, or the computer."))
    table = change.table
    return table.is_playing(user) and not table.is_absent(table.played_by(user)[0], change.now)


def _offer(change: Change, seat: Seat, offer: SeatOffer) -> None:
    table, user = change.table, change.asker.user
    player = table.players[seat]
    if table.status == "shelved":
        raise Refusal(
            _("Nobody new can be asked into a shelved game. `/pandemic resume` brings it back first.")
        )
    if player.seat_offer and (player.seat_offer == offer or not player.controls_offer(user)):
        raise Refusal(
            _(
                "The {role}'s seat is already on offer. **Take the offer back** on the table ends that.",
                role=role_name(table.state.roles[seat]),
            )
        )
    player.seat_offer = offer
    change.note(Note("seat-offered", seat), offer.to)


def _check_a_person_remains(table: Table) -> None:
    if not any(table.is_playing(user) for user in table.people):
        raise Refusal(
            _("A table needs at least one person. `/pandemic pause` or `/pandemic abandon` may suit you.")
        )
