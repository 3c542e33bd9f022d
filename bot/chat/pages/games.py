"""The list of a person's games."""

from collections.abc import Sequence

from bot.chat.page import Page, embed
from bot.chat.scene import link_to
from bot.host.table import Duty, Table, User

MOST_GAMES = 25
_DUTIES: dict[Duty, str] = {
    "turn": "your turn",
    "discard": "you must discard",
    "forecast": "order your Forecast",
    "consent": "a teammate is asking you",
    "window": "play an Event, or pass",
}


def _progress(table: Table) -> str:
    if table.status != "playing":
        return table.status
    return "paused" if table.paused else f"turn {table.turn}"


def games_page(tables: Sequence[Table], user: User) -> Page:
    def duties(table: Table) -> list[str]:
        waits = table.waits_on(user) if table.status == "playing" and not table.paused else []
        return list(dict.fromkeys(_DUTIES[wait.duty] for wait in waits))

    lines = []
    for table in sorted(tables, key=lambda table: not duties(table))[:MOST_GAMES]:
        waiting = f": **{'; '.join(duties(table))}**" if duties(table) else ""
        lines.append(f"{'🔔' if waiting else '▫️'} {link_to(table)} {_progress(table)}{waiting}")
    if len(tables) > MOST_GAMES:
        lines.append(f"… and {len(tables) - MOST_GAMES} more.")
    return Page(
        embed=embed("\n".join(lines) or "You are in no game. `/pandemic start` opens one.", "Your games")
    )
