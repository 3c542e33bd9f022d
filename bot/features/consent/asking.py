"""A request for a teammate's yes, and its answers."""

from itertools import groupby

from bot.features.consent.standing import ask_first_button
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
from engine.language import _, capital, city_name, listed, pgettext, role_name
from engine.moves import Airlift, CharterFlight, DirectFlight, Give, Move, Take, Travel
from engine.view import View, visible
from render.reasons import explained
from render.recap import folded, recap
from render.steps import steps
from render.words import marked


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
        moves = [move for _seat, move in run]
        role = None if consent.awaited == [seat] else role_name(seen.roles[seat])
        if travels:
            clauses.append(_journey(role, [city_name(move.to) for move in moves if isinstance(move, Travel)]))
        else:
            clauses += steps(seen, moves) if role else (_to_you(seen, move) for move in moves)
    return listed(clauses)


def _journey(role: str | None, stops: list[str]) -> str:
    """Without a role, it is of the one who is asked."""
    *way, city = stops
    if role:
        step = pgettext("step", "move {role:the} to {city}", role=role, city=city)
    else:
        step = pgettext("step", "move you to {city}", city=city)
    return pgettext("step", "{step} via {cities}", step=step, cities=listed(way)) if way else step


def _to_you(seen: View, move: Move) -> str:
    match move:
        case Give(card):
            return pgettext("step", "give {card} to you", card=marked(card))
        case Take(card):
            return pgettext("step", "take {card} from you", card=marked(card))
        case Airlift(to=city):
            return pgettext("step", "Airlift you to {city}", city=city_name(city))
    return steps(seen, [move])[0]


def _undoing(table: Table) -> str:
    seen, latest = table.view(), table.this_turn.checkpoints[-1]
    if told := recap(visible(latest.facts, seen), seen.roles):
        return pgettext("step", "take back the move “{move}”", move=told[0].rstrip("."))
    return pgettext("step", "take back your latest move")


def request_text(table: Table, consent: Consent) -> str:
    awaited = capital(listed(addressed(table, seat) for seat in consent.awaited))
    wish = _wish(table, consent) if consent.moves else _undoing(table)
    places = {"players": awaited, "who": who(table, consent.asker), "steps": wish}
    if consent.why:
        # Translators: {purpose} is a computer's reason, such as "to cure blue".
        return _(
            "🤝 {players}, may {who} {steps}, {purpose}?",
            purpose=explained(table.position, consent.why),
            **places,
        )
    if consent.then_end:
        return _("🤝 {players}, may {who} {steps}, then end their turn?", **places)
    return _("🤝 {players}, may {who} {steps}?", **places)


def whole_plan(table: Table) -> list[str]:
    """With open hands, the plan behind a request, if there is more to it than what is asked."""
    seen, moves = table.view(), table.consent.moves if table.consent else []
    flights = any(isinstance(move, DirectFlight | CharterFlight) for move in moves)
    if not seen.open_hands or not (flights or any(concerned(seen, move) is None for move in moves)):
        return []
    return ["-# " + _("The whole plan: {steps}.", steps=", ".join(folded(steps(seen, moves))))]


def answer_buttons(table: Table) -> list[Button]:
    assert table.consent
    number, standing = table.consent.number, answer_request.press(yes=True, standing=True)
    return [
        Button(_("Yes"), answer_request.press(yes=True), SUCCESS, number),
        *[Button(_("Yes for this game"), standing, SUCCESS, number)] * bool(table.consent.moves),
        Button(_("No"), answer_request.press(yes=False), DANGER, number),
    ]


def asker_buttons(table: Table) -> list[Button]:
    consent, position = table.consent, table.position
    assert consent
    on_turn = consent.asker == position.active and position.phase == "actions" and not table.this_turn.ended
    may_end = bool(consent.moves) and on_turn and not consent.then_end
    return [
        *[Button(AND_END(), end_after.press(), number=consent.number)] * may_end,
        Button(_("Withdraw"), withdraw.press(), number=consent.number),
    ]


def _awaited(table: Table) -> str:
    assert table.consent
    return listed(role_name(table.position.roles[seat]) for seat in table.consent.awaited)


def asking_first(table: Table) -> str:
    assert table.consent
    role = role_name(table.position.roles[table.consent.asker])
    return _("{role:The} is asking {roles:the} first.", role=role, roles=_awaited(table))


@receipt.register
def _asked(_request: requests.Play | requests.Adopt | requests.Undo, change: Change) -> Receipt:
    asked = change.table.consent
    return Receipt(asking_first(change.table) if asked and asked.user == change.asker.user else "")


@receipt.register
def _ends_after(_request: requests.EndAfter, _change: Change) -> Receipt:
    return Receipt(_("Their yes will end your turn."))


@receipt.register
def _answered(request: requests.Answer, change: Change) -> Receipt:
    table, onward = change.table, None
    others = (w for w in table.waits if w.duty == "turn" and table.person(w) not in (None, change.asker.user))
    if request.standing and table.status == "playing":
        text = _("For the rest of this game, teammates may move your pawn and share cards with you unasked.")
        onward = Page(text, [[ask_first_button()]], table)
    elif not request.yes and any(others):
        onward = Page(
            _("You said no."), [[Button(_("Suggest a plan instead"), draft.press(), PRIMARY)]], table
        )
    pending = request.yes and table.consent and table.consent.number == request.number
    return Receipt(
        _("You said yes. The request still waits for {roles:the}.", roles=_awaited(table)) if pending else "",
        onward=onward,
    )
