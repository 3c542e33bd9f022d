"""The table message: the board, the recap, who must do what, and the controls."""

from collections.abc import Sequence

import discord

from bot.chat.controls import verbs
from bot.chat.page import (
    MOST_ROWS,
    MY_HAND,
    PRIMARY,
    Button,
    Menu,
    Option,
    Page,
    Row,
    embed,
    in_lines,
    in_rows,
    mention,
)
from bot.chat.pages import log
from bot.chat.pages.deals import deal_lines
from bot.chat.pages.ending import closing_page
from bot.chat.pages.help import GUIDES
from bot.chat.pages.lobby import OPT_OUT, QUICK_TERMS, lobby_page
from bot.chat.pages.prompts import events_of, prospects, public_rows
from bot.chat.pages.seats import offer_buttons
from bot.chat.pages.talk import TABLE_TALK, claim_lines, need_line
from bot.chat.pages.turn import end_early_button, turn_controls, undo_button
from bot.chat.pages.waiting import waiting_for
from bot.chat.scene import Scene, roster
from bot.host.log import Entry
from bot.host.table import Table
from bot.host.turn import Suggestion
from engine.advisor.plan import rehearse
from engine.pieces import Seat
from engine.view import View
from engine.world import CITY_NAMES
from render import cards, status
from render.risk import at_risk
from render.rulebook import POWERS
from render.steps import steps
from render.words import capital, listed

TEXT_LIMIT = 1800
"""Of Discord's 2000; the rest is for pings and a reminder's first line."""
_MORE = (
    (verbs.Talk(), TABLE_TALK, "Claim a color or a city, or ask for a meeting"),
    (verbs.Odds(), "Odds", "What the next draw and Infect step may bring"),
    (verbs.Zoom(), "Zoom", "A closer look at part of the board"),
    (verbs.Log(), "Log", "The game, turn by turn"),
    (verbs.Piles(), "Piles", "Both decks and discard piles"),
    (verbs.Text(), "Board as text", "The position in words"),
    (verbs.Rules(), "Rules", "The reference card"),
    (verbs.Ahead(), "Answer in advance", "Standing passes, orders and offers"),
    (verbs.EndAndPass(), "End turn and pass", "Skip your Event windows too"),
    (verbs.Preferences(), "Preferences", "Prompts, consent and DMs"),
)


def _more(table: Table, acting: bool) -> Menu:
    left_out = [*[verbs.EndAndPass()] * (not acting), *[verbs.Talk()] * table.guided]
    entries = (entry for entry in _MORE if entry[0] not in left_out)
    return Menu("More…", [Option(label, verbs.More(verb), meaning) for verb, label, meaning in entries])


def _rows(scene: Scene, seen: View) -> list[Row]:
    table = scene.table
    if table.paused or table.status == "shelved":
        return [[Button("Resume", verbs.Resume(), style=PRIMARY), MY_HAND, *offer_buttons(table)]]
    acting = any(wait.duty == "turn" and table.players[wait.seat].acting for wait in table.waits)
    rows, buttons = public_rows(scene)
    if acting:
        rows, own = turn_controls(table)
        buttons += own
    buttons += [*end_early_button(table), *undo_button(table)]
    people = [seat for seat in seen.seats if table.players[seat].acting]
    if not table.window_open and events_of(seen, people):
        buttons.append(Button("Event…", verbs.Event()))
    buttons += offer_buttons(table)
    if table.vacant_seats:
        buttons.append(Button("Join", verbs.Join(), style=PRIMARY))
    hint = [Button("Hint", verbs.Hint())] * (table.hints_allowed and not table.this_window.plan)
    return [*rows, *in_lines([*buttons, MY_HAND, *hint], MOST_ROWS - len(rows) - 1), _more(table, acting)][
        :MOST_ROWS
    ]


def _suggestion(seen: View, suggestion: Suggestion) -> str:
    guessed = any(step.if_held for step in rehearse(seen, suggestion.moves).steps)
    # A guess at a cure's cards would show which cards its author does not hold.
    text = capital(", ".join(steps(seen, suggestion.moves, name_cures=seen.open_hands)))
    return text[:600] + (" (if held)" if guessed else "")


def _hand(seen: View, seat: Seat) -> str:
    colors = (line.replace(" `", "\N{NO-BREAK SPACE}`") for line in cards.hand(seen, seat))
    return f"**{seen.roles[seat]}**, in {CITY_NAMES[seen.pawns[seat]]}: {' · '.join(colors)}"


def _card(table: Table, seen: View, lines: list[str]) -> discord.Embed:
    card = embed("\n".join(lines))
    for suggestion in table.shown_suggestions:
        name = f"💡 The {seen.roles[suggestion.seat]} suggests"
        card.add_field(name=name, value=_suggestion(seen, suggestion), inline=False)
    return card


