"""Suggesting a turn to a teammate, and adopting one."""

from typing import Annotated

from bot.host import requests
from bot.host.change import Change
from bot.host.play import check_turn
from bot.host.suggestions import spent_on_cures, ways_to_adopt
from bot.host.talk import suggested
from bot.host.turn import Suggestion
from bot.ui.arguments import Cities, Counted, Flag, Steps
from bot.ui.context import Context, Outcome
from bot.ui.controls import control
from bot.ui.page import MOST_IN_A_ROW, MOST_ROWS, PRIMARY, Button, Page, in_rows
from bot.ui.receipts import Receipt, receipt
from bot.ui.scene import Scene
from bot.ui.shortening import shortened
from engine.advisor.plan import rehearse
from engine.language import _, capital, card_name
from engine.moves import Move
from engine.pieces import Card
from engine.view import View
from engine.world import CITIES
from render.steps import steps
from render.words import in_order


@control("suggest")
async def suggest(_ctx: Context, sequence: Steps = ()) -> Outcome:
    return requests.Suggest(sequence)


@control("spare")
async def suggest_sparing(
    _ctx: Context, spared: Annotated[tuple[Card, ...], Counted(CITIES)], sequence: Steps
) -> Outcome:
    return requests.Suggest(sequence, spared)


def suggesting(scene: Scene, sequence: tuple[Move, ...], spared: tuple[Card, ...] = ()) -> list[Button]:
    if scene.table.position.active in scene.table.computers and not scene.table.this_window.plan:
        return []
    press = suggest_sparing.press(spared, sequence) if spared else suggest.press(sequence)
    return [Button(_("Suggest this plan"), press, PRIMARY)]


@control("adopt")
async def adopt(ctx: Context, then_end: Flag = False, confirmed: Flag = False, spent: Cities = ()) -> Outcome:
    table = await ctx.playing()
    suggestion = suggested(table, ctx.number)
    check_turn(table, table.seats_of(ctx.user))
    if not spent and len(ways := ways_to_adopt(table, suggestion)) > 1:
        buttons = [
            Button(names, adopt.press(then_end, confirmed, cards), number=ctx.number)
            for cards in map(spent_on_cures, ways[: MOST_ROWS * MOST_IN_A_ROW])
            if (names := ", ".join(map(card_name, in_order(cards))))
        ]
        return Page(_("Which of your cards does the cure spend?"), in_rows(buttons), table)
    return requests.Adopt(ctx.number, "window" if then_end else None, confirmed, spent)


def suggestion_text(seen: View, suggestion: Suggestion) -> str:
    guessed = any(step.if_held for step in rehearse(seen, suggestion.moves).steps)
    # A guess at a cure's cards would show which cards its author does not hold.
    text = shortened(capital(", ".join(steps(seen, suggestion.moves, name_cures=seen.open_hands))), 600)
    return _("{steps} (if held)", steps=text) if guessed else text


@receipt.register
def _suggested(_request: requests.Suggest, change: Change) -> Receipt:
    if change.table.this_window.plan:
        return Receipt(_("The computer will answer on the table."), private=True)
    shown = change.table.shown_suggestions
    return Receipt(
        _("Your plan is on the table.") if shown else _("Your plan is held until they ask for advice."),
        private=True,
    )
