"""What an answer offers next, so that nobody has to scroll back to the table."""

from bot.chat.controls import verbs
from bot.chat.page import DANGER, PRIMARY, Button, Page, in_rows
from bot.chat.pages.hand import ASK_FIRST
from bot.chat.pages.prompts import CANCEL_PASS
from bot.chat.pages.talk import need_line
from bot.chat.pages.turn import end_early_button, turn_controls, undo_button
from bot.host import requests
from bot.host.player import User
from bot.host.table import Table
from bot.host.windows import has_passed
from render.words import counted, marked


def own_turn(table: Table, user: User) -> Page | None:
    """The controls of a turn that goes on."""
    if table.status != "playing" or table.paused or table.position.active not in table.played_by(user):
        return None
    if not any(wait.duty == "turn" for wait in table.waits_on(user)):
        return Page(rows=in_rows(early), table=table) if (early := end_early_button(table)) else None
    position, (rows, buttons) = table.position, turn_controls(table)
    text = f"{counted(position.actions_left, 'action')} left, in {marked(position.pawns[position.active])}."
    text = "\n".join([text, *need_line(table)])
    return Page(text, [*rows, *in_rows([*buttons, *undo_button(table)])], table)


def after_an_answer(table: Table, request: requests.Request, user: User) -> Page | None:
    if isinstance(request, requests.Pass) and has_passed(table, table.played_by(user)):
        return Page(rows=[[CANCEL_PASS]], table=table)
    if not isinstance(request, requests.Answer) or table.status != "playing":
        return None
    if request.standing:
        text = "For the rest of this game, teammates may move your pawn and share cards with you unasked."
        return Page(text, [[ASK_FIRST]], table)
    theirs = (wait for wait in table.waits if wait.duty == "turn" and table.person(wait) not in (None, user))
    if not request.yes and any(theirs):
        return Page("You said no.", [[Button("Suggest a plan instead", verbs.Draft(), PRIMARY)]], table)
    return None


def confirmation(request: requests.Request) -> list[Button]:
    """The button that asks the same again, now that End turn's warnings have been seen."""
    match request:
        case requests.EndTurn():
            return [Button("End turn anyway", verbs.End(request.until, confirmed=True), DANGER)]
        case requests.EndAfter():
            return [Button("End turn anyway", verbs.EndAfter(confirmed=True), DANGER, request.number)]
        case requests.Play():
            return [
                Button("End turn anyway", verbs.Send(True, True, request.moves), DANGER),
                Button("Only the steps", verbs.Send(False, False, request.moves)),
            ]
        case requests.Adopt():
            return [
                Button("End turn anyway", verbs.Adopt(True, True, request.cards), DANGER, request.number),
                Button("Only the steps", verbs.Adopt(cards=request.cards), number=request.number),
            ]
    return []
