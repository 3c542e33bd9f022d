"""The table's controls. They come from an onlooker's choices, so they give no card away."""

from typing import Annotated

from bot.features.directory.tables import join_here
from bot.features.drafts.drafting import draft
from bot.features.drafts.suggestions import adopt
from bot.features.events.playing import event
from bot.features.hand.in_advance import ahead
from bot.features.help.help import rules_card
from bot.features.hints.hints import give_hint
from bot.features.looks.board import board_in_words, show_odds, show_piles, zoom_in
from bot.features.looks.log import read_log
from bot.features.preferences.preferences import show_preferences
from bot.features.prompts.questions import public_rows
from bot.features.seats.leaving import offer_buttons
from bot.features.seats.stopping import resume
from bot.features.talk.advice import STATE_GOAL, invite_advice
from bot.features.talk.claims import TABLE_TALK, talk
from bot.features.talk.computers import need_button, need_line
from bot.features.turn.actions import build, cure, retrieve
from bot.features.turn.ending import AND_END, end, end_and_pass, end_early_button, undo_button, yield_start
from bot.features.turn.sharing import share
from bot.features.turn.travel import dispatch, free_travel, go
from bot.host.choices import Choices, choices
from bot.host.player import User
from bot.host.table import Table
from bot.ui.arguments import OneOf
from bot.ui.context import Context, Outcome
from bot.ui.control_ids import Press
from bot.ui.controls import control, run_press
from bot.ui.page import (
    MOST_ROWS,
    MY_HAND,
    PLAIN,
    PRIMARY,
    SUCCESS,
    Button,
    Menu,
    Option,
    Page,
    Row,
    in_lines,
    in_rows,
)
from bot.ui.questions import do
from bot.ui.scene import Scene
from engine import moves
from render.words import counted, disease, marked


def _action_buttons(can: Choices) -> list[Button]:
    buttons = [do(f"Treat {disease(move.color)}", move) for move in can.actions(moves.Treat)]
    buttons.append(Button("Fly or go far…", go.press(can.seen.active)))
    if can.pawns[1:]:
        buttons.append(Button("Move a teammate…", dispatch.press()))
    if can.actions(moves.Build) or moves.Build in can.perhaps:
        buttons.append(Button("Build", build.press()))
    if can.shares or moves.Give in can.perhaps:
        buttons.append(Button("Share…", share.press()))
    buttons += [Button(f"Cure {disease(color)}", cure.press(color), SUCCESS) for color in can.cures]
    if not can.cures and moves.Cure in can.perhaps:
        buttons.append(Button("Cure", cure.press()))
    if can.actions(moves.Retrieve):
        buttons.append(Button("Retrieve…", retrieve.press()))
    return buttons


def turn_controls(can: Choices) -> tuple[list[Row], list[Button]]:
    """Whole rows, and buttons that may share one."""
    table, seen = can.table, can.seen
    rows: list[Row] = []
    buttons = []
    if can.goal_first:
        buttons.append(STATE_GOAL)
    elif seen.actions_left:
        rows.append(free_travel(can))
        buttons += [
            *need_button(table),
            *_action_buttons(can),
            *[Button("Draft…", draft.press())] * (not table.guided),
        ]
    for suggestion in table.shown_suggestions:
        label = f"Adopt the {seen.roles[suggestion.seat]}'s plan"
        buttons.append(Button(label, adopt.press(), style=PRIMARY, number=suggestion.number))
    if len(suggestions := table.shown_suggestions) == 1:  # With more, there is no room.
        buttons.append(Button(AND_END, adopt.press(then_end=True), number=suggestions[0].number))
    if table.options.advice == "by-invitation" and not table.this_turn.advice_invited:
        buttons.append(Button("Ask for advice", invite_advice.press()))
    if (rival := can.rival_starter) is not None:
        buttons.append(Button(f"Let the {seen.roles[rival]} start", yield_start.press()))
    return rows, [*buttons, Button("End turn", end.press(), PLAIN if seen.actions_left else SUCCESS)]


_ENTRIES = OneOf.in_order(
    *(show_odds.press(), give_hint.press(), zoom_in.press(), read_log.press(), show_piles.press()),
    *(board_in_words.press(), rules_card.press(), ahead.press(), end_and_pass.press()),
    *(show_preferences.press(), talk.press()),
)


@control("more")
async def more(ctx: Context, entry: Annotated[Press, _ENTRIES]) -> Outcome:
    """A menu has one control, so this one carries the others."""
    return await run_press(ctx, entry)


_MORE = (
    (talk.press(), TABLE_TALK, "Claim a color or a city, or ask for a meeting"),
    (show_odds.press(), "Odds", "What the next draw and Infect step may bring"),
    (zoom_in.press(), "Zoom", "A closer look at part of the board"),
    (read_log.press(), "Log", "The game, turn by turn"),
    (show_piles.press(), "Piles", "Both decks and discard piles"),
    (board_in_words.press(), "Board as text", "The position in words"),
    (rules_card.press(), "Rules", "The reference card"),
    (ahead.press(), "Answer in advance", "Standing passes, orders and offers"),
    (end_and_pass.press(), "End turn and pass", "Skip your Event windows too"),
    (show_preferences.press(), "Preferences", "Prompts, consent and DMs"),
)


def _more(table: Table, acting: bool) -> Menu:
    left_out = [*[end_and_pass.press()] * (not acting), *[talk.press()] * table.guided]
    entries = (entry for entry in _MORE if entry[0] not in left_out)
    return Menu("More…", [Option(label, more.press(press), meaning) for press, label, meaning in entries])


def table_rows(scene: Scene, can: Choices) -> list[Row]:
    table, seen = scene.table, can.seen
    if table.paused or table.status == "shelved":
        return [[Button("Resume", resume.press(), style=PRIMARY), MY_HAND, *offer_buttons(table)]]
    acting = any(wait.duty == "turn" and table.players[wait.seat].acting for wait in table.waits)
    rows, buttons = public_rows(scene)
    if acting:
        rows, own = turn_controls(can)
        buttons += own
    buttons += [*end_early_button(table), *undo_button(can)]
    people = [seat for seat in seen.seats if table.players[seat].acting]
    if not table.window_open and can.event_cards(people):
        buttons.append(Button("Event…", event.press()))
    buttons += offer_buttons(table)
    if table.vacant_seats:
        buttons.append(Button("Join", join_here.press(), style=PRIMARY))
    hint = [Button("Hint", give_hint.press())] * (table.hints_allowed and not table.this_window.plan)
    return [*rows, *in_lines([*buttons, MY_HAND, *hint], MOST_ROWS - len(rows) - 1), _more(table, acting)][
        :MOST_ROWS
    ]


def own_turn(table: Table, user: User) -> Page | None:
    """For a private page: the controls of a turn that goes on."""
    if table.status != "playing" or table.paused or table.position.active not in table.played_by(user):
        return None
    if not any(wait.duty == "turn" for wait in table.waits_on(user)):
        return Page(rows=in_rows(early), table=table) if (early := end_early_button(table)) else None
    position, can = table.position, choices(table, None)
    rows, buttons = turn_controls(can)
    text = f"{counted(position.actions_left, 'action')} left, in {marked(position.pawns[position.active])}."
    text = "\n".join([text, *need_line(table)])
    return Page(text, [*rows, *in_rows([*buttons, *undo_button(can)])], table)
