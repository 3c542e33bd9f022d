"""Whom a table waits for, by kind of wait."""

from typing import assert_never

from bot.host.duties import Duty, Wait
from bot.host.player import User
from bot.host.table import Table
from engine import moves
from engine.legal import legal_events
from engine.pieces import Seat


def awaited(table: Table, duty: Duty) -> list[Wait]:
    """The waits of this kind that the table has now, before anyone has been told."""
    guests = [Wait(0, duty, guest=guest) for guest in table.invited] if duty == "invitation" else []
    return guests or [Wait(seat, duty) for seat in _seats(table, duty)]


def _seats(table: Table, duty: Duty) -> list[Seat]:
    match duty:
        case "turn":
            return _to_act(table)
        case "discard":
            return table.state.over_limit if table.state.phase == "discard" else []
        case "forecast":
            return [] if table.state.forecaster is None else [table.state.forecaster]
        case "window":
            return undecided(table)
        case "consent":
            return table.consent.awaited if table.consent else []
        case "go-ahead":
            return _to_go_ahead(table)
        case "vote":
            return [table.played_by(user)[0] for user in _yet_to_vote(table) if table.played_by(user)]
        case "away-vote":
            return [table.seats_of(user)[0] for user in _yet_to_vote(table) if not table.played_by(user)]
        case "seat-offer":
            return [seats[0] for user in table.known if (seats := table.offered_to(user))]
        case "begin":
            full = table.status == "lobby" and len(table.players) == table.most_seats
            return _everyone(table) if full else []
        case "invitation":
            return []
        case "last-call":
            return _everyone(table) if table.closing else []
        case "look":
            return _everyone(table) if table.this_window.roll_call and table.status == "playing" else []
        case _:
            assert_never(duty)


def holders(table: Table) -> list[Seat]:
    """The seats with an Event that is worth a question in this window."""
    state = table.state
    if state.phase == "actions" and len(state.player_deck) < 2:
        return []  # The draw loses, whatever is played.
    playable = {seat: legal_events(state, seat) for seat in state.seats}
    if state.phase == "intensify":  # The other Events lose nothing by waiting for the next window.
        return [seat for seat in playable if moves.ResilientPopulation in map(type, playable[seat])]
    return [seat for seat in playable if playable[seat]]


def undecided(table: Table) -> list[Seat]:
    if table.status != "playing" or not table.window_open:
        return []
    return [seat for seat in holders(table) if seat not in table.this_window.passed]


def _to_act(table: Table) -> list[Seat]:
    if (plan := table.this_window.plan) and not plan.may_change:
        return []
    return [table.state.active] if table.state.phase == "actions" and not table.window_open else []


def _to_go_ahead(table: Table) -> list[Seat]:
    """Anyone may answer, but one person is called: whose yes the plan needs, or else whoever is up next."""
    if (plan := table.this_window.plan) is None:
        return []

    def rank(seat: Seat) -> tuple[bool, bool, int]:
        player = table.players[seat]
        gone = player.away or player.acting in table.departed
        return seat not in plan.concerns, gone, (seat - table.state.active) % len(table.players)

    return sorted((seat for seat, player in enumerate(table.players) if player.acting), key=rank)[:1]


def _everyone(table: Table) -> list[Seat]:
    """One seat for each person who is playing."""
    return [seats[0] for user in table.people if (seats := table.played_by(user))]


def _yet_to_vote(table: Table) -> list[User]:
    polls = [votes for votes in (table.abandon_votes, table.concede_votes) if votes]
    present = (user for user in table.people if user not in table.departed)
    return [user for user in present if any(user not in votes for votes in polls)]
