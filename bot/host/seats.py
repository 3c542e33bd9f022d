"""People coming and going during a game."""

from typing import Literal

from bot.host import lobby, requests
from bot.host.change import Change, Note
from bot.host.moves import lapse_consent
from bot.host.table import Player, Table, User
from engine.pieces import Seat
from engine.refusal import Refusal


def _reseat(change: Change, seat: Seat, player: Player, note: Note, user: User | None = None) -> None:
    """Put somebody else in charge of a seat. Their wait, if there is one, starts afresh."""
    table = change.table
    table.players[seat] = player
    table.waits = [wait for wait in table.waits if wait.seat != seat]
    # A suggestion carries its author's consent, and a goal is one person's words.
    table.this_turn.suggestions = [
        suggestion for suggestion in table.this_turn.suggestions if suggestion.seat != seat
    ]
    if seat == table.state.active:
        table.this_turn.goal = None
    if table.is_asking(seat):
        lapse_consent(change)
    change.note(note, user)


def _give_up(change: Change, seat: Seat) -> None:
    """The asker quits this seat. It stays with whoever else plays it or owns it."""
    player = change.table.players[seat]
    if player.deputy == change.asker.user:
        _reseat(change, seat, Player(player.user), Note("returned", seat), player.user)
    elif player.computer:
        _reseat(change, seat, Player(computer=True), Note("computer", seat))
    else:
        note = Note("seat-taken" if player.deputy else "seat-left", seat)
        _reseat(change, seat, Player(player.deputy), note, player.deputy)


def welcome_back(change: Change) -> bool:
    """Give the asker back any seat that somebody was playing for them."""
    user, returned = change.asker.user, False
    for seat, player in enumerate(change.table.players):
        if user and player.user == user and (player.deputy or player.computer):
            _reseat(change, seat, Player(user), Note("returned", seat), user)
            returned = True
    return returned


def join(change: Change, _: requests.Join) -> None:
    table, user = change.table, change.asker.user
    if table.status == "lobby":
        lobby.join(change)
    elif not welcome_back(change):
        free = table.vacant_seats
        if change.seats:  # Or a double click would take two seats.
            another = " `/pandemic replace` gives you a vacant seat as well." if free else ""
            raise Refusal(f"You are already playing.{another}")
        if not free:
            raise Refusal("The game has begun, and no seat is free.")
        change.check_fresh()
        _reseat(change, free[0], Player(user), Note("seat-taken", free[0]), user)


def leave(change: Change, request: requests.Leave) -> None:
    table, user, to = change.table, change.asker.user, request.to
    if table.status == "lobby":
        if to is not None:
            raise Refusal("In the lobby, just leave: anyone can take the seat with **Join**.")
        lobby.leave(change)
        return
    if to == user:
        raise Refusal("That is you. Name somebody else.")
    if request.until_back and to != "computer" and to not in table.people:
        raise Refusal("Name a teammate at this table, or the computer, to play for you until you are back.")
    for seat in change.own_seats():
        owner = table.players[seat].user
        if owner != user or to is None:
            _give_up(change, seat)
        elif to == "computer":
            _reseat(
                change,
                seat,
                Player(owner if request.until_back else None, computer=True),
                Note("computer", seat),
            )
        elif request.until_back:
            _reseat(change, seat, Player(owner, deputy=to), Note("deputy", seat), to)
        else:
            _reseat(change, seat, Player(to), Note("seat-taken", seat), to)
    if to == "computer":
        _check_a_person_remains(table)
    elif not table.people:
        table.status = "abandoned"
    change.repost = True


def _check_a_person_remains(table: Table) -> None:
    if not any(player.acting for player in table.players):
        raise Refusal(
            "A table needs at least one person. `/pandemic pause` or `/pandemic abandon` may suit you."
        )


def replace(change: Change, request: requests.Replace) -> None:
    table, seat = change.table, request.seat
    change.check_seated_or_moderator()
    if seat not in table.state.seats:
        raise Refusal("There is no such seat.")
    player = table.players[seat]
    if player.acting and not (request.left_server or table.is_overdue(seat, change.now)):
        raise Refusal(
            f"The {table.state.roles[seat]}'s seat can be given away once the game has waited on it for "
            "three days, or its player has left the server. They can hand it over with `/pandemic leave`."
        )
    if request.by == "computer" and player.computer:
        raise Refusal("The computer already plays that seat.")
    if request.by == player.acting:
        raise Refusal("That is the seat's own player. Name somebody else with `by:`.")
    # All of an absent person's seats go together, or the next of them would hold the game up again.
    for each in table.played_by(player.acting) if player.acting else [seat]:
        _give_away(change, each, request.by)
    if request.by == "computer":
        _check_a_person_remains(table)
    change.repost = True


def _give_away(change: Change, seat: Seat, to: User | Literal["computer"]) -> None:
    player = change.table.players[seat]
    if to == "computer":
        # Its owner can take it back with Join.
        _reseat(change, seat, Player(player.user, computer=True), Note("computer", seat))
    elif (player.computer or player.deputy) and player.user not in (None, to):
        # Only a stand-in is replaced. The owner has kept nobody waiting, and keeps their claim.
        _reseat(change, seat, Player(player.user, deputy=to), Note("deputy", seat), to)
    else:
        _reseat(change, seat, Player(to), Note("seat-taken", seat), to)


def forget(change: Change, _: requests.Forget) -> None:
    """Remove every trace of the asker, from a table in any state."""
    table, user = change.table, change.asker.user
    if table.status == "lobby" and change.seats:
        lobby.leave(change)
    for seat in change.seats:
        player = table.players[seat]
        if table.status in ("playing", "shelved"):
            _give_up(change, seat)
        elif player.deputy == user:
            player.deputy = None
        else:
            player.user = None
    if table.status in ("playing", "shelved") and not table.people:
        table.status = "abandoned"
