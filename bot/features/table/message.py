"""The table message: the board, the recap, who must do what, and the controls."""

from collections.abc import Sequence

from bot.features.drafts.suggestions import suggestion_text
from bot.features.ending.closing import closing_page
from bot.features.events.playing import prospects
from bot.features.lobby.lobby import lobby_page
from bot.features.prompts.waiting import waiting_for
from bot.features.table.controls import table_rows
from bot.features.talk.claims import claim_lines
from bot.features.talk.computers import need_line
from bot.host.choices import choices
from bot.host.log import Entry
from bot.host.table import Table
from bot.ui import log
from bot.ui.page import Embed, Page, Section
from bot.ui.scene import Scene
from bot.ui.words import hand_line, mention, roster
from engine.view import View
from render import status
from render.risk import at_risk
from render.words import listed, quoted

TEXT_LIMIT = 1800
"""Of Discord's 2000; the rest is for pings and a reminder's first line."""


def _card(table: Table, seen: View, lines: list[str]) -> Embed:
    card = Embed("\n".join(lines))
    for suggestion in table.shown_suggestions:
        name = f"💡 The {seen.roles[suggestion.seat]} suggests"
        card.sections.append(Section(name, suggestion_text(seen, suggestion)))
    return card


def _table_talk(scene: Scene) -> list[str]:
    table, lines = scene.table, []
    if (latest := scene.recent[-1:]) and latest[0].note and latest[0].note.remark == "declined":
        lines += log.lines(latest, table.view())
    if table.options.advice == "by-invitation" and not table.players[table.position.active].computer:
        goal = f"Goal: {quoted(table.this_turn.goal)}" if table.this_turn.goal else "No goal is stated yet."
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
    can = choices(table, None)
    seen = can.seen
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
        *prospects(seen, can.event_cards(asked)),
        *waiting_for(scene),
        *need_line(table),
        *after,
    ]
    team = [*(hand_line(seen, seat) for seat in seen.seats if seat != seen.active), status.tracks(seen)]
    team += claim_lines(table)
    text, left_out = _fitted(heading, recap, team, now)
    card = _card(table, seen, [*left_out, hand_line(seen, seen.active)])
    return Page(text, table_rows(scene, can), table, card, scene.board())
