"""Opening, closing and rearranging a table."""

from typing import Any, Literal

import discord
import msgspec

from bot.chat import permissions
from bot.chat.controls import verbs
from bot.chat.inbound.context import Context, NewLobby, Outcome
from bot.chat.page import Button, Page, in_rows
from bot.chat.pages.ending import record_page
from bot.chat.pages.lobby import options_text
from bot.host import lobby, requests
from bot.host.change import Stale
from bot.host.options import CHOICES, QUICK, Options
from bot.host.table import NotBegun, Player, Table, User
from engine.pieces import Seat
from engine.refusal import Refusal
from render.words import counted

_UNKNOWN_MEMBER = 10007


def _check_permissions(ctx: Context) -> None:
    ctx.place()
    if lack := permissions.missing(ctx.interaction):
        raise Refusal(lack)


async def start(ctx: Context, chosen: dict[str, Any]) -> Outcome:
    _check_permissions(ctx)
    options = msgspec.convert(chosen, Options)
    return NewLobby(options, [Player(ctx.user)])


async def rematch(ctx: Context, same_roles: bool) -> Outcome:
    _check_permissions(ctx)
    return NewLobby(*lobby.rematch(await ctx.table(), ctx.user, same_roles))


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


def _successor(person: discord.User | None, computer: bool) -> User | Literal["computer"] | None:
    if person and computer:
        raise Refusal("Name a person or the computer, not both.")
    if person and person.bot:
        raise Refusal("A bot cannot take a seat. For the computer player, use `computer: True`.")
    if computer:
        return "computer"
    return person.id if person else None


async def leave(
    ctx: Context, to: discord.User | None = None, computer: bool = False, until_back: bool = False
) -> Outcome:
    return requests.Leave(_successor(to, computer), until_back)


async def replace(ctx: Context, seat: Seat | None, by: discord.User | None, computer: bool) -> Outcome:
    table = await ctx.table()
    if not table.begun:
        raise NotBegun
    if seat is None:
        seat = _absent_seat(table, ctx.service.clock.now())
    left = await _has_left(ctx, table.players[seat].acting)
    return requests.Replace(seat, _successor(by, computer) or ctx.user, left)


def _absent_seat(table: Table, now: float) -> Seat:
    """The one vacant seat, or else a seat of the one person who is overdue."""
    # An overdue Event window stays unnamed, or the answer would show who holds an Event.
    late = {
        table.players[wait.seat].acting: wait.seat
        for wait in table.waits
        if table.is_overdue(wait.seat, now) and not table.is_secret(wait)
    }
    absent = table.vacant_seats or list(late.values())
    if len(absent) != 1:
        raise Refusal("Say which seat, by its role: `/pandemic replace seat:`.")
    return absent[0]


async def _has_left(ctx: Context, user: User | None) -> bool:
    if user is None or ctx.interaction.guild is None:
        return False
    try:
        await ctx.interaction.guild.fetch_member(user)
    except discord.HTTPException as error:
        return error.code == _UNKNOWN_MEMBER
    return False


async def resume(ctx: Context) -> Outcome:
    """This channel's paused or shelved game, or else one of the asker's shelved games in this server."""
    games, (guild, channel) = ctx.service.games, ctx.place()
    if ctx.typed:
        here = await games.in_channel(channel, "playing") or await games.in_channel(channel, "shelved")
        shelved = [here] if here else await games.of_user(ctx.user, "shelved")
        tables = [table for game in shelved[:100] if (table := await ctx.service.load(game)).guild == guild]
        if not tables:
            raise Refusal("No game here is paused or shelved, and you have no shelved game in this server.")
        if len(tables) > 1:
            lines = [
                f"{n}. <#{t.channel}>, after {counted(t.turn, 'turn')}" for n, t in enumerate(tables[:10], 1)
            ]
            buttons = [Button(f"Resume {n}", verbs.Resume(), game=t.id) for n, t in enumerate(tables[:10], 1)]
            return Page("\n".join(["Which shelved game goes on here?", *lines]), in_rows(buttons))
        ctx.loaded = tables[0]
    _check_permissions(ctx)
    return requests.Resume(channel)


async def export(ctx: Context) -> Outcome:
    game = await ctx.service.games.in_channel(ctx.place()[1], "finished")
    if game is None:
        raise Refusal(
            "No game has been finished here. A record shows the decks, so it comes only after the end."
        )
    table = await ctx.service.load(game)
    return record_page(table, await ctx.service.games.log(table))
