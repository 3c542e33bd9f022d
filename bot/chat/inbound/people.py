"""What any step needs around it when people are coming or going."""

from contextlib import suppress

import msgspec

from bot.chat.inbound.context import Context, NewLobby, Outcome, Step
from bot.chat.membership import look_up, report_departures
from bot.host import requests
from bot.host.player import Player, User
from bot.host.seat_offers import NotYetSeated
from bot.host.table import NoSeat, Table
from engine.refusal import Refusal


async def run_step(step: Step, ctx: Context) -> Outcome:
    try:
        outcome = await step(ctx)
    except NoSeat:
        if not (table := await ctx.table()).offered_to(ctx.user):
            raise
        outcome = await _as_if_seated(step, ctx, table)
    return await _without_the_departed(ctx, outcome)


async def _as_if_seated(step: Step, ctx: Context, table: Table) -> Outcome:
    """A newcomer's first move is their yes. Nothing short of a move may show them a private card."""
    offered = table.offered_to(ctx.user)
    players = [Player(ctx.user) if seat in offered else p for seat, p in enumerate(table.players)]
    # A window is extended only for somebody who is seated.
    waits = [wait for wait in table.waits if wait.duty != "window"]
    ctx.loaded = msgspec.structs.replace(table, players=players, waits=waits)
    try:
        if table.options.open_hands:
            return await step(ctx)
        with suppress(Refusal):
            if isinstance(outcome := await step(ctx), requests.Request):
                return outcome
        raise NotYetSeated
    finally:
        ctx.loaded = table


async def look_up_others(ctx: Context, *more: User | str | None) -> None:
    """Find out who of the table, and of these, is still in the server. The request takes that along."""
    users = {*(await ctx.table()).known, *(user for user in more if isinstance(user, int))}
    ctx.in_server |= await look_up(ctx.interaction.guild, users - {ctx.user, *ctx.in_server})


async def _without_the_departed(ctx: Context, outcome: Outcome) -> Outcome:
    match outcome:
        case NewLobby():
            return await _new_lobby(ctx, outcome)
        case requests.Leave(to) | requests.Replace(_, to):
            await look_up_others(ctx, to)
        case requests.Abandon() | requests.Resume():
            await look_up_others(ctx)
        case requests.Join() | requests.AddSeat() if (
            len((table := await ctx.table()).players) == table.most_seats
        ):
            await look_up_others(ctx)
        case requests.Begin() if (await ctx.table()).status == "lobby":
            await look_up_others(ctx)
            if not all(ctx.in_server.values()):
                return requests.Departures()  # The others may not want to begin without them.
    return outcome


async def _new_lobby(ctx: Context, lobby: NewLobby) -> NewLobby:
    service, guild = ctx.service, ctx.interaction.guild
    if in_the_way := await service.games.in_channel(lobby.thread or ctx.place()[1], "lobby"):
        with suppress(Refusal):
            await report_departures(service, guild, await service.load(in_the_way))
    found = await look_up(guild, {*(p.user for p in lobby.players if p.user), *lobby.invited} - {ctx.user})
    return lobby._replace(
        players=[p for p in lobby.players if not p.user or found.get(p.user, True)],
        invited={user: roles for user, roles in lobby.invited.items() if found.get(user, True)},
    )
