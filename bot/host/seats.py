"""People coming and going during a game."""

from bot.host import lobby, requests, seat_offers
from bot.host.change import Change
from bot.host.moves import mover
from bot.host.player import User
from bot.host.reseating import Successor, give, give_up, hand_over
from bot.host.status import EndsTheGame
from bot.host.table import NoSeat, Table
from engine.language import _, listed, role_name
from engine.pieces import Seat
from engine.refusal import Refusal

_OF_THE_ACTIVE_SEAT = (requests.EndTurn, requests.Adopt, requests.StateGoal, requests.YieldStart)


def _lent(change: Change) -> list[Seat]:
    table, user = change.table, change.asker.user
    return [seat for seat, player in enumerate(table.players) if user and player.user == user and player.lent]


def _take_back(change: Change, seats: list[Seat]) -> None:
    for seat in seats:
        assert change.asker.user
        give(change, seat, change.asker.user, stand_in=False)


def sit_down(change: Change, request: requests.Request) -> bool:
    """Playing brings back whoever was away, and is a newcomer's yes. Says whether it was such a yes."""
    table, user, lent = change.table, change.asker.user, _lent(change)
    if lent and user and table.is_playing(user):
        # They have lent only some of their seats, and take back the one that they move for.
        moved = [table.state.active] if isinstance(request, _OF_THE_ACTIVE_SEAT) else []
        if isinstance(request, requests.Play):
            moved = [mover(table.state, move) for move in request.moves]
        lent = [seat for seat in lent if seat in moved]
    accepted = not isinstance(request, requests.Pause | requests.Consider) and seat_offers.accept(change)
    _take_back(change, [seat for seat in lent if table.players[seat].lent])
    return accepted


def _how_to_get_in(table: Table) -> str:
    if table.vacant_seats:
        # Translators: A seat.
        return _("`/pandemic join` takes a vacant one.")
    if any(player.computer for player in table.players):
        # Translators: The computer's seat.
        return _("A player can offer you the computer's, with `/pandemic replace seat: by:`.")
    # Translators: A seat.
    return _("A player can offer you one, with `/pandemic leave to:` or `/pandemic replace by:`.")


def join(change: Change, _request: requests.Join) -> None:
    table, user = change.table, change.asker.user
    assert user
    if table.status == "lobby":
        lobby.join(change)
        return
    accepted, lent = seat_offers.accept(change), _lent(change)
    _take_back(change, lent)
    offered = seat_offers.of_own_seats(change)
    seat_offers.end(change, offered, "seat-kept")
    if accepted or lent or offered:
        return
    free = table.vacant_seats
    if change.seats:  # Or a double click would take two seats.
        if free:
            raise Refusal(_("You are already playing. `/pandemic replace` gives you a vacant seat as well."))
        raise Refusal(_("You are already playing."))
    if not free:
        raise Refusal(_("The game has begun, and no seat is free. {remedy}", remedy=_how_to_get_in(table)))
    change.check_fresh()
    give(change, free[0], user, stand_in=False)


def leave(change: Change, request: requests.Leave) -> None:
    table, user, to = change.table, change.asker.user, request.to
    if table.status == "lobby":
        if to is not None:
            raise Refusal(_("In the lobby, just leave: anyone can take the seat with **Join**."))
        lobby.leave(change)
        return
    if to == user:
        raise Refusal(_("That is you. Name somebody else."))
    if request.until_back and to != "computer" and to not in table.people:
        raise Refusal(
            _("Name a teammate at this table, or the computer, to play for you until you are back.")
        )
    if offered := table.offered_to(user):
        if to is not None and not change.seats:
            seat_offers.accept(change)  # Only its player can pass a seat on.
        elif request.seat is None:
            seat_offers.end(change, offered, "seat-declined")
            if not change.seats:
                return
    seats = _seats_to_leave(change, request.seat)
    if to is None:
        _quit(change, seats, request.ask_first)
    else:
        hand_over(change, {s: request.until_back or table.players[s].user != user for s in seats}, to)


