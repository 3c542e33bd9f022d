"""What other pages say of prepared turns, and their buttons."""

from collections.abc import Sequence

from bot.features.drafts.drafting import draft
from bot.features.drafts.preview import exposure, send
from bot.features.drafts.returning import returned_button
from bot.features.prepared.preparing import opening
from bot.host import prepared
from bot.host.player import Cause, User
from bot.host.table import Table
from bot.ui.page import SUCCESS, Button
from engine.advisor.plan import coming_turn, rehearse
from engine.language import Lazy, _, lazy_pgettext, listed, role_name
from engine.moves import Move
from engine.pieces import Seat
from engine.view import View
from render.recap import folded
from render.steps import steps

_CAUSES: dict[Cause, Lazy] = {
    "meaning": lazy_pgettext("why a prepared turn waits", "its steps no longer do the same"),
    "epidemic": lazy_pgettext("why a prepared turn waits", "an Epidemic has struck"),
    "outbreak": lazy_pgettext("why a prepared turn waits", "there was an outbreak"),
    "cure": lazy_pgettext("why a prepared turn waits", "the cures have changed"),
    "hand": lazy_pgettext("why a prepared turn waits", "your hand has changed"),
    "city": lazy_pgettext("why a prepared turn waits", "a city on its way has changed"),
    "talk": lazy_pgettext("why a prepared turn waits", "there is new table talk or a suggestion"),
    "danger": lazy_pgettext("why a prepared turn waits", "the game could be lost this turn"),
    "warning": lazy_pgettext("why a prepared turn waits", "End turn has a warning for you"),
    "card": lazy_pgettext("why a prepared turn waits", "it spends a card that a cure needs"),
    "goal": lazy_pgettext("why a prepared turn waits", "this table asks for your goal first"),
}


def _in_words(seen: View, sequence: Sequence[Move]) -> str:
    return ", ".join(folded(steps(seen, sequence, name_cures=False)))


def intention_lines(table: Table) -> list[str]:
    """For the channel."""
    shown = prepared.intentions(table)
    return [
        _(
            "📝 {role:The} means to {steps}.",
            role=role_name(seen.roles[seen.active]),
            steps=_in_words(seen, moves),
        )
        for seen, moves in shown
    ]


def prepared_lines(table: Table, user: User) -> list[str]:
    """For this person alone: what is prepared, and why it is not played."""
    seats = [seat for seat in table.played_by(user) if table.begun and prepared.is_waiting(table, seat)]
    return [_line(table, user, seat) for seat in seats]


def _line(table: Table, user: User, seat: Seat) -> str:
    kept = table.players[seat].prepared
    assert kept
    causes = kept.held_by or list(prepared.changes(table, seat))
    why = listed(_CAUSES[cause]() for cause in causes) if causes else ""
    if kept.held_by:
        line = _("Your prepared turn was not played: {reasons}.", reasons=why)
    elif kept.ordered and why:
        line = _("Your turn will not be played for you: {reasons}.", reasons=why)
    elif kept.ordered:
        line = _("Your turn will be played for you.")
    else:
        line = _("Your turn is prepared, but {reasons}.", reasons=why) if why else _("Your turn is prepared.")
    if table.played_by(user)[1:]:
        line = _("{role}: {text}", role=role_name(table.position.roles[seat]), text=line)
    line = f"📝 {line}"
    if not prepared.means_the_same(table, seat):
        return line
    # Translators: "It" is the prepared turn.
    line += " " + _("It is: {steps}.", steps=_in_words(coming_turn(table.view(), seat), kept.moves))
    return line + (exposure(table, user, kept.moves) if prepared.is_up(table, seat) else "")


def prepared_buttons(table: Table, user: User) -> list[Button]:
    """Two at most."""
    if table.status != "playing" or table.paused:
        return []
    own = table.played_by(user)
    if any(prepared.is_up(table, seat) for seat in own):
        return returned_button(table, user) or _playing(table, user, table.position.active)
    seats = prepared.may_prepare(table, user) if len(own) < len(table.players) else []
    return [
        opening(
            _("Change my prepared turn") if table.players[seat].prepared else _("Prepare my turn"),
            table,
            seat,
        )
        for seat in seats[:1]
    ]


def _playing(table: Table, user: User, seat: Seat) -> list[Button]:
    kept = table.players[seat].prepared
    if (
        not (kept and prepared.is_waiting(table, seat))
        or table.position.phase != "actions"
        or table.needs_goal
    ):
        return []
    working = rehearse(table.view_for(user, seat), kept.moves).moves
    play = Button(_("Play my prepared turn"), send.press("window", False, working), SUCCESS)
    # Translators: "it" is the prepared turn.
    change = Button(_("Change it"), draft.press(sequence=working))
    return [*[play] * prepared.means_the_same(table, seat), *[change] * bool(working)]
