"""The table's controls. They come from an onlooker's choices, so they give no card away."""

from typing import Annotated

from bot.features.concede.voting import concede_buttons
from bot.features.directory.tables import join_here
from bot.features.drafts.drafting import draft
from bot.features.drafts.suggestions import adopt
from bot.features.hand.in_advance import ahead
from bot.features.help.help import rules_card
from bot.features.hints.hints import give_hint
from bot.features.looks.board import board_in_words, show_odds, show_piles, zoom_in
from bot.features.looks.log import read_log
from bot.features.preferences.preferences import show_preferences
from bot.features.prompts.questions import public_rows
from bot.features.seats.leaving import offer_buttons
from bot.features.seats.replacing import replace_button
from bot.features.seats.stopping import resume
from bot.features.talk.advice import goal_button, invite_advice
from bot.features.talk.claims import TABLE_TALK, talk
from bot.features.talk.computers import need_button
from bot.features.turn.actions import build, cure, retrieve_buttons
from bot.features.turn.deeds import deed_buttons, deed_menu, open_deeds
from bot.features.turn.ending import (
    AND_END,
    end,
    end_and_pass,
    end_early_button,
    undo_button,
    would_be_asked,
    yield_start,
)
from bot.features.turn.sharing import share_buttons
from bot.features.turn.travel import dispatch, free_travel, go, last_steps
from bot.host.choices import Choices
from bot.host.table import Table
from bot.ui.arguments import OneOf
from bot.ui.context import Context, Outcome
from bot.ui.control_ids import Press
from bot.ui.controls import control, run_press
from bot.ui.page import (
    MOST_IN_A_ROW,
    MOST_ROWS,
    PLAIN,
    PRIMARY,
    SUCCESS,
    Button,
    Menu,
    Option,
    Row,
    in_lines,
    in_rows,
    my_hand,
)
from bot.ui.questions import do, make
from bot.ui.scene import Scene
from engine import moves
from engine.language import _, card_name, kept_by_language, lazy, role_name
from engine.pieces import OPERATIONS_EXPERT
from render.words import disease


def local_buttons(can: Choices) -> list[Button]:
    """What can be done without moving."""
    seen, city = can.seen, can.seen.pawns[can.seen.active]
    buttons = [do(_("Treat {color}", color=disease(move.color)), move) for move in can.actions(moves.Treat)]
    buttons += [
        Button(_("Cure {color}", color=disease(color)), cure.press(color), SUCCESS) for color in can.cures
    ]
    if can.actions(moves.Build):
        free = seen.roles[seen.active] is OPERATIONS_EXPERT
        label = _("Build") if free else _("Build with {card}", card=card_name(city))
        buttons.append(Button(label, build.press()))
    buttons += share_buttons(can)
    buttons += retrieve_buttons(can)
    return buttons


def _far_buttons(can: Choices) -> list[Button]:
    buttons = [Button(_("Fly or go far…"), go.press(can.seen.active))]
    if can.pawns[1:]:
        buttons.append(Button(_("Move a teammate…"), dispatch.press()))
    return buttons


def turn_rows(
    scene: Scene, can: Choices, others: list[Button], spare: list[Button], *, on_a_map: bool = False
) -> list[Row]:
    """A turn's controls, with these other buttons. If room is short, `spare` ones go, then the deeds.

    A map has the cities that need no card.
    """
    table, seen = can.table, can.seen
    menus: list[Row] = []
    deeds: list[Row] = []
    buttons, likely, last = [goal_button()] * can.goal_first, list[Button](), list[Button]()
    if seen.actions_left and not can.goal_first:
        menus = [] if on_a_map else [free_travel(can, seen.active)]
        buttons = [*need_button(table), *local_buttons(can), *_far_buttons(can)]
        if not table.guided:  # A lesson goes step by step.
            found = open_deeds(can)
            deeds, likely = deed_menu(seen, found, make.press), deed_buttons(seen, found)
            last = [] if on_a_map else last_steps(can, seen.active, make.press)
    for suggestion in table.shown_suggestions:
        label = _("Adopt {role:the}'s plan", role=role_name(seen.roles[suggestion.seat]))
        buttons.append(Button(label, adopt.press(), PRIMARY, suggestion.number))
        buttons.append(Button(AND_END(), adopt.press(then_end=True), number=suggestion.number))
    if table.options.advice == "by-invitation" and not table.this_turn.advice_invited:
        buttons.append(Button(_("Ask for advice"), invite_advice.press()))
    if (rival := can.rival_starter) is not None:
        buttons.append(
            Button(_("Let {role:the} start", role=role_name(seen.roles[rival])), yield_start.press())
        )
    buttons.append(Button(_("End turn"), end.press(), PLAIN if seen.actions_left else SUCCESS))
    buttons += [Button(_("…and pass until it matters"), end.press("matters"))] * would_be_asked(scene, can)
    buttons += others
    if len(buttons) > _room(menus):
        and_end = adopt.press(then_end=True)
        buttons = [button for button in buttons if button.press != and_end]
    if last and len(buttons) + len(last) <= _room(deeds):
        menus, buttons = [], [*last, *buttons]
    if len(buttons) <= _room([*deeds, *menus]):
        menus = [*deeds, *menus]
    buttons[:0] = likely[: max(_room(menus) - len(buttons), 0)]
    return with_more(table, menus, buttons, spare, acting=True)


