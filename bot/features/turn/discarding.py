"""Getting down to the hand limit."""

from bot.features.events.playing import event_buttons
from bot.host.choices import Choices
from bot.host.requests import Play
from bot.host.table import Table
from bot.ui.context import Context, Outcome
from bot.ui.controls import control
from bot.ui.page import PLAIN, Menu, Option, Page, Row, in_rows
from bot.ui.questions import do, label_of, make
from bot.ui.words import addressed, who
from engine import moves
from engine.language import _, ngettext, role_name
from engine.pieces import HAND_LIMIT, Card, Seat
from engine.refusal import Refusal
from render import cards
from render.words import marked


@control("discard")
async def discard(ctx: Context, *, card: Card | None = None) -> Outcome:
    can = await ctx.choices()
    table, seen, seats = can.table, can.seen, can.own
    seat = max(seats, key=seen.hand_sizes.__getitem__)
    if not can.discards(seat):
        raise Refusal(_("You discard only when you hold more than {limit} cards.", limit=HAND_LIMIT))
    if card is not None:
        return Play((moves.Discard(seat, card),))
    lines = [
        _("Get down to {limit} cards. An Event may be played instead.", limit=HAND_LIMIT),
        *cards.hand(seen, seat),
    ]
    return Page("\n".join(lines), discard_rows(can, seat), table)


def discard_rows(can: Choices, seat: Seat) -> list[Row]:
    over = can.seen.hand_sizes[seat] - HAND_LIMIT
    found, events = can.discards(seat), event_buttons(can.event_cards([seat]))
    if over == 1:
        return in_rows([*(do(label_of(can.seen, each), each, style=PLAIN) for each in found), *events])
    options = [Option(marked(each.card), make.press((each,))) for each in found]
    return [
        Menu(ngettext("Discard {n} card…", "Discard {n} cards…", over), options, most=over),
        *in_rows(events),
    ]


def discard_text(table: Table, seat: Seat) -> str:
    over = table.view().hand_sizes[seat] - HAND_LIMIT
    if table.players[seat].acting:
        text = ngettext(
            "🗑️ {player}, you are {n} card over the hand limit, and must discard.",
            "🗑️ {player}, you are {n} cards over the hand limit, and must discard.",
            over,
            player=addressed(table, seat),
        )
    else:
        text = ngettext(
            "🗑️ {who:The} is {n} card over the hand limit, and must discard.",
            "🗑️ {who:The} is {n} cards over the hand limit, and must discard.",
            over,
            who=who(table, seat),
        )
    if table.this_turn.rest:
        text += " " + _(
            "Then {role:the}'s plan goes on.", role=role_name(table.position.roles[table.position.active])
        )
    return text
