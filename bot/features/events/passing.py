"""Event windows: the question, passes, and standing orders."""

from collections.abc import Sequence
from typing import Annotated

from bot.features.events.playing import event_buttons, prospects
from bot.host import requests
from bot.host.change import Change
from bot.host.choices import Choices
from bot.host.duties import Wait
from bot.host.windows import has_passed
from bot.ui.arguments import Flag, HowLong, Number
from bot.ui.context import Context, Outcome
from bot.ui.controls import control, fixed_control
from bot.ui.page import SUCCESS, Button, Link, Page, Row, in_rows
from bot.ui.receipts import Receipt, receipt
from bot.ui.scene import Scene, deadline
from engine.advisor.danger import could_lose
from engine.pieces import EVENTS, ONE_QUIET_NIGHT, RESILIENT_POPULATION, Card
from engine.view import View
from render import status
from render.risk import at_risk


@control("pass")
async def pass_(_: Context, until: HowLong) -> Outcome:
    return requests.Pass(until)


@control("order")
async def standing_order(_: Context, card: Annotated[Card, Number(EVENTS)], standing: Flag) -> Outcome:
    return requests.Order(card, standing)


pass_next = fixed_control("passnext", requests.Pass(ahead=True))
cancel_pass = fixed_control("unpass", requests.CancelPass())


UNTIL_IT_MATTERS = Button("Pass until it matters", pass_.press("matters"), SUCCESS)
CANCEL_PASS = Button("Cancel my pass", cancel_pass.press())
STANDING_PASSES = (
    UNTIL_IT_MATTERS,
    Button("Pass for this turn", pass_.press("turn")),
    Button("Pass until my turn", pass_.press("my-turn")),
)


def window_rows(scene: Scene, can: Choices, waits: Sequence[Wait]) -> list[Row]:
    passes: list[Button | Link] = [UNTIL_IT_MATTERS, Button("Pass", pass_.press("window"))]
    if all(scene.prompts_of(wait.seat) == "when-it-matters" for wait in waits):
        passes = [Button("Pass", pass_.press("window"), SUCCESS)]
    return [passes, *in_rows(event_buttons(can.event_cards(wait.seat for wait in waits)))]


def window_text(scene: Scene, seen: View, can: Choices, waits: list[Wait]) -> list[str]:
    lines = [f"⚡ **Play an Event {status.window(seen)}, or pass?**{deadline(scene, waits)}"]
    if could_lose(seen):
        lines.append(COULD_LOSE)
    events = can.event_cards(wait.seat for wait in waits)
    return [*lines, at_risk(seen), *prospects(seen, events)]


COULD_LOSE = "🚨 **The next step could lose the game.**"


PASSING = {
    "window": " for one window",
    "turn": " for the rest of this turn",
    "my-turn": " until your next turn",
    "matters": " until it matters: at a danger, an Epidemic or a new Event",
}
ORDERS = {
    ONE_QUIET_NIGHT: "play One Quiet Night after the next Epidemic",
    RESILIENT_POPULATION: "play Resilient Population on the next Epidemic's city",
}


@receipt.register
def _passed(request: requests.Pass, change: Change) -> Receipt:
    table = change.table
    text = "You pass." if request == requests.Pass() else f"You pass{PASSING[request.until]}."
    onward = Page(rows=[[CANCEL_PASS]], table=table) if has_passed(table, change.seats) else None
    return Receipt(text, True, onward)


@receipt.register
def _canceled(_: requests.CancelPass, __: Change) -> Receipt:
    return Receipt("Your pass is canceled.", private=True)


@receipt.register
def _ordered(request: requests.Order, _: Change) -> Receipt:
    return Receipt(f"You will {'' if request.standing else 'not '}{ORDERS[request.card]}.", private=True)
