"""The commands of a turn."""

from typing import Literal

from discord.app_commands import Range, autocomplete, describe, rename

from bot.discord.commands import completion
from bot.discord.commands.declaring import command, plain_command
from bot.discord.commands.options import named, seat_named
from bot.features.plans.plans import try_plan
from bot.features.turn import actions, discarding
from bot.features.turn.ending import undo
from bot.features.turn.sharing import share_or_offer
from bot.features.turn.travel import go
from bot.host.requests import EndTurn
from bot.ui.context import Context, Outcome
from engine.advisor.plan import PLAN_LIMIT
from engine.names import CARD, CITY, COLOR, EVENT

plain_command("undo", "Take back the latest move, if nothing has been revealed since.", undo)


Way = Literal["drive", "direct", "charter", "shuttle", "dispatch", "operations"]


@command("move", "Move to a city, near or far. A card is never spent without asking.")
@describe(city="Where to", by="How, if you want one way only", pawn="The Dispatcher may move a teammate")
@autocomplete(city=completion.destination, pawn=completion.movable_pawn)
async def move(ctx: Context, city: str, by: Way | None = None, pawn: str | None = None) -> Outcome:
    await ctx.acting()
    return await go(ctx, await seat_named(ctx, pawn), named(CITY, city), by=by)


@command("treat", "Treat a disease in your city.")
@describe(color="Which disease, if there are several")
@autocomplete(color=completion.treatable)
async def treat(ctx: Context, color: str | None = None) -> Outcome:
    return await actions.treat(ctx, named(COLOR, color))


@command("build", "Build a research station in your city.")
@rename(moved="from")
@describe(moved="The station to move, once all six stand")
@autocomplete(moved=completion.movable_station)
async def build(ctx: Context, moved: str | None = None) -> Outcome:
    return await actions.build(ctx, moved=named(CITY, moved))


@command("share", "Give or take a City card. Outside your turn, offer one in advance.")
@describe(card="The card that changes hands", player="The other player's role")
@autocomplete(card=completion.shareable, player=completion.player)
async def share(ctx: Context, card: str | None = None, player: str | None = None) -> Outcome:
    return await share_or_offer(ctx, await seat_named(ctx, player), named(CARD, card))


@command("cure", "Discover a cure at a research station.")
@describe(color="Which disease")
@autocomplete(color=completion.curable)
async def cure(ctx: Context, color: str | None = None) -> Outcome:
    return await actions.cure(ctx, named(COLOR, color))


@command("retrieve", "As the Contingency Planner, store an Event from the discard pile.")
@describe(event="Which Event")
@autocomplete(event=completion.retrievable)
async def retrieve(ctx: Context, event: str | None = None) -> Outcome:
    return await actions.retrieve(ctx, card=named(EVENT, event))


@command("discard", "Discard a card when you hold more than seven.")
@describe(card="Which card")
@autocomplete(card=completion.discardable)
async def discard(ctx: Context, card: str) -> Outcome:
    return await discarding.discard(ctx, card=named(CARD, card))


@command("end", "End your turn, and draw.")
@rename(until="pass_until")
@describe(until="Also pass your Event windows for this turn, until your next turn, or until it matters")
async def end(ctx: Context, until: Literal["turn", "my-turn", "it-matters"] | None = None) -> Outcome:
    return EndTurn(until="matters" if until == "it-matters" else until or "window")


@command("plan", "Try a whole turn in private, then commit or suggest it.")
@describe(steps="Such as: chicago, treat, fly to paris, build", turn="This turn, or your own coming one")
async def plan(
    ctx: Context, steps: Range[str, 1, PLAN_LIMIT], turn: Literal["this", "mine"] | None = None
) -> Outcome:
    return await try_plan(ctx, steps, turn)