def _room(rows: list[Row]) -> int:
    """For buttons, beside these rows and More…."""
    return (MOST_ROWS - len(rows) - 1) * MOST_IN_A_ROW


def with_more(
    table: Table, rows: list[Row], buttons: list[Button], spare: list[Button], *, acting: bool = False
) -> list[Row]:
    buttons = [*buttons, *spare[: max(_room(rows) - len(buttons), 0)]]
    return [*rows, *in_lines(buttons, MOST_ROWS - len(rows) - 1), _more(acting, table.guided)][:MOST_ROWS]


def hint_button(table: Table) -> list[Button]:
    return [Button(_("Hint"), give_hint.press())] * (table.hints_allowed and not table.this_window.plan)


_ENTRIES = OneOf.in_order(
    *(show_odds.press(), give_hint.press(), zoom_in.press(), read_log.press(), show_piles.press()),
    *(board_in_words.press(), rules_card.press(), ahead.press(), end_and_pass.press()),
    *(show_preferences.press(), talk.press(), draft.press(), Press("signin")),
)


@control("more")
async def more(ctx: Context, entry: Annotated[Press, _ENTRIES]) -> Outcome:
    """A menu has one control, so this one carries the others."""
    return await run_press(ctx, entry)


_MORE = (
    (draft.press(), lazy("Draft this turn"), lazy("Try it out in private, then play or suggest it")),
    (talk.press(), TABLE_TALK, lazy("Claim a color or a city, or ask for a meeting")),
    (show_odds.press(), lazy("Odds"), lazy("What the next draw and Infect step may bring")),
    (zoom_in.press(), lazy("Zoom"), lazy("A closer look at part of the board")),
    (read_log.press(), lazy("Log"), lazy("The game, turn by turn")),
    (show_piles.press(), lazy("Piles"), lazy("Both decks and discard piles")),
    (board_in_words.press(), lazy("Board as text"), lazy("The position in words")),
    (rules_card.press(), lazy("Rules"), lazy("The reference card")),
    (ahead.press(), lazy("Answer in advance"), lazy("Standing passes, orders and offers")),
    (end_and_pass.press(), lazy("End turn and pass"), lazy("Skip your Event windows too")),
    (show_preferences.press(), lazy("Preferences"), lazy("Prompts, consent and DMs")),
)


@kept_by_language(32)
def _more(acting: bool, guided: bool) -> Menu:
    left_out = [end_and_pass.press(), draft.press()] * (not acting) + [talk.press(), draft.press()] * guided
    entries = (entry for entry in _MORE if entry[0] not in left_out)
    options = tuple(Option(label(), more.press(press), meaning()) for press, label, meaning in entries)
    return Menu(_("More…"), options)


def table_rows(scene: Scene, can: Choices) -> list[Row]:
    table = scene.table
    if table.paused or table.status == "shelved":
        resuming = Button(_("Resume"), resume.press(), style=PRIMARY)
        return in_rows(
            [resuming, my_hand(), *offer_buttons(table), *replace_button(table), *concede_buttons(table)]
        )
    rows, buttons = public_rows(scene)
    buttons += [*end_early_button(table), *undo_button(can), *concede_buttons(table), *offer_buttons(table)]
    buttons += [Button(_("Join"), join_here.press(), PRIMARY)] * bool(table.vacant_seats)
    buttons += replace_button(table)
    buttons += [my_hand() if can.seen.open_hands else my_hand(PRIMARY), *hint_button(table)]
    if any(wait.duty == "turn" and table.players[wait.seat].acting for wait in table.waits):
        return turn_rows(scene, can, buttons, [])
    return with_more(table, rows, buttons, [])
