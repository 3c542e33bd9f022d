"""Asking a person to a lobby or a vacant seat. Only their own yes seats them."""

from bot.host import lobby, requests
from bot.host.change import Change
from bot.host.player import User
from bot.host.reseating import hand_over
from engine.language import _, ngettext
from engine.refusal import Refusal

MOST_AT_ONCE = 6


def invite(change: Change, request: requests.Invite) -> None:
    table, user = change.table, request.user
    change.check_seated_or_moderator()
    if user == change.asker.user:
        raise Refusal(_("That is you. Name somebody else, or take a seat with `/pandemic join`."))
    if user in table.people:
        raise Refusal(_("They already have a seat at this table."))
    if user in table.known:
        raise Refusal(_("They have already been asked, and have not answered yet."))
    if change.asker.in_server.get(user) is False:
        raise Refusal(_("That person is not in this server. Name somebody who is."))
    if table.status == "lobby":
        _to_the_lobby(change, user)
    elif free := [seat for seat in table.vacant_seats if not table.players[seat].seat_offer]:
        hand_over(change, {free[0]: False}, user, replacing=True)
    elif table.vacant_seats:
        raise Refusal(
            _("The vacant seat is already on offer. **Take the offer back** on the table ends that.")
        )
    else:
        raise Refusal(_("No seat is vacant. `/pandemic leave to:` offers somebody your own."))
    change.invited = user


def _to_the_lobby(change: Change, user: int) -> None:
    table = change.table
    if not table.free_seats:
        raise Refusal(_("Every seat is taken. Free one first, with **Remove computer** or `/pandemic drop`."))
    if len(table.invited) >= MOST_AT_ONCE:
        raise Refusal(
            ngettext(
                "{n} invitation is open already. `/pandemic drop` takes one back.",
                "{n} invitations are open already. `/pandemic drop` takes one back.",
                MOST_AT_ONCE,
            )
        )
    table.invited.append(user)


def answer(change: Change, guest: User, yes: bool) -> None:
    table = change.table
    table.invited.remove(guest)
    if yes:
        lobby.join(change)
    else:
        table.declined = [*table.declined, guest][-MOST_AT_ONCE:]


def lapse(change: Change) -> None:
    """An invitation to a lobby holds no seat, so it ends when none is left."""
    table, in_server = change.table, change.asker.in_server
    waiting = table.invited if table.status == "lobby" and table.free_seats else []
    table.invited = [user for user in waiting if user not in table.people and in_server.get(user, True)]
    table.invited_as = {user: roles for user, roles in table.invited_as.items() if user in table.invited}
    table.invited_to = {user: seats for user, seats in table.invited_to.items() if user in table.invited}
    table.declined = [user for user in table.declined if table.status == "lobby" and user not in table.known]
