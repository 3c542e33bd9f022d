"""Ending a turn, and taking a move back."""

from bot.host import requests
from bot.host.change import Change
from bot.host.choices import Choices, choices
from bot.host.play import check_turn
from bot.host.table import Table
from bot.ui.arguments import Flag, HowLong
from bot.ui.context import Context, Outcome
from bot.ui.controls import control, fixed_control
from bot.ui.page import DANGER, SUCCESS, Button, Page, in_rows
from bot.ui.receipts import Receipt, receipt
from bot.ui.scene import Scene
from bot.ui.words import asker_of
from engine.advisor.rehearsal import maybe_held
from engine.language import _, lazy
from engine.pieces import ALL_EVENTS

yield_start = fixed_control("yield", requests.YieldStart())


@control("undo")
async def undo(ctx: Context, confirmed: Flag = False) -> Outcome:
    table = await ctx.table()
    pending = table.consent and table.consent.moves and table.consent.asker in table.seats_of(ctx.user)
    if pending and not confirmed and choices(table, ctx.user).may_undo:
        text = _("Your request is still waiting for an answer. Undo withdraws it.")
        return Page(text, [[Button(_("Withdraw it and undo"), undo.press(confirmed=True), DANGER)]], table)
    return requests.Undo()


@control("end")
async def end(_ctx: Context, until: HowLong = "window", confirmed: Flag = False) -> Outcome:
    return requests.EndTurn(confirmed, until)


@control("endpass")
async def end_and_pass(ctx: Context) -> Outcome:
    table = await ctx.playing()
    check_turn(table, table.seats_of(ctx.user))
    buttons = [
        Button(_("End turn, pass until it matters"), end.press("matters"), SUCCESS),
        Button(_("End turn, pass for this turn"), end.press("turn")),
        Button(_("End turn, pass until my turn"), end.press("my-turn")),
    ]
    text = _(
        "You are still asked after an Epidemic, with a new Event, or when the next step could lose the game."
    )
    return Page(text, in_rows(buttons), table)


def undo_button(can: Choices) -> list[Button]:
    return [Button(_("Undo"), undo.press())] * can.may_undo


def end_early_button(table: Table) -> list[Button]:
    by_person = table.players[table.position.active].acting
    return [Button(_("End turn"), end.press())] if table.may_end_early and by_person else []


AND_END = lazy("…and end my turn")


def would_be_asked(scene: Scene, can: Choices) -> bool:
    """Whether, with no actions left, an Event of the active player's will stop the Infect step.

    Of a private hand, the table knows only that it may hold one.
    """
    seat = can.seen.active
    if can.seen.actions_left or can.table.guided or scene.prompts_of(seat) != "every":
        return False
    # A standing pass lapses by the Events held, so with private hands only its player may learn of it.
    passing = can.table.players[seat].standing_pass and (can.on_turn or can.seen.open_hands)
    return not passing and bool(maybe_held(can.seen, seat) & ALL_EVENTS or can.event_cards([seat]))


@receipt.register
def _ended(_request: requests.EndTurn, change: Change) -> Receipt:
    if change.table.this_turn.ends:
        return Receipt(_("{player} ends their turn once the discard is done.", player=asker_of(change)))
    return Receipt(_("{player} ended their turn.", player=asker_of(change)))
