"""Tables as they look from outside: a thread's card, and who can get in.

Others may yet play the same deal, so nothing here names a role, a city or a card.
"""

from typing import assert_never

from bot.host.status import would_spoil
from bot.host.table import Table
from bot.ui.page import Link, Page
from bot.ui.words import link_to
from render.words import counted


def audience(table: Table, unix_time: float) -> list[str]:
    """Who can watch a lobby's game, where that matters."""
    if table.private:
        return ["-# This thread is private: only the table's people and moderators can watch."]
    if not would_spoil(table, unix_time):
        return []
    return [f"👀 **Anyone who can see <#{table.channel}> can watch,** and that spoils the deal for them."]


def lock_text(table: Table) -> str:
    move = ", or a player can move the game with `/pandemic resume` in another channel" * table.begun
    return f"The thread <#{table.channel}> is locked, so play stands still. A moderator can unlock it{move}."


def state_of(table: Table) -> str:
    return _progress(table) + ", thread locked" * (table.on_hold and table.locked)


def _progress(table: Table) -> str:
    match table.status:
        case "lobby":
            return f"lobby, {counted(table.free_seats, 'free seat') if table.free_seats else 'full'}"
        case "playing":
            vacant = f", {counted(table.free_seats, 'vacant seat')}" if table.free_seats else ""
            return f"{'paused in ' * table.paused}turn {table.turn}{vacant}"
        case "shelved":
            return f"shelved in turn {table.turn}"
        case "finished":
            return f"{'won' if table.position.ending == 'won' else 'lost'} in turn {table.turn}"
        case "abandoned":
            return "abandoned, with no result" if table.begun else "closed before it began"
        case _:
            assert_never(table.status)


def kind_of(table: Table) -> str:
    return f"{table.options.difficulty}, {'live' if table.options.live else 'by post'}"


def way_there(table: Table) -> Link:
    return Link("Open the table", link_to(table))


def seated_page(table: Table) -> Page:
    return Page(f"You have a seat in <#{table.channel}>. The game is played there.", [[way_there(table)]])
