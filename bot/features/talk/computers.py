"""What the computers say: what they need of a turn, and a plan that waits for a tap."""

from bot.features.consent.asking import asking_first
from bot.features.drafts.drafting import draft
from bot.host import requests
from bot.host.change import Change
from bot.host.table import Table
from bot.host.turn import ShownPlan
from bot.ui.arguments import Flag
from bot.ui.context import Context, Outcome
from bot.ui.controls import control
from bot.ui.page import DANGER, PRIMARY, SUCCESS, Button
from bot.ui.receipts import Receipt, receipt
from bot.ui.words import player_of
from engine.advisor.need_routes import Way, way
from engine.pieces import Seat
from render.recap import folded
from render.steps import steps
from render.talk import needed
from render.words import listed


@control("goahead")
async def answer_plan(ctx: Context, yes: Flag) -> Outcome:
    return requests.AnswerPlan(ctx.number, yes)


def needed_way(table: Table) -> Way:
    """What is left of the computers' need, while a person can act on it."""
    acting = any(wait.duty == "turn" and table.person(wait) for wait in table.open_waits)
    return way(table.view(), need) if acting and (need := table.shown_need) else Way()


def need_line(table: Table) -> list[str]:
    if not (errands := needed_way(table).errands):
        return []
    who = "The computer needs" if len(table.computers) == 1 else "The computers need"
    return [f"🤖 {who} you to {needed(table.view(), errands)}."]


def need_button(table: Table) -> list[Button]:
    found = needed_way(table).moves
    return [Button("Show the way", draft.press(sequence=found), PRIMARY)] if found else []


def plan_text(table: Table, seat: Seat) -> str:
    seen, plan = table.view(), table.this_window.plan
    assert plan
    role, deeds = seen.roles[seen.active], listed(folded(steps(seen, plan.moves)) or ["end its turn"])
    if plan.suggestion:
        first = f"🤖 The {role} is weighing the {seen.roles[plan.suggestion.seat]}'s suggestion."
    else:
        first = f"🤖 {player_of(table, seat)}, may the computer go ahead?"
        if plan.concerns:
            first += f" It needs a yes from {listed(f'the {seen.roles[each]}' for each in plan.concerns)}."
    return "\n".join([first, f"The {role} plans to {deeds}.", *[f"*Why: {plan.why}.*"] * bool(plan.why)])


def plan_buttons(plan: ShownPlan) -> list[Button]:
    return [
        Button("Go ahead", answer_plan.press(yes=True), SUCCESS, plan.number),
        *[Button("No", answer_plan.press(yes=False), DANGER, plan.number)] * bool(plan.concerns),
        *[Button("Preview", draft.press(sequence=tuple(plan.moves)))] * bool(plan.moves),
        Button("Suggest…", draft.press()),
    ]


@receipt.register
def _answered(request: requests.AnswerPlan, change: Change) -> Receipt:
    if not request.yes:
        return Receipt()
    return Receipt(asking_first(change.table) if change.table.consent else "The computer goes ahead.")
