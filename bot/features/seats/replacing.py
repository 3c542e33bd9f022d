"""The way out that the table offers when somebody does not come."""

from collections.abc import Iterable

from bot.host import requests
from bot.host.clocks import overdue_at
from bot.host.decide import check_live
from bot.host.duties import Wait
from bot.host.player import User
from bot.host.table import Table
from bot.ui.arguments import AnySeat, Flag, Large
from bot.ui.context import Context, Outcome
from bot.ui.controls import control
from bot.ui.page import PRIMARY, Button, Page, in_rows
from bot.ui.scene import Scene
from bot.ui.words import mention, who
from engine.language import Lazy, _, lazy, listed, role_name
from engine.pieces import Seat
from engine.refusal import Refusal

_LATE = lazy("🪑 {player} has been awaited for three days. **Replace…** fills in for {roles:the}.")
_AWAY = lazy("🪑 {player} is away. **Replace…** fills in for {roles:the}.")
_GONE = lazy("🪑 {player} has left the server. **Replace…** fills in for {roles:the}.")


def _absent(table: Table) -> dict[User, Lazy]:
    """Who is known not to come, and why, unless somebody has been asked to take their seats."""
    late = {table.person(wait) for wait in table.waits if wait.overdue}
    why = {user: _LATE for user in table.people if user in late}
    why |= {user: _AWAY for user in table.people if not table.is_playing(user)}
    why |= dict.fromkeys(table.departed, _GONE)
    return {
        user: reason
        for user, reason in why.items()
        if any(not table.players[seat].seat_offer for seat in table.played_by(user))
    }


def _seats(table: Table) -> list[Seat]:
    """The vacant ones, and one for each absent person. At a private window that may be anybody."""
    people = table.people if table.window_overdue else _absent(table)
    return [*table.vacant_seats, *(seats[0] for user in people if (seats := table.played_by(user)))]


def unattended(table: Table) -> list[str]:
    lines = []
    for user, why in _absent(table).items():
        roles = listed(role_name(table.position.roles[seat]) for seat in table.played_by(user))
        lines.append(why(player=mention(user), roles=roles))
    if table.window_overdue:
        lines.append(_("🪑 After three days, **Replace…** fills in for whoever has not answered."))
    return lines


def replace_button(table: Table) -> list[Button]:
    return [Button(_("Replace…"), fill_in.press())] if table.status == "playing" and _seats(table) else []


def warning(scene: Scene, waits: Iterable[Wait]) -> list[str]:
    """For a reminder. The roll call stands for the waits that must not be named."""
    table = scene.table
    times = [
        table.window_overdue_at if wait.duty == "look" or table.is_secret(wait) else overdue_at(table, wait)
        for wait in waits
        if wait.reminders
    ]
    first = min(filter(None, times), default=None)
    if first is None or table.frozen_at is not None:
        return []
    # Translators: {when} is such as "in 2 days".
    return [_("-# Without an answer, teammates can give the seat away {when}.", when=scene.when(first))]


@control("replace")
async def fill_in(ctx: Context, seat: AnySeat = None, computer: Flag = False, whom: Large = 0) -> Outcome:
    table = await ctx.table()
    check_live(table)
    if seat is not None:
        return requests.Replace(seat, "computer" if computer else ctx.user, whom=whom or requests.NOBODY)
    if not ctx.moderator:
        await ctx.seated()
    seats = [each for each in _seats(table) if table.players[each].acting != ctx.user]
    if not seats:
        raise Refusal(
            _("There is nobody for you to replace. If you are awaited, play on: your seat stays yours.")
        )
    rows = []
    for each in seats:
        role, player = role_name(table.position.roles[each]), table.players[each].acting or 0
        rows += in_rows(
            [
                Button(_("Computer plays {role:the}", role=role), fill_in.press(each, True, player), PRIMARY),
                Button(_("I play {role:the}", role=role), fill_in.press(each, False, player)),
            ]
        )
    text = _(
        "Who takes over from {who}? The computer gives the seat back when its player returns. "
        "`/pandemic replace by:` asks somebody else.",
        who=listed((who(table, each) for each in seats), "or"),
    )
    return Page(text, rows, table)
