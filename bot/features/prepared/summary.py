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
from engine.moves import Move
from engine.pieces import Seat
from engine.view import View
from render.recap import folded
from render.steps import steps
from render.words import listed

_CAUSES: dict[Cause, str] = {
    "meaning": "its steps no longer do the same",
    "epidemic": "an Epidemic has struck",
    "outbreak": "there was an outbreak",
    "cure": "the cures have changed",
    "hand": "your hand has changed",
    "city": "a city on its way has changed",
    "talk": "there is new table talk or a suggestion",
    "danger": "the game could be lost this turn",
    "warning": "End turn has a warning for you",
    "card": "it spends a card that a cure needs",
    "goal": "this table asks for your goal first",
}


def _in_words(seen: View, sequence: Sequence[Move]) -> str:
    return ", ".join(folded(steps(seen, sequence, name_cures=False)))


def intention_lines(table: Table) -> list[str]:
    """For the channel."""
    shown = prepared.intentions(table)
    return [f"📝 The {seen.roles[seen.active]} means to {_in_words(seen, moves)}." for seen, moves in shown]


def prepared_lines(table: Table, user: User) -> list[str]:
    """For this person alone: what is prepared, and why it is not played."""
    seats = [seat for seat in table.played_by(user) if table.begun and prepared.is_waiting(table, seat)]
    return [_line(table, user, seat) for seat in seats]


def _line(table: Table, user: User, seat: Seat) -> str:
    kept = table.players[seat].prepared
    assert kept
    whose = f"The {table.position.roles[seat]}'s" if table.played_by(user)[1:] else "Your"
    causes = kept.held_by or list(prepared.changes(table, seat))
    why = listed(_CAUSES[cause] for cause in causes) if causes else ""
    if kept.held_by:
        line = f"📝 {whose} prepared turn was not played: {why}."
    elif kept.ordered:
        line = f"📝 {whose} turn will {f'not be played for you: {why}' if why else 'be played for you'}."
    else:
        line = f"📝 {whose} turn is prepared{f', but {why}' if why else ''}."
    if not prepared.means_the_same(table, seat):
        return line
    line += f" It is: {_in_words(coming_turn(table.view(), seat), kept.moves)}."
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
        opening("Change my prepared turn" if table.players[seat].prepared else "Prepare my turn", table, seat)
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
    play = Button("Play my prepared turn", send.press("window", False, working), SUCCESS)
    change = Button("Change it", draft.press(sequence=working))
    return [*[play] * prepared.means_the_same(table, seat), *[change] * bool(working)]
