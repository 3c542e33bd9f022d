"""The page on which a coming turn is drafted, and then kept, shown or ordered."""

from functools import partial
from typing import Annotated

from bot.features.drafts.preview import board, exposure, listing
from bot.features.drafts.stepping import AnyPawn, Stepping, Subject, WhichPage
from bot.host import prepared, requests
from bot.host.change import Change
from bot.host.choices import Choices, coming_choices
from bot.host.player import User
from bot.host.table import Table
from bot.ui.arguments import SEAT, Flag, Large, Steps
from bot.ui.context import Context, Outcome
from bot.ui.controls import control
from bot.ui.page import MOST_ROWS, PRIMARY, SUCCESS, Button, Embed, OnAMap, Page, in_rows
from bot.ui.receipts import Receipt, receipt
from engine.language import _, card_name, listed, pgettext, role_name
from engine.moves import Move
from engine.pieces import Seat
from engine.world import members
from render.words import in_order


@control("prepare")
async def prepare(
    ctx: Context,
    seat: Annotated[Seat, SEAT],
    page: WhichPage = "steps",
    pawn: AnyPawn = None,
    subject: Subject = None,
    sequence: Steps = (),
) -> Page:
    """The game goes on meanwhile, so every press tries the steps again on today's board."""
    table = await ctx.playing()
    prepared.check_may_prepare(table, ctx.user, seat)
    can, to = coming_choices(table, ctx.user, seat, sequence), partial(prepare.press, seat)
    cut = can.draft.moves != sequence
    stepping = Stepping(can, pawn, to, "steps" if cut else page)
    if way := stepping.only_way(subject):
        return await prepare(ctx, seat, "steps", stepping.pawn, None, (*sequence, *way))
    if question := stepping.question(subject):
        return question
    steps = can.draft.moves
    text = _("📝 Your coming turn as {role:the}, on today's board.", role=role_name(can.seen.roles[seat]))
    if cut:
        text += " " + _("Its last steps no longer work, and are left out.")
    terms, buttons = keeping(can, ctx.user)
    rows = in_rows([*buttons, *stepping.step_back(), *_erase(table, seat), *_others(table, ctx.user, seat)])
    lines = listing(can.start, can.draft)
    return Page(
        text + terms,
        [*stepping.rows(MOST_ROWS - len(rows)), *rows],
        table,
        Embed("\n".join(lines)) if steps else None,
        board(can.draft),
        on_a_map=OnAMap(stepping.aims),
    )


def _erase(table: Table, seat: Seat) -> list[Button]:
    return [Button(_("Erase"), keep.press(seat))] if table.players[seat].prepared else []


def _others(table: Table, user: User, seat: Seat) -> list[Button]:
    seats = (other for other in prepared.may_prepare(table, user) if other != seat)
    return [
        opening(_("{role:The}'s turn…", role=role_name(table.position.roles[other])), table, other)
        for other in seats
    ]


def opening(label: str, table: Table, seat: Seat) -> Button:
    kept = table.players[seat].prepared
    return Button(label, prepare.press(seat, sequence=tuple(kept.moves) if kept else ()))


def keeping(can: Choices, user: User) -> tuple[str, list[Button]]:
    """What to know before keeping a draft of a coming turn, and the ways to keep it."""
    table, seat, steps = can.table, can.start.active, can.draft.moves
    if not steps or seat not in prepared.may_prepare(table, user):
        return "", []
    kept = table.players[seat].prepared
    kept = kept if kept and tuple(kept.moves) == steps else None
    shown, ordered = (kept.shown, kept.ordered) if kept else (False, False)
    mark = prepared.mark(table, seat, steps)

    def way(label: str, shown: bool, ordered: bool) -> Button:
        style = SUCCESS if ordered else PRIMARY
        return Button(label, keep.press(seat, shown, ordered, mark, steps), style)

    terms, buttons = (
        "",
        [way(_("Wait for my tap") if ordered else pgettext("a prepared turn", "Keep it"), shown, False)],
    )
    if prepared.may_order(table) and (can.seen.ending or not can.seen.actions_left):
        # Translators: "it" is the prepared turn.
        buttons.append(way(_("Play it for me"), shown, True))
        terms = "\n" + _("**Play it for me** plays and ends the turn, unless there is news for you.")
        terms += exposure(table, user, steps)
    # Translators: a button: let the other players see the prepared turn.
    buttons.append(way(_("Keep it private") if shown else _("Show the table"), not shown, ordered))
    if cards := members(prepared.cards_shown(table, seat, steps)):
        terms += "\n" + _(
            "⚠️ **Show the table** reveals {cards}.", cards=listed(map(card_name, in_order(cards)))
        )
    return terms, buttons


@control("prepared")
async def keep(
    ctx: Context,
    seat: Annotated[Seat, SEAT],
    shown: Flag = False,
    ordered: Flag = False,
    mark: Large = 0,
    sequence: Steps = (),
) -> Outcome:
    table = await ctx.playing()
    prepared.check_may_prepare(table, ctx.user, seat)
    if sequence and mark != prepared.mark(table, seat, sequence):
        page = await prepare(ctx, seat, sequence=sequence)
        page.text = _("The game has moved on. Look again before you keep this.") + "\n" + page.text
        return page
    return requests.Prepare(seat, sequence, shown, ordered, mark)


@receipt.register
def _prepared(request: requests.Prepare, _change: Change) -> Receipt:
    return Receipt(_kept(request.moves, request.shown, request.ordered), private=True)


def _kept(steps: tuple[Move, ...], shown: bool, ordered: bool) -> str:
    if not steps:
        return _("Your prepared turn is erased.")
    if shown and ordered:
        return _("Your turn is shown to the table, and will be played for you.")
    if shown:
        return _("Your turn is shown to the table, and waits for your tap.")
    if ordered:
        return _("Your turn is kept in private, and will be played for you.")
    return _("Your turn is kept in private, and waits for your tap.")
