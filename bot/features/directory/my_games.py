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
from engine.language import _, capital, labeled, listed, ngettext, pgettext, role_name

TEXT_LIMIT = 1900


def _task(duty: Duty) -> str:
    match duty:
        case "turn":
            return _("your turn")
        case "discard":
            return _("you must discard")
        case "forecast":
            return _("order your Forecast")
        case "consent":
            return _("a teammate is asking you")
        case "go-ahead":
            return _("a computer's plan waits for a tap")
        case "window":
            return _("play an Event, or pass")
        case "vote" | "away-vote":
            return _("a vote to end the game is open")
        case "seat-offer":
            return _("you are offered a seat")
        case "begin":
            return pgettext("a game's state", "ready to begin")
        case "invitation":
            return _("you are invited")
        case "last-call":
            return pgettext("a game's state", "it closes soon")
        case "look":
            return ""  # Their own wait is listed, if they have one.
        case _:
            assert_never(duty)


def _progress(table: Table) -> str:
    if table.on_hold and table.locked and table.begun:
        return _("on hold, since its thread is locked (`/pandemic resume` moves it)")
    if table.on_hold and table.locked:
        return _("on hold, since its thread is locked")
    if table.status == "lobby":
        return pgettext("a game's state", "lobby")
    if table.status == "finished":
        return pgettext("a game's state", "finished")
    if table.status != "playing":
        return pgettext("a game's state", "shelved")
    if table.unreachable:
        return _("on hold, since I cannot post there (`/pandemic resume` moves it)")
    if table.paused:
        return pgettext("a game's state", "paused")
    return pgettext("a game's state", "turn {turn}", turn=table.turn)


def tasks_of(table: Table, user: User) -> list[str]:
    waits = (wait for wait in table.open_waits if table.person(wait) == user)
    return list(dict.fromkeys(filter(None, (_task(wait.duty) for wait in waits))))


def _awaited(table: Table) -> str:
    if table.status != "playing" or table.paused:
        return ""
    if table.window_open and not table.options.open_hands and not table.consent:
        return ", " + pgettext("a game's state", "waiting for Event decisions")
    seats = [wait.seat for wait in table.waits if wait.kind.blocks and not table.is_secret(wait)]
    whom = listed(who(table, seat) for seat in dict.fromkeys(seats))
    return ", " + pgettext("a game's state", "waiting for {who}", who=whom) if seats else ""


def team_of(table: Table, user: User) -> str:
    own = table.seats_of(user)
    others = dict.fromkeys(player_of(table, seat) for seat in range(len(table.players)) if seat not in own)
    roles = listed(role_name(table.position.roles[seat]) for seat in own) if own and table.begun else ""
    # Translators: A person's teammates, after their own role: "Medic, with @ana and @ben".
    mates = _("with {players}", players=listed(others)) if others else ""
    return capital(", ".join(filter(None, [roles, mates])))


def state_of(table: Table, user: User) -> str:
    if tasks := tasks_of(table, user):
        return labeled(_progress(table), f"**{'; '.join(tasks)}**")
    return _progress(table) + _awaited(table)


def _entry(table: Table, user: User) -> str:
    line = f"{'🔔' if tasks_of(table, user) else '▫️'} {link_to(table)} {state_of(table, user)}"
    return f"{line}\n-# {team}" if (team := team_of(table, user)) else line


def games_page(tables: Sequence[Table], user: User, first: int = 0) -> Page:
    """As text, where a mention is sure to show a name. Those that wait for this person come first."""
    if not tables:
        return Page(_("You are in no game. `/pandemic start` opens one."))
    first = first if first < len(tables) else 0
    text, last = _("**Your games**"), first
    for table in sorted(tables, key=lambda table: not tasks_of(table, user))[first:]:
        if len(longer := f"{text}\n{_entry(table, user)}") > TEXT_LIMIT:
            break
        text, last = longer, last + 1
    if last == len(tables):
        return Page(text)
    more = ngettext("… and {n} more game.", "… and {n} more games.", len(tables) - last)
    return Page(f"{text}\n{more}", [[Button(_("More games"), my_games.press(last))]])


MOST_GAMES_READ = 200


@control("games")
async def my_games(ctx: Context, first: Large = 0) -> Outcome:
    unfinished = await ctx.service.games.of_user(ctx.user, "lobby", "playing", "shelved")
    tables = []
    for game in unfinished[:MOST_GAMES_READ]:
        with suppress(Damaged):
            tables.append(await ctx.service.load(game))
    return games_page(tables, ctx.user, first)
