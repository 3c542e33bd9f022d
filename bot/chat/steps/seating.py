"""Opening, closing and rearranging a table."""

from collections.abc import Sequence
from typing import Any

import discord
import msgspec

from bot.chat import channels, permissions
from bot.chat.controls import verbs
from bot.chat.inbound.context import Context, NewLobby, Outcome
from bot.chat.inbound.people import look_up_others
from bot.chat.page import Button, Page, in_rows
from bot.chat.pages.ending import record_page
from bot.chat.pages.lobby import options_text
from bot.chat.steps import threads
from bot.chat.steps.history import show_cards
from bot.host import lobby, requests
from bot.host.change import Stale
from bot.host.decide import check_live
from bot.host.options import CHOICES, QUICK, Options
from bot.host.player import Player, User
from bot.host.reseating import Successor
from bot.host.status import may_move
from bot.host.table import Table
from bot.runtime.servers import Servers
from engine.pieces import Seat
from engine.refusal import Refusal
from render.words import counted


def _check_permissions(ctx: Context) -> None:
    ctx.place()
    if lack := permissions.missing(ctx.interaction):
        raise Refusal(lack)


async def start(ctx: Context, chosen: dict[str, Any], thread: bool | None = None) -> Outcome:
    options = msgspec.convert(chosen, Options)
    return await threads.place(
        ctx, NewLobby(options, [Player(ctx.user)]), thread, threads.asking_for(options)
    )


async def rematch(ctx: Context, same_roles: bool) -> Outcome:
    _check_permissions(ctx)
    table = await ctx.table()
    if table.status == "abandoned" and not table.begun:
        # A lobby that closed unplayed does not hide the game before it.
        game = await ctx.service.games.last_played(table.channel)
        if game and (played := await ctx.service.load(game)).seats_of(ctx.user):
            table = played
    options, team = lobby.rematch(table, ctx.user, same_roles)
    return NewLobby(options, team.players, invited=team.invited)


async def _check_lobby(ctx: Context) -> None:
    """For the lobby's controls whose requests would mean something else in a running game."""
    if (await ctx.table()).begun:
        raise Stale


async def leave_lobby(ctx: Context) -> Outcome:
    await _check_lobby(ctx)
    return requests.Leave()


async def choose(ctx: Context, number: int) -> Outcome:
    await _check_lobby(ctx)
    name, choice = CHOICES[number]
    return requests.Configure({name: choice.value})


async def quick(ctx: Context) -> Outcome:
    await _check_lobby(ctx)
    return requests.Configure(dict(QUICK))


async def configure(ctx: Context, changes: dict[str, Any]) -> Outcome:
    return requests.Configure(changes) if changes else Page(options_text(await ctx.table()))


def _successor(person: discord.User | None, computer: bool) -> Successor | None:
    if person and computer:
        raise Refusal("Name a person or the computer, not both.")
    if person and person.bot:
        raise Refusal("A bot cannot take a seat. For the computer player, use `computer: True`.")
    if computer:
        return "computer"
    return person.id if person else None


async def leave(
    ctx: Context, to: discord.User | None, computer: bool, until_back: bool, seat: Seat | None
) -> Outcome:
    request = requests.Leave(_successor(to, computer), until_back, seat, ask_first=True)
    if request == requests.Leave(ask_first=True) and (tables := await _shelved_elsewhere(ctx)):
        return _which("Which game do you leave?", "Leave", verbs.Quit(), tables)
    return request


async def abandon(ctx: Context, confirmed: bool = False, only_vote: bool = False) -> Outcome:
    if ctx.typed and (tables := await _shelved_elsewhere(ctx, moderating=ctx.asker.moderator)):
        return _which("Which game do you vote to abandon?", "Abandon", verbs.Abandon(), tables)
    # A moderator of this channel need not be one of the game's.
    elsewhere = (await ctx.table()).channel != ctx.interaction.channel_id
    return requests.Abandon(ask_first=not confirmed, only_vote=only_vote or elsewhere)


