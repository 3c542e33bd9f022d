"""A seat's controls beside a map, which has the cities in reach, and with no limit on rows."""

from bot.features.hints.hints import give_hint
from bot.features.looks.board import zoom_in
from bot.features.table.controls import local_buttons, more
from bot.features.talk.computers import need_button
from bot.features.turn.deeds import deed_label, open_deeds
from bot.features.turn.ending import end, undo
from bot.features.turn.travel import dispatch, free_travel, go, going, last_steps
from bot.host.choices import Choices
from bot.ui.page import Button, Link, Menu, Row
from bot.ui.questions import do, make
from engine import moves

_AT_HAND = (undo.press(), give_hint.press(), end.press())
_ZOOM = more.press(zoom_in.press())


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
    gone = {dispatch.press(), *(each.press for each in (*first, *last_steps(can, seen.active, make.press)))}
    kept: list[Row] = [
        row if isinstance(row, Menu) else [b for b in row if isinstance(b, Link) or b.press not in gone]
        for row in rows
    ]
    nearby = free_travel(can, seen.active)
    kept = sorted((row for row in kept if row != nearby), key=lambda row: isinstance(row, Menu))
    return [[*first, *pawns], *kept]


def parted(rows: list[Row]) -> tuple[list[Row], list[Row]]:
    """The controls that run on like a text, and those that are always at hand."""
    running: list[Row] = []
    fixed: list[Row] = []
    found: set[Button] = set()
    for row in rows:
        if not isinstance(row, Menu):
            found.update(each for each in row if isinstance(each, Button) and each.press in _AT_HAND)
            running.append([each for each in row if each not in found])
        elif row.options and row.options[0].press.tag == more.tag:
            fixed.append(row._replace(options=[each for each in row.options if each.press != _ZOOM]))
        else:
            running.append(row)
    return running, [*fixed, [*sorted(found, key=lambda each: _AT_HAND.index(each.press))]]
