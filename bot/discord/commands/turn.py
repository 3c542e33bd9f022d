"""The commands of a turn."""

from typing import Literal

from discord import Interaction
from discord.app_commands import Range, autocomplete, command, describe, rename

from bot.discord.commands import completion
from bot.discord.commands.options import named, seat_named, serve
from bot.features.drafts.plans import try_plan
from bot.features.turn import actions, discarding
from bot.features.turn.sharing import share_or_offer
from bot.features.turn.travel import go
from bot.host.requests import EndTurn, Undo
from bot.ui.context import Context, Outcome, always
from engine.advisor.plan import PLAN_LIMIT
from engine.names import CARD, CITY, COLOR, EVENT

Way = Literal["drive", "direct", "charter", "shuttle", "dispatch", "operations"]


@command(description="Move to a city, near or far. A card is never spent without asking.")
@describe(city="Where to", by="How, if you want one way only", pawn="The Dispatcher may move a teammate")
@autocomplete(city=completion.destination, pawn=completion.movable_pawn)
async def move(interaction: Interaction, city: str, by: Way | None = None, pawn: str | None = None) -> None:
    async def step(ctx: Context) -> Outcome:
        await ctx.acting()
        return await go(ctx, await seat_named(ctx, pawn), named(CITY, city), by=by)

    await serve(interaction, step)


@command(description="Treat a disease in your city.")
@describe(color="Which disease, if there are several")
@autocomplete(color=completion.treatable)
async def treat(interaction: Interaction, color: str | None = None) -> None:
    await serve(interaction, lambda ctx: actions.treat(ctx, named(COLOR, color)))


@command(description="Build a research station in your city.")
@rename(moved="from")
@describe(moved="The station to move, once all six stand")
@autocomplete(moved=completion.movable_station)
async def build(interaction: Interaction, moved: str | None = None) -> None:
    await serve(interaction, lambda ctx: actions.build(ctx, moved=named(CITY, moved)))


@command(description="Give or take a City card. Outside your turn, offer one in advance.")
@describe(card="The card that changes hands", player="The other player's role")
@autocomplete(card=completion.shareable, player=completion.player)
async def share(interaction: Interaction, card: str | None = None, player: str | None = None) -> None:
    async def step(ctx: Context) -> Outcome:
        return await share_or_offer(ctx, await seat_named(ctx, player), named(CARD, card))

    await serve(interaction, step)


@command(description="Discover a cure at a research station.")
@describe(color="Which disease")
@autocomplete(color=completion.curable)
async def cure(interaction: Interaction, color: str | None = None) -> None:
    await serve(interaction, lambda ctx: actions.cure(ctx, named(COLOR, color)))


@command(description="As the Contingency Planner, store an Event from the discard pile.")
@describe(event="Which Event")
@autocomplete(event=completion.retrievable)
async def retrieve(interaction: Interaction, event: str | None = None) -> None:
    await serve(interaction, lambda ctx: actions.retrieve(ctx, card=named(EVENT, event)))


@command(description="Discard a card when you hold more than seven.")
@describe(card="Which card")
@autocomplete(card=completion.discardable)
async def discard(interaction: Interaction, card: str) -> None:
    await serve(interaction, lambda ctx: discarding.discard(ctx, card=named(CARD, card)))


@command(description="End your turn, and draw.")
@rename(until="pass_until")
@describe(until="Also pass your Event windows for this turn, until your next turn, or until it matters")
async def end(
    interaction: Interaction, until: Literal["turn", "my-turn", "it-matters"] | None = None
) -> None:
    await serve(interaction, always(EndTurn(until="matters" if until == "it-matters" else until or "window")))


@command(description="Take back the latest move, if nothing has been revealed since.")
async def undo(interaction: Interaction) -> None:
    await serve(interaction, always(Undo()))


@command(description="Try a whole turn in private, then commit or suggest it.")
@describe(steps="Such as: chicago, treat, fly to paris, build", turn="This turn, or your own coming one")
async def plan(
    interaction: Interaction, steps: Range[str, 1, PLAN_LIMIT], turn: Literal["this", "mine"] | None = None
) -> None:
    await serve(interaction, lambda ctx: try_plan(ctx, steps, turn))
