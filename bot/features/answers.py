"""What a person is told once their request is committed or refused."""

from dataclasses import replace
from typing import NamedTuple

from bot.features.consent.asking import end_after
from bot.features.drafts.preview import send
from bot.features.drafts.suggestions import adopt
from bot.features.prompts.questions import stands_on_the_table
from bot.features.table.seat import has_a_seat_page, seat_page
from bot.features.turn.ending import end
from bot.host import requests
from bot.host.change import Change, Stale
from bot.host.play import Unconfirmed
from bot.host.requests import Request
from bot.host.table import Table
from bot.ui import log
from bot.ui.context import Context
from bot.ui.page import DANGER, HAND, MOST_IN_A_ROW, MOST_ROWS, Button, Menu, Page, Row, in_rows, my_hand
from bot.ui.receipts import receipt, refusal_page
from bot.ui.scene import Scene
from bot.ui.shortening import shortened
from engine import facts
from engine.language import _, speaking, spoken
from engine.refusal import Refusal

LINE_LIMIT = 600


class Answer(NamedTuple):
    page: Page | None
    """For the asker alone."""
    announcement: Page | None
    """For the channel."""
    asked: bool
    """The page holds the game's next question for them."""


async def answer_to(ctx: Context, request: Request, change: Change) -> Answer:
    table, (line, private, onward) = change.table, receipt(request, change)
    line = line or _logged(change) or _("Done.")
    announcement = _announcement(request, change, line) if ctx.typed and not private else None
    asked_here = ctx.on_live_message and _is_asked_here(ctx, table)
    # What their own tap has led to is part of the answer, unless it stands where they tapped.
    asked = not (asked_here or table.paused) and any(wait.duty != "turn" for wait in table.waits_on(ctx.user))
    seated = has_a_seat_page(table, ctx.user) and (
        ctx.on_private_page or asked or _draws(ctx, request, change)
    )
    if seated or (change.finished and ctx.on_private_page and table.seats_of(ctx.user)):
        page = seat_page(await Scene.of(ctx.service, table), ctx.user, line * private)
        return Answer(page, announcement, asked)
    # The live message shows a pass by itself, in what it asks next.
    in_sight = isinstance(request, requests.Pass) and (
        asked_here or (ctx.on_live_message and not change.secret)
    )
    page = onward or Page()
    page.text = "\n".join([line * (ctx.on_private_page or (private and not in_sight)), page.text]).strip()
    return Answer(page if page.text else None, announcement, False)


def _announcement(request: Request, change: Change, line: str) -> Page:
    if change.table.language != spoken():
        with speaking(change.table.language):
            line = receipt(request, change).text or _logged(change) or _("Done.")
    return Page(line, public=True)


def _is_asked_here(ctx: Context, table: Table) -> bool:
    """Whether the live message of the place where they tapped asks all that there is to ask them."""
    waits = table.waits_on(ctx.user)
    return bool(waits) and all(w.by_dm if ctx.in_dm else stands_on_the_table(table, w) for w in waits)


def _logged(change: Change) -> str:
    """The asker's own doing, without what the game then did by itself."""
    entries = change.entries
    automatic = next(
        (n for n, entry in enumerate(entries) if entry.move and entry.user is None), len(entries)
    )
    return (
        shortened(" ".join(log.lines(entries[:automatic], change.table.view())), LINE_LIMIT)
        if entries
        else ""
    )


def _draws(ctx: Context, request: Request, change: Change) -> bool:
    """Whether the asker has just drawn cards in private, or has pressed End turn and is about to."""
    table = change.table
    seats = [] if table.options.open_hands or change.began else change.seats
    if isinstance(request, requests.EndTurn) and not ctx.typed and table.position.active in seats:
        return True
    drawn = (fact for entry in change.entries for fact in entry.facts if isinstance(fact, facts.Drew))
    return any(fact.seat in seats and fact.cards for fact in drawn)


async def refused(ctx: Context, request: object, refusal: Refusal) -> Page:
    if isinstance(refusal, Stale) and ctx.game:
        table = await ctx.service.load(ctx.game)
        asked = any(wait.duty != "turn" for wait in table.waits_on(ctx.user))
        if table.begun and table.seats_of(ctx.user) and (ctx.on_private_page or asked):
            return seat_page(await Scene.of(ctx.service, table), ctx.user, str(refusal))
    page = refusal_page(refusal, request, ctx)
    page.table = ctx.loaded
    return with_a_way_back(ctx, page) if page.rows else page


def with_a_way_back(ctx: Context, page: Page) -> Page:
    """For a page that takes the place of somebody's seat page."""
    table = ctx.loaded
    if page.seat_of or not (ctx.on_private_page and table and has_a_seat_page(table, ctx.user)):
        return page
    rows = [row for row in page.rows if not isinstance(row, Menu)]
    if page.rows and (
        not page.table or any(isinstance(each, Button) and each.press == HAND for row in rows for each in row)
    ):
        return page
    if rows and len(rows[-1]) < MOST_IN_A_ROW:
        longer: Row = [*rows[-1], my_hand()]
        return replace(page, rows=[longer if row is rows[-1] else row for row in page.rows])
    return replace(page, rows=[*page.rows, *in_rows([my_hand()])][:MOST_ROWS], table=table)


@refusal_page.register
def _unconfirmed(warnings: Unconfirmed, request: object, _ctx: Context) -> Page:
    return Page(str(warnings), in_rows(_once_more(request)))


def _once_more(request: object) -> list[Button]:
    """The button that asks the same again, now that End turn's warnings have been seen."""
    match request:
        case requests.EndTurn():
            return [Button(_("End turn anyway"), end.press(request.until, confirmed=True), DANGER)]
        case requests.EndAfter():
            return [Button(_("End turn anyway"), end_after.press(confirmed=True), DANGER, request.number)]
        case requests.Play():
            return [
                Button(_("End turn anyway"), send.press(request.then_end, True, request.moves), DANGER),
                Button(_("Only the steps"), send.press(None, False, request.moves)),
            ]
        case requests.Adopt():
            return [
                Button(
                    _("End turn anyway"),
                    adopt.press(True, True, request.cards),
                    DANGER,
                    request.number,
                ),
                Button(_("Only the steps"), adopt.press(spent=request.cards), number=request.number),
            ]
    return []
