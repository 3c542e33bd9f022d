"""A request for a teammate's yes, and its answers."""

from bot.features.consent.standing import ASK_FIRST
from bot.features.drafts.drafting import draft
from bot.features.turn.ending import AND_END
from bot.host import requests
from bot.host.change import Change
from bot.host.consent import concerned
from bot.host.table import Table
from bot.host.turn import Consent
from bot.ui.arguments import Flag
from bot.ui.context import Context, Outcome
from bot.ui.controls import control
from bot.ui.page import DANGER, PRIMARY, SUCCESS, Button, Page
from bot.ui.receipts import Receipt, receipt
from bot.ui.words import who
from engine.moves import Travel
from engine.world import CITY_NAMES
from render.recap import folded
from render.steps import steps
from render.words import capital, listed


@control("answer")
async def answer_request(ctx: Context, yes: Flag, standing: Flag = False) -> Outcome:
    return requests.Answer(ctx.number, yes, standing)


@control("endafter")
async def end_after(ctx: Context, confirmed: Flag = False) -> Outcome:
    return requests.EndAfter(ctx.number, confirmed)


@control("withdraw")
async def withdraw(ctx: Context) -> Outcome:
    return requests.Withdraw(ctx.number)


def _wishes(table: Table, consent: Consent) -> list[str]:
    """The whole plan, or with private hands only the others' part in it: a no must leave no card shown."""
    seen = table.view()
    clauses = steps(seen, consent.moves)
    if seen.open_hands:
        return clauses
    return [
        f"move the {seen.roles[seat]} to {CITY_NAMES[move.to]}" if isinstance(move, Travel) else clause
        for move, clause in zip(consent.moves, clauses, strict=True)
        if (seat := concerned(seen, move)) is not None
    ]


def request_text(table: Table, consent: Consent) -> str:
    asker, awaited = table.position.roles[consent.asker], listed(who(table, seat) for seat in consent.awaited)
    wish = ", then ".join(folded(_wishes(table, consent))) or "take back your latest move"
    why = f", {consent.why}" if consent.why else ", and end their turn" * bool(consent.then_end)
    return f"🤝 {capital(awaited)}: may the {asker} {wish}{why}?"


def answer_buttons(table: Table) -> list[Button]:
    assert table.consent
    number, standing = table.consent.number, answer_request.press(yes=True, standing=True)
    return [
        Button("Yes", answer_request.press(yes=True), SUCCESS, number),
        *[Button("Yes for this game", standing, SUCCESS, number)] * bool(table.consent.moves),
        Button("No", answer_request.press(yes=False), DANGER, number),
    ]


def asker_buttons(table: Table) -> list[Button]:
    consent, position = table.consent, table.position
    assert consent
    on_turn = consent.asker == position.active and position.phase == "actions" and not table.this_turn.ended
    may_end = bool(consent.moves) and on_turn and not consent.then_end
    return [
        *[Button(AND_END, end_after.press(), number=consent.number)] * may_end,
        Button("Withdraw", withdraw.press(), number=consent.number),
    ]


def _awaited(table: Table) -> str:
    assert table.consent
    return listed(f"the {table.position.roles[seat]}" for seat in table.consent.awaited)


def asking_first(table: Table) -> str:
    assert table.consent
    return f"The {table.position.roles[table.consent.asker]} is asking {_awaited(table)} first."


@receipt.register
def _asked(_: requests.Play | requests.Adopt | requests.Undo, change: Change) -> Receipt:
    asked = change.table.consent
    return Receipt(asking_first(change.table) if asked and asked.user == change.asker.user else "")


@receipt.register
def _ends_after(_: requests.EndAfter, __: Change) -> Receipt:
    return Receipt("Their yes will end your turn.")


@receipt.register
def _answered(request: requests.Answer, change: Change) -> Receipt:
    table, onward = change.table, None
    others = (w for w in table.waits if w.duty == "turn" and table.person(w) not in (None, change.asker.user))
    if request.standing and table.status == "playing":
        text = "For the rest of this game, teammates may move your pawn and share cards with you unasked."
        onward = Page(text, [[ASK_FIRST]], table)
    elif not request.yes and any(others):
        onward = Page("You said no.", [[Button("Suggest a plan instead", draft.press(), PRIMARY)]], table)
    pending = request.yes and table.consent and table.consent.number == request.number
    return Receipt(
        f"You said yes. The request still waits for {_awaited(table)}." if pending else "", onward=onward
    )
