"""Tables as they look from outside: a thread's card, a server's list, and who can get in.

Others may yet play the same deal, so nothing here names a role, a city or a card.
"""

from collections.abc import Sequence
from typing import assert_never

from bot.chat.controls import verbs
from bot.chat.page import PRIMARY, Button, Link, Page, in_rows, mention
from bot.chat.pages.deals import name_of
from bot.chat.scene import link_to, player_of
from bot.host.status import would_spoil
from bot.host.table import Table
from render.words import capital, counted

PER_PAGE = 10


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


def _state(table: Table) -> str:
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


def _kind(table: Table) -> str:
    return f"{table.options.difficulty}, {'live' if table.options.live else 'by post'}"


def _way_there(table: Table) -> Link:
    return Link("Open the table", link_to(table))


def card_page(table: Table) -> Page:
    """It stands in the channel that the table's thread belongs to."""
    deal = (
        f" · {name_of(table.deal)}" if table.deal and table.deal.name else " · the daily deal" * table.daily
    )
    lines = [f"**Pandemic** in <#{table.channel}> · {_kind(table)}{deal}", f"**{capital(_state(table))}**"]
    lines += [" · ".join(player_of(table, seat) for seat in range(len(table.players)))]
    if table.on_hold and table.locked:
        lines.append(lock_text(table))
    elif table.private:
        lines.append("-# Its thread is private, so it opens only for its players.")
    join = [Button("Join", verbs.JoinFromAfar(), PRIMARY)] if table.free_seats and not table.locked else []
    return Page("\n".join(lines).strip(), [[*join, _way_there(table)]], table)


def seated_page(table: Table) -> Page:
    return Page(f"You have a seat in <#{table.channel}>. The game is played there.", [[_way_there(table)]])


def tables_page(heading: str, tables: Sequence[Table], asked: verbs.Tables, total: int) -> Page:
    """`tables` are those of the page that was asked for."""
    lines, joins, turns = [heading], [], []
    for number, table in enumerate(tables, asked.page * PER_PAGE + 1):
        people = dict.fromkeys(mention(user) for p in table.players if (user := p.deputy or p.user))
        lines.append(
            f"{number}. <#{table.channel}> **{_state(table)}** · {_kind(table)} · {' '.join(people)}"
        )
        if table.free_seats and not table.locked:
            joins.append(Button(f"Join {number}", verbs.JoinFromAfar(), PRIMARY, game=table.id))
    if total > PER_PAGE:
        lines.append(f"-# Page {asked.page + 1} of {(total - 1) // PER_PAGE + 1}")
    if asked.page:
        turns.append(Button("Previous", verbs.Tables(asked.only_open, asked.page - 1)))
    if (asked.page + 1) * PER_PAGE < total:
        turns.append(Button("Next", verbs.Tables(asked.only_open, asked.page + 1)))
    return Page("\n".join(lines), [*in_rows(joins), *in_rows(turns)])
