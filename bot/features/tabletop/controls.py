"""A seat's controls beside a map, which has the cities in reach, and with no limit on rows."""

from functools import partial

from bot.features.concede.voting import concede
from bot.features.hand.in_advance import ahead
from bot.features.hints.hints import give_hint
from bot.features.looks.board import zoom_in
from bot.features.seats.leaving import answer_offer, take_offer_back
from bot.features.seats.replacing import fill_in
from bot.features.seats.stopping import resume
from bot.features.table.controls import local_buttons, more
from bot.features.talk.claims import talk
from bot.features.talk.computers import need_button
from bot.features.turn.deeds import deed_label, open_deeds
from bot.features.turn.ending import end, undo
from bot.features.turn.travel import dispatch, go, going
from bot.host.choices import Choices
from bot.host.player import User
from bot.host.table import Table
from bot.ui.control_ids import Press
from bot.ui.page import HAND, Button, Link, Menu, Row, in_rows
from bot.ui.questions import do
from engine import moves

_AT_HAND = (undo.press(), give_hint.press(), end.press())


def _likely(can: Choices) -> list[Button]:
    """Treating here more than once, and the likeliest trade or cure that spends no card on the way."""
    found = [each for each in open_deeds(can) if not each.route.cards]
    here = [each for each in found if not each.route.moves and isinstance(each.there[0], moves.Treat)]
    toward = [each for each in found if isinstance(each.there[0], moves.Give | moves.Take | moves.Cure)]
    return [do(deed_label(can.seen, each), *each.moves) for each in (*here, *toward[:1])]


def for_a_turn(can: Choices, rows: list[Row]) -> list[Row]:
    """What can be done on the spot comes first."""
    seen, first = can.seen, [*need_button(can.table), *local_buttons(can), *_likely(can)]
    pawns = [Button(going(seen, pawn), go.press(pawn)) for pawn in can.pawns if pawn != seen.active]
    menus = [row for row in rows if isinstance(row, Menu)]
    gone = {dispatch.press(), *(each.press for each in first)}
    return [[*first, *pawns], *(_without(gone, row) for row in rows if not isinstance(row, Menu)), *menus]


def _unwanted(table: Table, user: User) -> set[Press]:
    """What the channel's message offers to all, and this page has already or this person cannot use."""
    found = {HAND, more.press(zoom_in.press())}
    if not table.offered_to(user):
        found |= {answer_offer.press(yes=True), answer_offer.press(yes=False)}
    if not table.seats_of(user):
        found |= {more.press(talk.press()), more.press(ahead.press()), take_offer_back.press()}
        found |= {resume.press(), fill_in.press(), concede.press()}
    return found


def _without(gone: set[Press], row: Row) -> Row:
    if isinstance(row, Menu):
        return row._replace(options=[each for each in row.options if each.press not in gone])
    return [each for each in row if isinstance(each, Link) or each.press not in gone]


def parted(table: Table, user: User, rows: list[Row]) -> tuple[list[Row], list[Row]]:
    """The controls that run on like a text, and those that are always at hand."""
    running: list[Row] = []
    fixed: list[Row] = []
    found: set[Button] = set()
    for row in map(partial(_without, _unwanted(table, user)), rows):
        if not isinstance(row, Menu):
            found.update(each for each in row if isinstance(each, Button) and each.press in _AT_HAND)
            running.append([each for each in row if each not in found])
        elif row.options and row.options[0].press.tag == more.tag:
            fixed.append(row)
        else:
            running.append(row)
    return running, [*fixed, *in_rows(sorted(found, key=lambda each: _AT_HAND.index(each.press)))]
