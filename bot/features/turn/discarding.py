"""Getting down to the hand limit."""

from bot.features.events.playing import event_buttons
from bot.host.choices import Choices
from bot.host.requests import Play
from bot.host.table import Table
from bot.ui.context import Context, Outcome
from bot.ui.controls import control
from bot.ui.page import PLAIN, Menu, Option, Page, Row, in_rows
from bot.ui.questions import do, make
from bot.ui.words import addressed
from engine import moves
from engine.pieces import HAND_LIMIT, Card, Seat
from engine.refusal import Refusal
from render import cards
from render.words import capital, counted, marked


@control("discard")
async def discard(ctx: Context, *, card: Card | None = None) -> Outcome:
    can = await ctx.choices()
    table, seen, seats = can.table, can.seen, can.own
    seat = max(seats, key=seen.hand_sizes.__getitem__)
    if not can.discards(seat):
        raise Refusal(f"You discard only when you hold more than {HAND_LIMIT} cards.")
    if card is not None:
        return Play((moves.Discard(seat, card),))
    lines = [f"Get down to {HAND_LIMIT} cards. An Event may be played instead.", *cards.hand(seen, seat)]
    return Page("\n".join(lines), discard_rows(can, seat), table)


def discard_rows(can: Choices, seat: Seat) -> list[Row]:
    over = can.seen.hand_sizes[seat] - HAND_LIMIT
    found, events = can.discards(seat), event_buttons(can.event_cards([seat]))
    if over == 1:
        return in_rows([*(do(f"Discard {marked(each.card)}", each, style=PLAIN) for each in found), *events])
    options = [Option(marked(each.card), make.press((each,))) for each in found]
    return [Menu(f"Discard {over} cards…", options, most=over), *in_rows(events)]


def discard_text(table: Table, seat: Seat) -> str:
    over = counted(table.view().hand_sizes[seat] - HAND_LIMIT, "card")
    then = f" Then the {table.position.roles[table.position.active]}'s plan goes on." * bool(
        table.this_turn.rest
    )
    verb = ", you are" if table.players[seat].acting else " is"
    return f"🗑️ {capital(addressed(table, seat))}{verb} {over} over the hand limit, and must discard.{then}"
