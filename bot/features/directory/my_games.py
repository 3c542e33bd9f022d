"""The list of a person's games."""

from collections.abc import Sequence
from contextlib import suppress
from typing import assert_never

from bot.host.duties import Duty
from bot.host.player import User
from bot.host.table import Table
from bot.store.games import Damaged
from bot.ui.arguments import Large
from bot.ui.context import Context, Outcome
from bot.ui.controls import control
from bot.ui.page import Button, Page
from bot.ui.words import link_to, player_of, who
from render.words import capital, listed

TEXT_LIMIT = 1900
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


def _tasks(table: Table, user: User) -> list[str]:
    waits = (wait for wait in table.open_waits if table.person(wait) == user)
    return list(dict.fromkeys(filter(None, (_task(wait.duty) for wait in waits))))


def _awaited(table: Table, user: User) -> str:
    if tasks := _tasks(table, user):
        return f": **{'; '.join(tasks)}**"
    if table.status != "playing" or table.paused:
        return ""
    if table.window_open and not table.options.open_hands and not table.consent:
        return ", waiting for Event decisions"
    seats = [wait.seat for wait in table.waits if wait.kind.blocks and not table.is_secret(wait)]
    return f", waiting for {listed(who(table, seat) for seat in dict.fromkeys(seats))}" if seats else ""


def _team(table: Table, user: User) -> str:
    own = table.seats_of(user)
    others = dict.fromkeys(player_of(table, seat) for seat in range(len(table.players)) if seat not in own)
    roles = f"{listed(table.position.roles[seat] for seat in own)}" if own and table.begun else ""
    return capital(", ".join(filter(None, [roles, f"with {listed(others)}" if others else ""])))


def _entry(table: Table, user: User) -> str:
    line = (
        f"{'🔔' if _tasks(table, user) else '▫️'} {link_to(table)} {_progress(table)}{_awaited(table, user)}"
    )
    return f"{line}\n-# {team}" if (team := _team(table, user)) else line


def games_page(tables: Sequence[Table], user: User, first: int = 0) -> Page:
    """As text, where a mention is sure to show a name. Those that wait for this person come first."""
    if not tables:
        return Page("You are in no game. `/pandemic start` opens one.")
    first = first if first < len(tables) else 0
    text, last = "**Your games**", first
    for table in sorted(tables, key=lambda table: not _tasks(table, user))[first:]:
        if len(longer := f"{text}\n{_entry(table, user)}") > TEXT_LIMIT:
            break
        text, last = longer, last + 1
    if last == len(tables):
        return Page(text)
    return Page(f"{text}\n… and {len(tables) - last} more.", [[Button("More games", my_games.press(last))]])


MOST_GAMES_READ = 200


@control("games")
async def my_games(ctx: Context, first: Large = 0) -> Outcome:
    unfinished = await ctx.service.games.of_user(ctx.user, "lobby", "playing", "shelved")
    tables = []
    for game in unfinished[:MOST_GAMES_READ]:
        with suppress(Damaged):
            tables.append(await ctx.service.load(game))
    return games_page(tables, ctx.user, first)
