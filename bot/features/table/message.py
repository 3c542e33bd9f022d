"""The table message: who must do what, this turn so far, the board and the controls.

Finished turns stand above it, and the picture has the position, so it tells neither.
"""

from collections.abc import Sequence

from bot.features.consent.asking import whole_plan
from bot.features.ending.closing import closing_page
from bot.features.lobby.lobby import lobby_page
from bot.features.prepared.summary import intention_lines
from bot.features.prompts.waiting import waiting_for
from bot.features.table.controls import table_rows
from bot.features.table.talk import goal_line, suggestion_lines
from bot.features.talk.claims import claim_lines
from bot.features.talk.computers import need_line
from bot.host.choices import choices
from bot.host.log import Entry
from bot.host.table import Table
from bot.ui import log
from bot.ui.page import Embed, Page
from bot.ui.scene import Scene
from bot.ui.words import count_words, hand_line, mention, player_of, roster
from engine.language import _, lazy, listed, role_name

STORY_LIMIT = 1800
"""Of Discord's 2000 letters; the rest is for the title."""
MOST_WORDS = 120
"""Of the 140 that the message may have; the rest is for a reminder."""
NEWS_WORDS = 50
_MORE_ASKED = lazy("`/pandemic status` has all that is asked.")
_MORE_SAID = lazy("**My hand** has more table talk.")


def _title(table: Table, turn: int) -> str:
    seat = (table.opening.active + turn - 1) % len(table.players)
    heading = _("Turn {number}", number=turn)
    return f"**{heading} · {role_name(table.position.roles[seat])}** · {player_of(table, seat)}"


def story(table: Table, entries: Sequence[Entry], first: int, last: int) -> str:
    """The text that a table message is left with, once these turns are over."""
    seen, lines = table.view(), []
    for turn in range(first, last + 1):
        own = [entry for entry in entries if entry.turn == turn]
        lines += [_title(table, turn), *log.brief(own, seen)]
    return f"{lines[0]}\n{log.latest(lines[1:], STORY_LIMIT)}"


def _asked(scene: Scene) -> list[str]:
    """A phone's notification shows only the first line, so that names everybody who is called."""
    table = scene.table
    first, *rest = "\n".join(waiting_for(scene)).split("\n")
    waits = (wait for wait in table.open_waits if wait.duty != "look" and not table.is_secret(wait))
    people = map(mention, dict.fromkeys(filter(None, map(table.person, waits))))
    others = [person for person in people if person not in first]
    if others:
        first += " " + _("Waiting for {players} too.", players=listed(others))
    return [first, *rest]


def _fitting(lines: Sequence[str], room: int, pointer: str) -> list[str]:
    """As many whole lines as fit in so many words, the earlier ones first, and where to find the others."""
    if count_words(*lines) <= room:
        return list(lines)
    kept: list[str] = []
    for line in lines:
        if count_words(*kept, line, pointer) <= room:
            kept.append(line)
    return [*kept, pointer] if count_words(pointer) <= room else []


def _news(scene: Scene) -> list[str]:
    table = scene.table
    entries = (entry for entry in scene.recent if entry.turn == table.turn)
    untold = (entry for entry in entries if not (entry.note and entry.note.remark == "goal"))
    return log.brief(map(log.without_spread, untold), table.view())


def _hand(table: Table) -> Embed | None:
    """The cards that a person is to play or to discard from, if the table knows any."""
    seen = table.view()
    seats = (wait.seat for wait in table.waits if wait.duty in ("turn", "discard") and table.person(wait))
    seat = next(seats, None)
    if seat is None or not (seen.open_hands or seen.hands[seat]):
        return None
    footer = _("My hand shows every hand.") if seen.open_hands else None
    return Embed(hand_line(seen, seat, with_city=False), footer=footer)


def table_page(scene: Scene) -> Page:
    """If words run short, first the hand gives way, then the news, then the talk."""
    table = scene.table
    if not table.begun:
        return lobby_page(scene)
    if table.status in ("finished", "abandoned"):
        return closing_page(scene)
    seats = "-# " + " · ".join([_("Turn {number}", number=table.turn), *roster(table)])
    room = MOST_WORDS - count_words(seats)
    asked = _fitting(_asked(scene), room, f"-# {_MORE_ASKED}")
    room -= count_words(*asked)
    news = _news(scene)
    said = [
        *goal_line(table),
        *need_line(table),
        *suggestion_lines(table),
        *whole_plan(table),
        *claim_lines(table),
        *intention_lines(table),
    ]
    # The latest news may be the answer to what was said, so it keeps its place.
    talk = _fitting(said, room - min(count_words(*news[-1:]) + 5, room // 2), f"-# {_MORE_SAID}")
    room -= count_words(*talk)
    news = log.latest_words(news, min(room, max(NEWS_WORDS, count_words(*news[-1:]) + 5)))
    room -= count_words(*news)
    hand = _hand(table)
    if hand and count_words(hand.text, hand.footer or "") > room:
        hand = None
    text = "\n".join([*asked, seats, *news, *talk])
    return Page(text, table_rows(scene, choices(table, None)), table, hand, scene.board())
