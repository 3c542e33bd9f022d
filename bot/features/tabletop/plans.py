"""The plans that a table's text speaks of, for the map to draw."""

from bot.features.talk.computers import needed_way
from bot.host import prepared
from bot.host.player import User
from bot.host.table import Table
from bot.ui.page import Plan
from engine.advisor.plan import coming_turn


def shown_plans(table: Table, user: User) -> list[Plan]:
    """From the onlooker's View, apart from this person's own prepared turns."""
    seen, computers = table.view(), table.this_window.plan
    plans = [Plan(seen, each.moves, "💡") for each in table.shown_suggestions]
    plans += [Plan(start, moves, "📝") for start, moves in prepared.intentions(table)]
    plans.append(Plan(seen, computers.moves if computers else needed_way(table).moves, "🤖"))
    if table.consent:
        plans.append(Plan(seen, table.consent.moves, "🤝"))
    for seat in table.played_by(user):
        if (kept := table.players[seat].prepared) and not kept.shown and prepared.is_waiting(table, seat):
            plans.append(Plan(coming_turn(table.view_for(user, seat)), kept.moves, "📝"))
    return [plan for plan in plans if plan.moves]
