"""`/event` and `/pass`."""

from typing import Literal

from discord.app_commands import autocomplete, describe, rename

from bot.discord.commands import completion
from bot.discord.commands.declaring import command, plain_command
from bot.discord.commands.options import named, seat_named
from bot.features.events import playing
from bot.host.requests import CancelPass, Pass
from bot.ui.context import Context, Outcome
from engine import moves
from engine.names import CITY
from engine.pieces import ONE_QUIET_NIGHT

plain_command(
    "event forecast", "See the next six Infection cards, and choose their order.", playing.play_forecast
)
plain_command(
    "event one-quiet-night",
    "Skip the next Infect step that has not begun.",
    lambda ctx: playing.event(ctx, ONE_QUIET_NIGHT),
)


@command("event airlift", "Move any pawn to any city.")
@describe(city="Where to", pawn="Whose pawn, by role")
@autocomplete(city=completion.event_city(moves.Airlift), pawn=completion.player)
async def airlift(ctx: Context, city: str | None = None, pawn: str | None = None) -> Outcome:
    return await playing.airlift(ctx, named(CITY, city), await seat_named(ctx, pawn))


@command("event government-grant", "Put a research station in any city.")
@rename(moved="from")
@describe(city="Where the station goes", moved="The station to move, once all six stand")
@autocomplete(city=completion.event_city(moves.GovernmentGrant), moved=completion.movable_station)
async def government_grant(ctx: Context, city: str | None = None, moved: str | None = None) -> Outcome:
    return await playing.grant(ctx, named(CITY, city), moved=named(CITY, moved))


@command("event resilient-population", "Take a discarded Infection card out of the game.")
@describe(city="Which card")
@autocomplete(city=completion.event_city(moves.ResilientPopulation))
async def resilient_population(ctx: Context, city: str | None = None) -> Outcome:
    return await playing.remove(ctx, named(CITY, city))


@command("pass", "Play no Event now, or for a while.")
@describe(until="In advance: the next window, this turn, until your turn or until it matters; or cancel that")
async def pass_(
    ctx: Context, until: Literal["next-window", "turn", "my-turn", "it-matters", "cancel"] | None = None
) -> Outcome:
    if until == "cancel":
        return CancelPass()
    if until == "next-window":
        return Pass(ahead=True)
    return Pass("matters" if until == "it-matters" else until or "window")
