"""What teammates have said about this turn, for the table message and the seat page."""

from bot.features.drafts.suggestions import suggestion_text
from bot.host.table import Table
from bot.ui.words import who
from engine.language import _
from render.words import quoted


def goal_line(table: Table) -> list[str]:
    if table.options.advice != "by-invitation" or table.players[table.position.active].computer:
        return []
    turn = table.this_turn
    goal = _("Goal: {goal}", goal=quoted(turn.goal)) if turn.goal else _("No goal is stated yet.")
    advice = _("Advice is invited.") if turn.advice_invited else _("Advice is not invited.")
    return [f"🎯 {goal} {advice}"]


def suggestion_lines(table: Table) -> list[str]:
    return [
        _(
            "💡 {who:The} suggests: {steps}.",
            who=who(table, each.seat),
            steps=suggestion_text(table.view(), each),
        )
        for each in table.shown_suggestions
    ]
