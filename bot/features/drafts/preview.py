"""Steps that have been tried and not made: their list, their board, and the buttons that send them."""

from collections.abc import Sequence
from itertools import islice
from typing import Annotated, TypeAlias

from bot.features.turn.ending import AND_END
from bot.host import requests
from bot.host.consent import cards_shown, to_ask
from bot.host.player import UNTIL, Until, User
from bot.host.table import Table
from bot.ui.arguments import Flag, OneOf, Steps
from bot.ui.context import Context, Outcome
from bot.ui.controls import control
from bot.ui.page import PRIMARY, SUCCESS, Button
from bot.ui.pictures import File, board_file
from bot.ui.scene import Scene
from engine.advisor.plan import Preview
from engine.language import _, capital, card_name, listed, ngettext, role_name
from engine.moves import Move
from engine.view import View
from engine.world import members
from render.steps import steps
from render.words import in_order

ThenEnd: TypeAlias = Annotated[Until | None, OneOf.in_order(None, *UNTIL)]


@control("send")
async def send(_ctx: Context, then_end: ThenEnd, confirmed: Flag, sequence: Steps) -> Outcome:
    """Moves that have been previewed, so that a request for consent goes out at once."""
    return requests.Play(sequence, None, then_end, confirmed, drafted=True)


def listing(seen: View, result: Preview) -> list[str]:
    clauses = iter(steps(seen, result.moves, name_cures=not any(step.if_held for step in result.steps)))
    lines = []
    for number, step in enumerate(result.steps, 1):
        text = ", ".join(islice(clauses, len(step.moves)))
        if step.waits_for is not None:
            text = _(
                "once {role:the} has discarded, {steps}",
                role=role_name(seen.roles[step.waits_for]),
                steps=text,
            )
        if step.if_held:
            # Translators: the steps need a card that another player may or may not hold.
            text = _("{steps} (if held)", steps=text)
        lines.append(f"{number}. {capital(text)}")
    if result.failure:
        return [*lines, f"❌ {result.failure}"]
    left = ngettext("That leaves {n} action.", "That leaves {n} actions.", result.after.actions_left)
    return [*lines, f"\n{left}"] if lines else []


def board(result: Preview) -> File:
    facts = [fact for step in result.steps for fact in step.facts]
    return board_file(result.after, facts, name="plan.png")


def whom_to_ask(scene: Scene, user: User, sequence: Sequence[Move]) -> str:
    """Their roles. Empty if the moves need nobody's yes."""
    table = scene.table
    seats = to_ask(table, scene.preferences, table.seats_of(user), sequence)
    return listed(role_name(table.position.roles[seat]) for seat in seats) if seats else ""


def exposure(table: Table, user: User, sequence: Sequence[Move]) -> str:
    """The warning that goes before a request or a suggestion, if it names a private card of theirs."""
    cards = members(cards_shown(table, table.seats_of(user), sequence))
    return (
        " " + _("The table will see {cards}.", cards=listed(map(card_name, in_order(cards)))) if cards else ""
    )


def sending(label: str, sequence: tuple[Move, ...]) -> list[Button]:
    return [
        Button(label, send.press(None, False, sequence), PRIMARY),
        Button(AND_END(), send.press("window", False, sequence), SUCCESS),
    ]