def _table_talk(scene: Scene) -> list[str]:
    table, lines = scene.table, []
    if (latest := scene.recent[-1:]) and latest[0].note and latest[0].note.remark == "declined":
        lines += log.lines(latest, table.view())
    if table.options.advice == "by-invitation" and not table.players[table.position.active].computer:
        goal = (
            f"Goal: {log.quoted(table.this_turn.goal)}" if table.this_turn.goal else "No goal is stated yet."
        )
        lines.append(f"🎯 {goal} Advice is {'invited' if table.this_turn.advice_invited else 'not invited'}.")
    return lines


def _title(table: Table, turn: int) -> str:
    roles = table.position.roles
    return f"**Turn {turn} · {roles[(table.opening.active + turn - 1) % len(roles)]}**"


def _awaited(table: Table) -> str:
    """A phone's notification shows only the first line, so it says when the call is not for a turn."""
    waits = [wait for wait in table.open_waits if wait.duty != "turn" and not table.is_secret(wait)]
    people = dict.fromkeys(filter(None, map(table.person, waits)))
    return f" · waiting for {listed(map(mention, people))}" if people else ""


def story(table: Table, entries: Sequence[Entry], first: int, last: int) -> str:
    """The text that a table message is left with, once these turns are over."""
    seen, lines = table.view(), []
    for turn in range(first, last + 1):
        lines += [_title(table, turn), *log.brief((entry for entry in entries if entry.turn == turn), seen)]
    return f"{lines[0]}\n{log.latest(lines[1:], TEXT_LIMIT)}"


def _fitted(heading: list[str], recap: list[str], team: list[str], now: list[str]) -> tuple[str, list[str]]:
    """The message's text, and the lines that go below it instead.

    A phone's last screen has room for what is asked, the active hand, the board and the controls. So the past
    and the teammates go above those. In a text that is too long, first the team gives way, then the past.
    """
    above, below = [f"-# {line}" for line in team], []
    if len("\n".join([*heading, *recap, *above, *now])) > TEXT_LIMIT - 100:
        above, below = [], team
    room = TEXT_LIMIT - len("\n".join([*heading, "", "", *above, *now]))
    past = [log.latest(recap, room), ""] if recap and room >= 100 else []
    return "\n".join([*heading, *past, *above, *now])[:TEXT_LIMIT], below


def table_page(scene: Scene) -> Page:
    table = scene.table
    if not table.begun:
        return lobby_page(scene)
    if table.status in ("finished", "abandoned"):
        return closing_page(scene)
    seen = table.view()
    heading = [_title(table, table.turn) + _awaited(table), f"-# {' · '.join(roster(table))}"]
    talk = _table_talk(scene)
    recap = log.catch_up(table, scene.recent, table.players[seen.active].acting, seen)
    recap = recap[:-1] if recap[-1:] == talk[:1] else recap
    asked = (
        wait.seat for wait in table.waits if wait.duty == "window" and seen.open_hands and table.person(wait)
    )
    # The answer to a suggestion is the news, so a long plan must not push it off a phone's screen.
    before, after = ([], talk) if table.this_window.plan else (talk, [])
    now = [
        *status.warnings(seen),
        at_risk(seen),
        *before,
        *prospects(seen, events_of(seen, asked)),
        *waiting_for(scene),
        *need_line(table),
        *after,
    ]
    team = [*(_hand(seen, seat) for seat in seen.seats if seat != seen.active), status.tracks(seen)]
    team += claim_lines(table)
    text, left_out = _fitted(heading, recap, team, now)
    card = _card(table, seen, [*left_out, _hand(seen, seen.active)])
    return Page(text, _rows(scene, seen), table, card, scene.board())


def welcome_page(table: Table) -> Page:
    start = table.opening
    card = embed(title="Your roles")
    for role in start.roles:
        card.add_field(name=role, value=POWERS[role], inline=False)
    opening = "**The game begins.** Cure all four diseases together to win."
    lines = [opening, *roster(table)]
    if not table.scenario:
        lines.append(status.first_player(start))
    if not start.open_hands:
        but = "" if table.scenario else ", except for the card that decided who starts"
        lines.append(f"Hands are private{but}. Yours comes by DM; if it does not, press **My hand**.")
    if table.computers:
        lines.append(f"Computers plan with what you tell them under **More…**, **{TABLE_TALK}**.")
    standing = table.options.consent == "standing"
    return Page(
        "\n".join(lines + [QUICK_TERMS] * standing + deal_lines(table)),
        in_rows(GUIDES + [OPT_OUT] * standing),
        table,
        card,
    )