async def _shelved(ctx: Context) -> list[Table]:
    """The asker's games in this server that are shelved, or cannot be played where they are."""
    guild, here = ctx.place()
    elsewhere = [each for each in await ctx.service.games.channels(guild, ctx.user) if each != here]
    await channels.look_for(ctx.interaction.client, Servers(ctx.service), elsewhere[:25])
    games = await ctx.service.games.of_user(ctx.user, "shelved", "playing")
    tables = [await ctx.service.load(game) for game in games[:200]]
    return [table for table in tables if table.guild == guild and may_move(table)]


async def _shelved_elsewhere(ctx: Context, moderating: bool = False) -> list[Table]:
    """Nothing if this channel has an unfinished game of theirs, since a command means that one."""
    if await ctx.service.games.in_channel(ctx.place()[1]):
        here = await ctx.table()
        if (here.holds_channel or here.status == "shelved") and (moderating or ctx.user in here.known):
            return []
    return await _shelved(ctx)


def _which(question: str, label: str, verb: verbs.Verb, tables: Sequence[Table]) -> Page:
    numbered = list(enumerate(tables[:10], 1))
    lines = [f"{n}. <#{table.channel}>, after {counted(table.turn, 'turn')}" for n, table in numbered]
    buttons = [Button(f"{label} {n}", verb, game=table.id) for n, table in numbered]
    return Page("\n".join([question, *lines]), in_rows(buttons))


async def drop_departed(ctx: Context) -> Outcome:
    await look_up_others(ctx)
    if all(ctx.in_server.values()):
        raise Refusal(
            "The game has not begun, and a lobby drops only people who have left the server. "
            "Anyone else can press **Leave**, or its opener can use `/pandemic drop`."
        )
    return requests.Departures()


async def replace(ctx: Context, seat: Seat | None, by: discord.User | None, computer: bool) -> Outcome:
    table, successor = await ctx.table(), _successor(by, computer) or ctx.user
    check_live(table)
    if seat is None:
        await look_up_others(ctx)
        seat = _absent_seat(table, ctx.service.clock.now(), ctx.in_server)
    return requests.Replace(seat, successor, whom=table.players[seat].acting or requests.NOBODY)


def _absent_seat(table: Table, now: float, in_server: dict[User, bool]) -> Seat:
    """The one vacant seat, or else a seat of the one person who is absent, or else the one computer's."""
    # An overdue Event window stays unnamed, or the answer would show who holds an Event.
    late = {
        table.person(w)
        for w in table.waits
        if w.kind.blocks and table.is_ignored(w, now) and not table.is_secret(w)
    }
    people = {
        user: seat
        for seat, player in enumerate(table.players)
        if (user := player.acting) and (user in late or player.away or in_server.get(user) is False)
    }
    computers = [seat for seat, player in enumerate(table.players) if player.computer]
    absent = table.vacant_seats or list(people.values()) or computers
    if len(absent) != 1:
        raise Refusal("Say which seat, by its role: `/pandemic replace seat:`.")
    return absent[0]


async def resume(ctx: Context) -> Outcome:
    """This channel's paused or shelved game, or else one of the asker's shelved games in this server."""
    games, (_, channel) = ctx.service.games, ctx.place()
    if ctx.typed:
        here = await games.in_channel(channel, "playing") or await games.in_channel(channel, "shelved")
        tables = [await ctx.service.load(here)] if here else await _shelved(ctx)
        if not tables:
            raise Refusal("No game here is paused or shelved, and you have no shelved game in this server.")
        if len(tables) > 1:
            return _which("Which game goes on here?", "Resume", verbs.Resume(), tables)
        ctx.loaded = tables[0]
    return await threads.resume(ctx)


async def export(ctx: Context) -> Outcome:
    game = await ctx.service.games.in_channel(ctx.place()[1], "finished")
    if game is None:
        raise Refusal(
            "No game has been finished here. A record shows the decks, so it comes only after the end."
        )
    table = await ctx.service.load(game)
    await show_cards(ctx, table, verbs.PastRecord(game))
    return record_page(table, await ctx.service.games.log(table))
