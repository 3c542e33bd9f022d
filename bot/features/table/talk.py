"""What teammates have said about this turn, for the table message and the seat page."""

from bot.features.drafts.suggestions import suggestion_text
from bot.host.table import Table
from bot.ui.words import who
from render.words import capital, quoted


def goal_line(table: Table) -> list[str]:
    if table.options.advice != "by-invitation" or table.players[table.position.active].computer:
        return []
    goal = f"Goal: {quoted(table.this_turn.goal)}" if table.this_turn.goal else "No goal is stated yet."
    return [f"🎯 {goal} Advice is {'invited' if table.this_turn.advice_invited else 'not invited'}."]


def suggestion_lines(table: Table) -> list[str]:
    return [
        f"💡 {capital(who(table, each.seat))} suggests: {suggestion_text(table.view(), each)}."
        for each in table.shown_suggestions
    ]
