"""The list of a person's games."""

from collections.abc import Sequence
from contextlib import suppress
from typing import assert_never

from bot.host.duties import Duty
from bot.host.player import User
from bot.host.table import Table
from bot.store.games import Damaged
from bot.ui.context import Context, Outcome
from bot.ui.page import Embed, Page
from bot.ui.words import link_to

MOST_GAMES = 25
_MOVE = " (`/pandemic resume` moves it)"


def _task(duty: Duty) -> str:
    match duty:
        case "turn":
            return "your turn"
        case "discard":
            return "you must discard"
        case "forecast":
            return "order your Forecast"
        case "consent":
            return "a teammate is asking you"
        case "go-ahead":
            return "a computer's plan waits for a tap"
        case "window":
            return "play an Event, or pass"
        case "vote" | "away-vote":
            return "a vote to end the game is open"
        case "seat-offer":
            return "you are offered a seat"
        case "begin":
            return "ready to begin"
        case "invitation":
            return "you are invited"
        case "last-call":
            return "it closes soon"
        case "look":
            return ""  # Their own wait is listed, if they have one.
        case _:
            assert_never(duty)


def _progress(table: Table) -> str:
    if table.on_hold and table.locked:
        return "on hold, since its thread is locked" + _MOVE * table.begun
    if table.status != "playing":
        return table.status
    if table.unreachable:
        return "on hold, since I cannot post there" + _MOVE
    return "paused" if table.paused else f"turn {table.turn}"


def games_page(tables: Sequence[Table], user: User) -> Page:
    def duties(table: Table) -> list[str]:
        waits = (wait for wait in table.open_waits if table.person(wait) == user)
        return list(dict.fromkeys(filter(None, (_task(wait.duty) for wait in waits))))

    lines = []
    for table in sorted(tables, key=lambda table: not duties(table))[:MOST_GAMES]:
        waiting = f": **{'; '.join(duties(table))}**" if duties(table) else ""
        lines.append(f"{'🔔' if waiting else '▫️'} {link_to(table)} {_progress(table)}{waiting}")
    if len(tables) > MOST_GAMES:
        lines.append(f"… and {len(tables) - MOST_GAMES} more.")
    return Page(
        embed=Embed("\n".join(lines) or "You are in no game. `/pandemic start` opens one.", "Your games")
    )


MOST_GAMES_READ = 200


async def my_games(ctx: Context) -> Outcome:
    unfinished = await ctx.service.games.of_user(ctx.user, "lobby", "playing", "shelved")
    tables = []
    for game in unfinished[:MOST_GAMES_READ]:
        with suppress(Damaged):
            tables.append(await ctx.service.load(game))
    return games_page(tables, ctx.user)
