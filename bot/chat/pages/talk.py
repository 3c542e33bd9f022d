"""Talk as it stands on the table: people's claims, the computers' line, and a computer's plan."""

from bot.chat.controls import verbs
from bot.chat.page import DANGER, PRIMARY, SUCCESS, Button
from bot.chat.scene import player_of
from bot.host.table import Table
from bot.host.turn import ShownPlan
from engine.advisor.need_routes import Way, way
from engine.pieces import Seat
from render.recap import folded
from render.steps import steps
from render.talk import claimed, needed
from render.words import listed

TABLE_TALK = "Table talk"


def claim_lines(table: Table) -> list[str]:
    seen = table.view()
    return [
        f"📣 **{role}:** {'. '.join(claimed(seen, claim) for claim in player.claims)}."
        for role, player in zip(seen.roles, table.players, strict=True)
        if player.claims
    ]


def _way(table: Table) -> Way:
    """What is left of the computers' need, while a person can act on it."""
    acting = any(wait.duty == "turn" and table.person(wait) for wait in table.open_waits)
    return way(table.view(), need) if acting and (need := table.shown_need) else Way()


def need_line(table: Table) -> list[str]:
    if not (errands := _way(table).errands):
        return []
    who = "The computer needs" if len(table.computers) == 1 else "The computers need"
    return [f"🤖 {who} you to {needed(table.view(), errands)}."]


def need_button(table: Table) -> list[Button]:
    found = _way(table).moves
    return [Button("Show the way", verbs.Draft(moves=found), PRIMARY)] if found else []


def plan_text(table: Table, seat: Seat) -> str:
    seen, plan = table.view(), table.this_window.plan
    assert plan
    deeds = listed(folded(steps(seen, plan.moves)) or ["end its turn"])
    lines = [f"🤖 The {seen.roles[seen.active]} plans to {deeds}.", *[f"*Why: {plan.why}.*"] * bool(plan.why)]
    if plan.suggestion:
        return "\n".join([*lines, f"It is weighing the {seen.roles[plan.suggestion.seat]}'s suggestion."])
    yes = (
        f" It needs a yes from {listed(f'the {seen.roles[s]}' for s in plan.concerns)}."
        if plan.concerns
        else ""
    )
    return "\n".join([*lines, f"{player_of(table, seat)}, may it go ahead?{yes}"])


def plan_buttons(plan: ShownPlan) -> list[Button]:
    return [
        Button("Go ahead", verbs.AnswerPlan(yes=True), SUCCESS, plan.number),
        *[Button("No", verbs.AnswerPlan(yes=False), DANGER, plan.number)] * bool(plan.concerns),
        *[Button("Preview", verbs.Draft(moves=tuple(plan.moves)))] * bool(plan.moves),
        Button("Suggest…", verbs.Draft()),
    ]
