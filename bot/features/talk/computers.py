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
from engine.language import _, listed, ngettext, role_name
from engine.pieces import Seat
from render.reasons import explained
from render.recap import folded
from render.steps import steps
from render.talk import needed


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
    count, deeds = len(table.computers), needed(table.view(), errands)
    # Translators: {errands} is made of the messages of the context "errand".
    return [
        ngettext(
            "🤖 The computer needs you to {errands}.",
            "🤖 The computers need you to {errands}.",
            count,
            errands=deeds,
        )
    ]


def need_button(table: Table) -> list[Button]:
    found = needed_way(table).moves
    return [Button(_("Show the way"), draft.press(sequence=found), PRIMARY)] if found else []


def plan_text(table: Table, seat: Seat) -> str:
    seen, plan = table.view(), table.this_window.plan
    assert plan
    roles = [role_name(role) for role in seen.roles]
    role = roles[seen.active]
    if plan.suggestion:
        first = _(
            "🤖 The {role} is weighing the {other_role}'s suggestion.",
            role=role,
            other_role=roles[plan.suggestion.seat],
        )
    else:
        first = _("🤖 {player}, may the computer go ahead?", player=player_of(table, seat))
        if plan.concerns:
            first += " " + _(
                "It needs a yes from {roles:the}.", roles=listed(roles[each] for each in plan.concerns)
            )
    if plan.moves:
        # Translators: {steps} lists the steps of a plan, such as "drive to Paris". Set it off with a colon.
        deeds = _("The {role} plans to {steps}.", role=role, steps=listed(folded(steps(seen, plan.moves))))
    else:
        deeds = _("The {role} plans to end its turn.", role=role)
    why = [_("*Why: {reason}.*", reason=explained(seen, plan.why))] if plan.why else []
    return "\n".join([first, deeds, *why])


def plan_buttons(plan: ShownPlan) -> list[Button]:
    return [
        Button(_("Go ahead"), answer_plan.press(yes=True), SUCCESS, plan.number),
        *[Button(_("No"), answer_plan.press(yes=False), DANGER, plan.number)] * bool(plan.concerns),
        *[Button(_("Preview"), draft.press(sequence=tuple(plan.moves)))] * bool(plan.moves),
        Button(_("Suggest…"), draft.press()),
    ]


@receipt.register
def _answered(request: requests.AnswerPlan, change: Change) -> Receipt:
    if not request.yes:
        return Receipt()
    return Receipt(asking_first(change.table) if change.table.consent else _("The computer goes ahead."))