def _seats_to_leave(change: Change, seat: Seat | None) -> list[Seat]:
    table = change.table
    seats = table.seats_of(change.asker.user)
    if not seats:
        raise NoSeat
    if seat is not None and seat not in seats:
        roles = listed(role_name(table.state.roles[each]) for each in seats)
        raise Refusal(_("That is not your seat. You have {roles:the}.", roles=roles))
    return seats if seat is None else [seat]


def _quit(change: Change, seats: list[Seat], ask_first: bool) -> None:
    table = change.table
    for seat in seats:
        give_up(change, seat)
    if all(user in table.departed for user in table.people):
        if ask_first:
            raise EndsTheGame(_("You are the last person in this game, so leaving ends it, with no result."))
        table.status = "abandoned"
    change.repost = True


def absent_seat(table: Table, now: float, in_server: dict[User, bool]) -> Seat:
    """The one vacant seat, or else a seat of the one person who is absent, or else the one computer's."""
    # An overdue Event window stays unnamed, or the answer would show who holds an Event.
    late = {
        table.person(w)
        for w in table.waits
        if w.kind.blocks and table.is_ignored(w, now) and not table.is_secret(w)
    }
    people = {
        user: seat
        for seat, player in enumerate(table.players)
        if (user := player.acting) and (user in late or player.away or in_server.get(user) is False)
    }
    computers = [seat for seat, player in enumerate(table.players) if player.computer]
    absent = table.vacant_seats or list(people.values()) or computers
    if len(absent) != 1:
        raise Refusal(_("Say which seat, by its role: `/pandemic replace seat:`."))
    return absent[0]


def replace(change: Change, request: requests.Replace) -> None:
    table, seat = change.table, request.seat
    if not (change.seats or change.asker.moderator):
        raise Refusal(
            _(
                "You have no seat in this game, so you cannot give one away. {remedy}",
                remedy=_how_to_get_in(table),
            )
        )
    if seat not in table.state.seats:
        raise Refusal(_("There is no such seat."))
    player, role = table.players[seat], table.state.roles[seat]
    if request.whom not in (None, player.acting or requests.NOBODY):
        raise Refusal(
            _("The {role}'s seat has just changed hands, so nothing more was changed.", role=role_name(role))
        )
    if not table.is_replaceable(seat, change.now):
        if seat in _lent(change):
            raise Refusal(_("That seat is still yours. `/pandemic join` takes it back."))
        raise Refusal(
            _(
                "The {role}'s seat can be given away once the game has waited on it for three days, or its "
                "player has left the server. They can hand it over with `/pandemic leave seat: to:`.",
                role=role_name(role),
            )
        )
    if request.by == "computer" and player.computer:
        raise Refusal(_("The computer already plays that seat."))
    if request.by == player.acting:
        raise Refusal(_("That is the seat's own player. Name somebody else with `by:`."))
    # All of an absent person's seats go together, or the next of them would hold the game up again.
    seats = table.played_by(player.acting) if player.acting else [seat]
    hand_over(change, {s: _keeps_claim(table, s, request.by) for s in seats}, request.by, replacing=True)


def _keeps_claim(table: Table, seat: Seat, successor: Successor) -> bool:
    """An owner who is away has kept nobody waiting, and the computer gives way to anyone."""
    return table.players[seat].lent or successor == "computer"


def forget(change: Change, _request: requests.Forget) -> None:
    """Remove every trace of the asker, from a table in any state."""
    table, user = change.table, change.asker.user
    if table.status == "lobby" and change.seats:
        lobby.leave(change)
    table.invited = [guest for guest in table.invited if guest != user]
    table.declined = [guest for guest in table.declined if guest != user]
    seat_offers.end(change, table.offered_to(user), "seat-declined")
    for seat in table.seats_of(user):
        player = table.players[seat]
        if table.status in ("playing", "shelved"):
            give_up(change, seat)
        elif player.deputy == user:
            player.deputy = None
        else:
            player.user = None
    if table.status in ("playing", "shelved") and not table.people:
        table.status = "abandoned"
