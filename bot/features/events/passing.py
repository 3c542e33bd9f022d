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
from engine.language import _, lazy, pgettext
from engine.pieces import EVENTS, ONE_QUIET_NIGHT, RESILIENT_POPULATION, Card
from engine.view import View
from render import status
from render.risk import at_risk


@control("pass")
async def pass_(_ctx: Context, until: HowLong) -> Outcome:
    return requests.Pass(until)


@control("order")
async def standing_order(_ctx: Context, card: Annotated[Card, Number(EVENTS)], standing: Flag) -> Outcome:
    return requests.Order(card, standing)


pass_next = fixed_control("passnext", requests.Pass(ahead=True))
cancel_pass = fixed_control("unpass", requests.CancelPass())


def cancel_pass_button() -> Button:
    return Button(_("Cancel my pass"), cancel_pass.press())


def _until_it_matters() -> Button:
    return Button(_("Pass until it matters"), pass_.press("matters"), SUCCESS)


def standing_passes() -> list[Button]:
    return [
        _until_it_matters(),
        Button(_("Pass for this turn"), pass_.press("turn")),
        Button(_("Pass until my turn"), pass_.press("my-turn")),
    ]


def window_rows(scene: Scene, can: Choices, waits: Sequence[Wait]) -> list[Row]:
    once = Button(pgettext("button: let the moment go by", "Pass"), pass_.press("window"))
    passes: list[Button | Link] = [_until_it_matters(), once]
    if all(scene.prompts_of(wait.seat) == "when-it-matters" for wait in waits):
        passes = [once._replace(style=SUCCESS)]
    return [passes, *in_rows(event_buttons(can.event_cards(wait.seat for wait in waits)))]


def window_text(scene: Scene, seen: View, can: Choices, waits: list[Wait]) -> list[str]:
    lines = [_("⚡ **Play an Event {when}, or pass?**", when=status.window(seen)) + deadline(scene, waits)]
    if could_lose(seen):
        lines.append(COULD_LOSE())
    events = can.event_cards(wait.seat for wait in waits)
    return [*lines, at_risk(seen), *prospects(seen, events)]


COULD_LOSE = lazy("🚨 **The next step could lose the game.**")
PASSING = {
    "window": lazy("You pass for one window."),
    "turn": lazy("You pass for the rest of this turn."),
    "my-turn": lazy("You pass until your next turn."),
    "matters": lazy("You pass until it matters: at a danger, an Epidemic or a new Event."),
}
ORDERS = {
    (ONE_QUIET_NIGHT, True): lazy("You will play One Quiet Night after the next Epidemic."),
    (ONE_QUIET_NIGHT, False): lazy("You will not play One Quiet Night after the next Epidemic."),
    (RESILIENT_POPULATION, True): lazy("You will play Resilient Population on the next Epidemic's city."),
    (RESILIENT_POPULATION, False): lazy(
        "You will not play Resilient Population on the next Epidemic's city."
    ),
}
"""By the card, and whether the order stands."""


@receipt.register
def _passed(request: requests.Pass, change: Change) -> Receipt:
    table = change.table
    text = _("You pass.") if request == requests.Pass() else PASSING[request.until]()
    onward = Page(rows=[[cancel_pass_button()]], table=table) if has_passed(table, change.seats) else None
    return Receipt(text, True, onward)


@receipt.register
def _canceled(_request: requests.CancelPass, _change: Change) -> Receipt:
    return Receipt(_("Your pass is canceled."), private=True)


@receipt.register
def _ordered(request: requests.Order, _change: Change) -> Receipt:
    return Receipt(ORDERS[request.card, request.standing](), private=True)
