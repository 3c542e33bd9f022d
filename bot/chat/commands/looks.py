"""The commands that only look, and the personal ones."""

from typing import Any, Literal

from discord import Interaction
from discord.app_commands import Range, autocomplete, command, describe

from bot.chat import typed
from bot.chat.commands import completing
from bot.chat.commands.reading import bare, serve
from bot.chat.inbound.context import Context, Outcome
from bot.chat.steps import hints, looks, personal
from bot.chat.steps.rules import look_up
from bot.host.requests import Repost
from engine.names import CITY, Names
from render.board import REGIONS

_ZOOMS = Names[int | str]("region or city", {**CITY.things, **{name: name for name in REGIONS}})


@command(description="Post the table again, or look closer.")
@describe(zoom="A region, or a city and its surroundings", text="The position in words")
@autocomplete(zoom=completing.zoom)
async def board(interaction: Interaction, zoom: str | None = None, text: bool = False) -> None:
    async def step(ctx: Context) -> Outcome:
        if text:
            return await looks.text(ctx)
        return Repost() if zoom is None else await looks.zoom(ctx, _ZOOMS.find(bare(zoom)))

    await serve(interaction, step)


@command(description="Your cards, and whatever the game is asking of you.")
async def hand(interaction: Interaction) -> None:
    await serve(interaction, looks.hand)


@command(description="Both decks and both discard piles.")
async def piles(interaction: Interaction) -> None:
    await serve(interaction, looks.piles)


@command(description="The game so far, turn by turn.")
@describe(turn="The turn to open at")
async def log(interaction: Interaction, turn: Range[int, 1, 60] | None = None) -> None:
    await serve(interaction, lambda ctx: looks.log(ctx, turn))


@command(description="The exact chances of an Epidemic, of each infection, and of an outbreak.")
async def odds(interaction: Interaction) -> None:
    await serve(interaction, looks.odds)


@command(description="What the computer would do in your place, and why.")
async def hint(interaction: Interaction) -> None:
    await serve(interaction, hints.hint)


@command(description="Look up a rule, or see the reference card.")
@describe(topic="An action, role, Event or question")
@autocomplete(topic=completing.topic)
async def rules(interaction: Interaction, topic: str | None = None) -> None:
    await serve(interaction, lambda ctx: look_up(ctx, topic))


@command(description="Your games, with those that wait for you first.")
async def games(interaction: Interaction) -> None:
    await serve(interaction, personal.games)


@command(description="See or change how all your games treat you.")
@describe(
    prompts="When you are asked about your Events",
    move_my_pawn="Teammates may move your pawn without asking",
    share_cards="Teammates may give and take cards without asking",
    dm_turns="Turn pings also come by DM",
    time_zone="Such as Europe/Berlin or UTC+2",
    quiet_hours="No pings and no running clock, such as 22:00-07:00; or off",
)
@autocomplete(time_zone=completing.time_zone)
async def preferences(
    interaction: Interaction,
    prompts: Literal["every", "when-it-matters", "table"] | None = None,
    move_my_pawn: bool | None = None,
    share_cards: bool | None = None,
    dm_turns: bool | None = None,
    time_zone: str | None = None,
    quiet_hours: str | None = None,
) -> None:
    async def step(ctx: Context) -> Outcome:
        switches = {"move_my_pawn": move_my_pawn, "share_cards": share_cards, "dm_turns": dm_turns}
        changes: dict[str, Any] = {name: value for name, value in switches.items() if value is not None}
        if prompts:
            changes["prompts"] = None if prompts == "table" else prompts
        if time_zone:
            changes["time_zone"] = typed.time_zone(time_zone)
        if quiet_hours:
            changes["quiet"] = typed.quiet_hours(quiet_hours)
        return await personal.preferences(ctx, **changes)

    await serve(interaction, step)
