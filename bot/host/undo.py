"""Going back to the latest checkpoint."""

from msgspec.structs import replace

from bot.host.change import Change, Note
from bot.host.moves import set_state, settle_questions
from bot.host.table import User


def take_back(change: Change, user: User | None) -> None:
    table = change.table
    checkpoint = table.checkpoints.pop()
    settle_questions(change)
    # Cards that were played face up stay known when they return to a hand.
    told = table.state.told | (sum(checkpoint.state.hands) & table.state.player_discard)
    set_state(table, replace(checkpoint.state, told=told))
    change.undone_from = checkpoint.entries
    change.note(Note("undo", checkpoint.seat), user)
