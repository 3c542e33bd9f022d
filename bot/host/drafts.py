"""A draft of this turn: whether it outlives a move, and how it comes back from a request."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.host.change import Stale
from bot.host.player import User
from bot.host.requests import Asker
from bot.host.suggestions import meaning
from bot.host.table import Table
from engine.advisor.plan import rehearse
from engine.moves import Move


def check_same_draft(table: Table, asker: Asker, steps: Sequence[Move], *, playing: bool = False) -> None:
    """Steps that were drafted earlier in this turn must still mean the same cities and cards.

    For `playing` them, no action may have been taken since: that may have been these very steps.
    """
    if asker.decision in (None, table.decision):
        return
    then = table.this_turn.footings.get(asker.decision or 0)
    if then is None or table.this_turn.ended or (playing and then.actions_left != table.state.actions_left):
        raise Stale
    if table.state.phase != "actions":
        return  # Nothing can be done with them before the Forecast or the discard is over.
    seen = table.view_for(asker.user or 0)
    means = meaning(seen, steps)
    if means is None or means != meaning(replace(seen, pawns=then.pawns), steps):
        raise Stale


def returned(table: Table, user: User) -> tuple[Move, ...]:
    """This person's steps that were sent and not made, as far as they still work."""
    active = table.state.active
    if active not in table.played_by(user) or table.consent or table.state.phase != "actions":
        return ()
    return rehearse(table.view_for(user, active), table.this_turn.returned).moves
