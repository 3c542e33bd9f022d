"""`/event` and `/pass`."""

from typing import Literal

from discord import Interaction
from discord.app_commands import Group, autocomplete, command, describe, rename

from bot.discord.commands import completion
from bot.discord.commands.options import named, seat_named, serve
from bot.features.events import playing
from bot.host.requests import CancelPass, Pass
from bot.ui.context import Context, Outcome, always
from engine import moves
from engine.names import CITY
from engine.pieces import ONE_QUIET_NIGHT

event = Group(name="event", description="Play an Event card. It costs no action.")


@event.command(description="Move any pawn to any city.")
@describe(city="Where to", pawn="Whose pawn, by role")
@autocomplete(city=completion.event_city(moves.Airlift), pawn=completion.player)
async def airlift(interaction: Interaction, city: str | None = None, pawn: str | None = None) -> None:
    async def step(ctx: Context) -> Outcome:
        return await playing.airlift(ctx, named(CITY, city), await seat_named(ctx, pawn))

    await serve(interaction, step)


@event.command(description="See the next six Infection cards, and choose their order.")
async def forecast(interaction: Interaction) -> None:
    await serve(interaction, playing.play_forecast)


@event.command(name="government-grant", description="Put a research station in any city.")
@rename(moved="from")
@describe(city="Where the station goes", moved="The station to move, once all six stand")
@autocomplete(city=completion.event_city(moves.GovernmentGrant), moved=completion.movable_station)
async def government_grant(
    interaction: Interaction, city: str | None = None, moved: str | None = None
) -> None:
    await serve(interaction, lambda ctx: playing.grant(ctx, named(CITY, city), moved=named(CITY, moved)))


@event.command(name="one-quiet-night", description="Skip the next Infect step that has not begun.")
async def one_quiet_night(interaction: Interaction) -> None:
    await serve(interaction, lambda ctx: playing.event(ctx, ONE_QUIET_NIGHT))


@event.command(name="resilient-population", description="Take a discarded Infection card out of the game.")
@describe(city="Which card")
@autocomplete(city=completion.event_city(moves.ResilientPopulation))
async def resilient_population(interaction: Interaction, city: str | None = None) -> None:
    await serve(interaction, lambda ctx: playing.remove(ctx, named(CITY, city)))


@command(name="pass", description="Play no Event now, or for a while.")
@describe(until="In advance: the next window, this turn, until your turn or until it matters; or cancel that")
async def pass_(
    interaction: Interaction,
    until: Literal["next-window", "turn", "my-turn", "it-matters", "cancel"] | None = None,
) -> None:
    if until == "cancel":
        await serve(interaction, always(CancelPass()))
    elif until == "it-matters":
        await serve(interaction, always(Pass("matters")))
    else:
        await serve(
            interaction, always(Pass(ahead=True) if until == "next-window" else Pass(until or "window"))
        )
