"""What a person is told once their request is committed or refused."""

from typing import NamedTuple

from bot.features.consent.asking import end_after
from bot.features.drafts.preview import send
from bot.features.drafts.suggestions import adopt
from bot.features.guide.pages import with_guide
from bot.features.prompts.questions import own_prompt, stands_on_the_table
from bot.features.table.controls import own_turn
from bot.features.turn.ending import end
from bot.host import requests
from bot.host.change import Change, Stale
from bot.host.play import Unconfirmed
from bot.host.requests import Request
from bot.host.table import Table
from bot.ui import log
from bot.ui.context import Context
from bot.ui.page import DANGER, Button, Page, in_rows
from bot.ui.receipts import receipt, refusal_page
from bot.ui.scene import Scene
from engine import facts
from engine.refusal import Refusal
from render.words import listed, marked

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
    line = line or _logged(change) or "Done."
    asked_here = ctx.on_live_message and _is_asked_here(ctx, table)
    # The live message shows a plain pass by itself, in what it asks next.
    in_sight = request == requests.Pass() and (asked_here or (ctx.on_live_message and not change.secret))
    lines = [line] if ctx.on_private_page or (private and not in_sight) else []
    # What their own tap has led to is part of the answer, unless it stands where they tapped.
    question = None
    if not asked_here and any(wait.duty != "turn" for wait in table.waits_on(ctx.user)):
        question = own_prompt(await Scene.of(ctx.service, table), ctx.user)
    turn = own_turn(table, ctx.user) if ctx.on_private_page and not ctx.in_dm else None
    page = question or onward or turn or Page()
    page.text = "\n".join([*lines, *_drawn(change), page.text]).strip()
    if table.guided and page.rows:
        page = with_guide(await Scene.of(ctx.service, table), page)
    announcement = Page(line, public=True) if ctx.typed and not private else None
    return Answer(page if page.text else None, announcement, question is not None)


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
    return " ".join(log.lines(entries[:automatic], change.table.view()))[:LINE_LIMIT] if entries else ""


def _drawn(change: Change) -> list[str]:
    """The cards that the asker has just drawn in private."""
    seats = [] if change.table.options.open_hands or change.began else change.seats
    return [
        f"You drew {listed(map(marked, fact.cards))}."
        for entry in change.entries
        for fact in entry.facts
        if isinstance(fact, facts.Drew) and fact.seat in seats and fact.cards
    ]


async def refused(ctx: Context, request: object, refusal: Refusal) -> Page:
    if isinstance(refusal, Stale) and ctx.game:
        table = await ctx.service.load(ctx.game)
        if prompt := own_prompt(await Scene.of(ctx.service, table), ctx.user):
            prompt.text = f"{refusal}\n{prompt.text}"
            return prompt
    page = refusal_page(refusal, request, ctx)
    page.table = ctx.loaded
    return page


@refusal_page.register
def _unconfirmed(warnings: Unconfirmed, request: object, _: Context) -> Page:
    return Page(str(warnings), in_rows(_once_more(request)))


def _once_more(request: object) -> list[Button]:
    """The button that asks the same again, now that End turn's warnings have been seen."""
    match request:
        case requests.EndTurn():
            return [Button("End turn anyway", end.press(request.until, confirmed=True), DANGER)]
        case requests.EndAfter():
            return [Button("End turn anyway", end_after.press(confirmed=True), DANGER, request.number)]
        case requests.Play():
            return [
                Button("End turn anyway", send.press(True, True, request.moves), DANGER),
                Button("Only the steps", send.press(False, False, request.moves)),
            ]
        case requests.Adopt():
            return [
                Button(
                    "End turn anyway",
                    adopt.press(True, True, request.cards),
                    DANGER,
                    request.number,
                ),
                Button("Only the steps", adopt.press(spent=request.cards), number=request.number),
            ]
    return []
