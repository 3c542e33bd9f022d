"""Tables as they look from outside: a thread's card, and who can get in.

Others may yet play the same deal, so nothing here names a role, a city or a card.
"""

from typing import assert_never

from bot.host.status import would_spoil
from bot.host.table import Table
from bot.ui.page import Link, Page
from bot.ui.words import DIFFICULTY_NAMES, link_to
from engine.language import _, ngettext, pgettext


def audience(table: Table, unix_time: float) -> list[str]:
    """Who can watch a lobby's game, where that matters."""
    if table.private:
        return [_("-# This thread is private: only the table's people and moderators can watch.")]
    if not would_spoil(table, unix_time):
        return []
    return [
        _(
            "👀 **Anyone who can see {channel} can watch,** and that spoils the deal for them.",
            channel=f"<#{table.channel}>",
        )
    ]


def lock_text(table: Table) -> str:
    thread = f"<#{table.channel}>"
    if table.begun:
        return _(
            "The thread {thread} is locked, so play stands still. A moderator can unlock it, or a player "
            "can move the game with `/pandemic resume` in another channel.",
            thread=thread,
        )
    return _("The thread {thread} is locked, so play stands still. A moderator can unlock it.", thread=thread)


def state_of(table: Table) -> str:
    free = table.free_seats if table.status == "playing" else 0
    vacant = [ngettext("{n} vacant seat", "{n} vacant seats", free)] * bool(free)
    locked = [pgettext("a game's state", "thread locked")] * (table.on_hold and table.locked)
    return ", ".join([_progress(table), *vacant, *locked])


def _progress(table: Table) -> str:
    match table.status:
        case "lobby" if table.free_seats:
            return ngettext("lobby, {n} free seat", "lobby, {n} free seats", table.free_seats)
        case "lobby":
            return pgettext("a game's state", "lobby, full")
        case "playing" if table.paused:
            return pgettext("a game's state", "paused in turn {turn}", turn=table.turn)
        case "playing":
            return pgettext("a game's state", "turn {turn}", turn=table.turn)
        case "shelved":
            return pgettext("a game's state", "shelved in turn {turn}", turn=table.turn)
        case "finished" if table.position.ending == "won":
            return pgettext("a game's state", "won in turn {turn}", turn=table.turn)
        case "finished":
            return pgettext("a game's state", "lost in turn {turn}", turn=table.turn)
        case "abandoned" if table.begun:
            return pgettext("a game's state", "abandoned, with no result")
        case "abandoned":
            return pgettext("a game's state", "closed before it began")
        case _:
            assert_never(table.status)


def kind_of(table: Table) -> str:
    pace = pgettext("a game's pace", "live") if table.options.live else pgettext("a game's pace", "by post")
    return f"{DIFFICULTY_NAMES[table.options.difficulty]()}, {pace}"


def way_there(table: Table) -> Link:
    return Link(pgettext("link: go to its channel", "Open the table"), link_to(table))


def seated_page(table: Table) -> Page:
    text = _("You have a seat in {channel}. The game is played there.", channel=f"<#{table.channel}>")
    return Page(text, [[way_there(table)]])
