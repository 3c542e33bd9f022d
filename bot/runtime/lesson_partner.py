"""The computer of a guided game. It keeps to the lesson's plan, whatever the trained player would do."""

from bot.host import requests
from bot.host.duties import Wait
from bot.host.table import Table
from engine.advisor.guide.opening import LEARNER, TEAMMATE, UNCURED
from engine.advisor.guide.tips import meeting_place, tip, whole_turn
from engine.advisor.why import Reason, Why


def by_the_plan(table: Table, wait: Wait) -> requests.Request | None:
    """None where the plan has nothing to say."""
    if not table.guided or wait.seat != TEAMMATE or wait.duty not in ("turn", "discard"):
        return None
    seen = table.view(TEAMMATE)
    tips = whole_turn(seen) if wait.duty == "turn" else [tip(seen, TEAMMATE)]
    if not (sequence := tuple(each.move for each in tips if each.move)):
        return requests.EndTurn(confirmed=True)
    if any(each.aim in ("build", "cure") for each in tips):
        reason = Reason("cure", UNCURED)
    elif (place := meeting_place(seen)) is not None:
        reason = Reason("hand over", card=place, role=seen.roles[LEARNER])
    else:
        reason = Reason("treat", card=tips[0].city)
    return requests.Play(sequence, Why((reason,)) if wait.duty == "turn" else None)
