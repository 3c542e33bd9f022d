"""Opening, closing and rearranging a table."""

from typing import Any, Literal

import discord
import msgspec

from bot.chat import permissions
from bot.chat.call import Call, NewLobby, Outcome
from bot.chat.page import Button, Page, in_rows
from bot.chat.pages.ending import record_page
from bot.chat.pages.lobby import SETTINGS, settings_text
from bot.host import lobby, requests
from bot.host.change import Stale
from bot.host.options import Options
from bot.host.table import NotBegun, Player, Table, User
from engine.pieces import Role, Seat
from engine.refusal import Refusal
from render.words import counted

_UNKNOWN_MEMBER = 10007


def _check_permissions(call: Call) -> None:
    call.place()
    if lack := permissions.missing(call.interaction):
        raise Refusal(lack)


async def start(call: Call, **chosen: str | None) -> Outcome:
    _check_permissions(call)
    options = msgspec.convert({name: value for name, value in chosen.items() if value}, Options)
    return NewLobby(options, [Player(call.user)])


async def rematch(call: Call, same_roles: int = 0) -> Outcome:
    _check_permissions(call)
    return NewLobby(*lobby.rematch(await call.table(), call.user, bool(same_roles)))


async def _check_lobby(call: Call) -> None:
    """For the lobby's controls whose requests would mean something else in a running game."""
    if (await call.table()).current is not None:
        raise Stale


async def leave_lobby(call: Call) -> Outcome:
    await _check_lobby(call)
    return requests.Leave()


async def add_seat(call: Call, computer: int) -> Outcome:
    return requests.AddSeat(bool(computer))


async def choose_role(call: Call, role: int) -> Outcome:
    return requests.ChooseRole(list(Role)[role])


async def choose_setting(call: Call, number: int) -> Outcome:
    await _check_lobby(call)
    name, value, *_ = SETTINGS[number]
    return requests.Configure({name: value})


async def configure(call: Call, changes: dict[str, Any]) -> Outcome:
    return requests.Configure(changes) if changes else Page(settings_text(await call.table()))


def _successor(person: discord.User | None, computer: bool) -> User | Literal["computer"] | None:
    if person and computer:
        raise Refusal("Name a person or the computer, not both.")
    if person and person.bot:
        raise Refusal("A bot cannot take a seat. For the computer player, use `computer: True`.")
    if computer:
        return "computer"
    return person.id if person else None


async def leave(
    call: Call, to: discord.User | None = None, computer: bool = False, until_back: bool = False
) -> Outcome:
    return requests.Leave(_successor(to, computer), until_back)


async def replace(call: Call, seat: Seat | None, by: discord.User | None, computer: bool) -> Outcome:
    table = await call.table()
    if table.current is None:
        raise NotBegun
    if seat is None:
        seat = _absent_seat(table, call.service.clock.now())
    left = await _has_left(call, table.players[seat].acting)
    return requests.Replace(seat, _successor(by, computer) or call.user, left)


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


async def _has_left(call: Call, user: User | None) -> bool:
    if user is None or call.interaction.guild is None:
        return False
    try:
        await call.interaction.guild.fetch_member(user)
    except discord.HTTPException as error:
        return error.code == _UNKNOWN_MEMBER
    return False


async def resume(call: Call) -> Outcome:
    """This channel's paused or shelved game, or else one of the asker's shelved games in this server."""
    games, (guild, channel) = call.service.games, call.place()
    if call.typed:
        here = await games.in_channel(channel, "playing") or await games.in_channel(channel, "shelved")
        shelved = [here] if here else await games.of_user(call.user, "shelved")
        tables = [table for game in shelved[:100] if (table := await call.service.load(game)).guild == guild]
        if not tables:
            raise Refusal("No game here is paused or shelved, and you have no shelved game in this server.")
        if len(tables) > 1:
            lines = [
                f"{n}. <#{t.channel}>, after {counted(t.turn, 'turn')}" for n, t in enumerate(tables[:10], 1)
            ]
            buttons = [Button(f"Resume {n}", "resume", game=t.id) for n, t in enumerate(tables[:10], 1)]
            return Page("\n".join(["Which shelved game goes on here?", *lines]), in_rows(buttons))
        call.loaded = tables[0]
    _check_permissions(call)
    return requests.Resume(channel)


async def export(call: Call) -> Outcome:
    game = await call.service.games.in_channel(call.place()[1], "finished")
    if game is None:
        raise Refusal(
            "No game has been finished here. A record shows the decks, so it comes only after the end."
        )
    table = await call.service.load(game)
    return record_page(table, await call.service.games.log(table))
