"""A request for a teammate's yes, and its answers."""

from itertools import groupby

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
from bot.ui.words import addressed, who
from engine.moves import CharterFlight, DirectFlight, Travel
from engine.view import visible
from engine.world import CITY_NAMES
from render.recap import folded, recap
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


def _wish(table: Table, consent: Consent) -> str:
    """Only the others' part in a plan. That is what they agree to, and a no must leave no card shown."""
    seen, clauses = table.view(), list[str]()
    parts = [(seat, move) for move in consent.moves if (seat := concerned(seen, move)) is not None]
    for (seat, travels), run in groupby(parts, lambda part: (part[0], isinstance(part[1], Travel))):
        moves, other = [move for _, move in run], f"the {seen.roles[seat]}"
        if travels:
            *stops, last = (CITY_NAMES[move.to] for move in moves if isinstance(move, Travel))
            told = [f"move {other} to {last}" + (f" via {listed(stops)}" if stops else "")]
        else:
            told = steps(seen, moves)
        clauses += [clause.replace(other, "you") if consent.awaited == [seat] else clause for clause in told]
    return listed(clauses)


def _undoing(table: Table) -> str:
    seen, latest = table.view(), table.this_turn.checkpoints[-1]
    deed, *_ = recap(visible(latest.facts, seen), seen.roles) or [""]
    own = f"The {seen.roles[latest.seat]} "
    which = f"you {deed.removeprefix(own)}" if deed.startswith(own) else deed[:1].lower() + deed[1:]
    return f"take back the move in which {which.rstrip('.')}" if deed else "take back your latest move"


def request_text(table: Table, consent: Consent) -> str:
    awaited = capital(listed(addressed(table, seat) for seat in consent.awaited))
    wish = _wish(table, consent) if consent.moves else _undoing(table)
    why = f", {consent.why}" if consent.why else ", then end their turn" * bool(consent.then_end)
    return f"🤝 {awaited}, may {who(table, consent.asker)} {wish}{why}?"


def whole_plan(table: Table) -> list[str]:
    """With open hands, the plan behind a request, if there is more to it than what is asked."""
    seen, moves = table.view(), table.consent.moves if table.consent else []
    flights = any(isinstance(move, DirectFlight | CharterFlight) for move in moves)
    if not seen.open_hands or not (flights or any(concerned(seen, move) is None for move in moves)):
        return []
    return [f"-# The whole plan: {', '.join(folded(steps(seen, moves)))}."]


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
