"""Going back to the latest checkpoint."""

from bot.host.change import Change, Note
from bot.host.moves import set_state, settle_questions
from bot.host.table import User
from engine.manners import taken_back


def take_back(change: Change, user: User | None) -> None:
    table = change.table
    checkpoint = table.this_turn.checkpoints.pop()
    settle_questions(change)
    set_state(table, taken_back(table.state, checkpoint.state))
    change.undone_from = checkpoint.entries
    change.note(Note("undo", checkpoint.seat), user)
