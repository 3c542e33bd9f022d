"""The commands that only look, and the personal ones."""

from typing import Any, Literal

from discord.app_commands import Choice, Range, autocomplete, choices, describe

from bot.discord.commands import completion
from bot.discord.commands.declaring import command, plain_command
from bot.discord.commands.options import bare
from bot.discord.commands.translating import LANGUAGE_CHOICES
from bot.features.directory.my_games import my_games
from bot.features.help.help import look_up_rule
from bot.features.hints.hints import give_hint
from bot.features.looks.board import board_in_words, show_odds, show_piles, zoom_in
from bot.features.looks.log import read_log
from bot.features.preferences.preferences import change_preferences
from bot.features.table.seat import show_hand
from bot.host.requests import Repost
from bot.ui.context import Context, Outcome
from bot.ui.times import hours, zones
from engine.names import CITY, Names, shown
from render.board import REGIONS
from render.board.layout import region_name

plain_command("hand", "Your cards, and whatever the game is asking of you.", show_hand)
plain_command("piles", "Both decks and both discard piles.", show_piles)
plain_command("odds", "The exact chances of an Epidemic, of each infection, and of an outbreak.", show_odds)
plain_command("hint", "What the computer would do in your place, and why.", give_hint)
plain_command("games", "Your games, with those that wait for you first.", my_games, dms=True)


_ZOOMS = Names[int | str](
    "region or city",
    {**CITY.things, **{name: name for name in REGIONS}},
    lambda name: region_name(name) if name in REGIONS else shown(name),
)


@command("board", "Post the table again, or look closer.")
@describe(zoom="A region, or a city and its surroundings", text="The position in words")
@autocomplete(zoom=completion.zoom)
async def board(ctx: Context, zoom: str | None = None, text: bool = False) -> Outcome:
    if text:
        return await board_in_words(ctx)
    if zoom is None:
        return Repost()
    found = _ZOOMS.find(bare(zoom))
    return await (zoom_in(ctx, found) if isinstance(found, str) else zoom_in(ctx, city=found))


@command("log", "The game so far, turn by turn.")
@describe(turn="The turn to open at")
async def log(ctx: Context, turn: Range[int, 1, 60] | None = None) -> Outcome:
    return await read_log(ctx, turn)


@command("rules", "Look up a rule, or see the reference card.", dms=True)
@describe(topic="An action, role, Event or question")
@autocomplete(topic=completion.topic)
async def rules(ctx: Context, topic: str | None = None) -> Outcome:
    return await look_up_rule(ctx, topic)


@command("preferences", "See or change how all your games treat you.", dms=True)
@describe(
    prompts="When you are asked about your Events",
    move_my_pawn="Teammates may move your pawn without asking",
    share_cards="Teammates may give and take cards without asking",
    dm_turns="Turn pings also come by DM",
    time_zone="Such as Europe/Berlin or UTC+2",
    quiet_hours="No pings and no running clock, such as 22:00-07:00; or off",
    language="Of what only you see",
)
@choices(language=[Choice(name="As in my Discord", value="discord"), *LANGUAGE_CHOICES])
@autocomplete(time_zone=completion.time_zone)
async def preferences(
    ctx: Context,
    prompts: Literal["every", "when-it-matters", "table"] | None = None,
    move_my_pawn: bool | None = None,
    share_cards: bool | None = None,
    dm_turns: bool | None = None,
    time_zone: str | None = None,
    quiet_hours: str | None = None,
    language: str | None = None,
) -> Outcome:
    switches = {"move_my_pawn": move_my_pawn, "share_cards": share_cards, "dm_turns": dm_turns}
    changes: dict[str, Any] = {name: value for name, value in switches.items() if value is not None}
    if prompts:
        changes["prompts"] = None if prompts == "table" else prompts
    if time_zone:
        changes["time_zone"] = zones.time_zone(time_zone)
    if quiet_hours:
        changes["quiet"] = hours.quiet_hours(quiet_hours)
    if language:
        changes["language"] = None if language == "discord" else language
    return await change_preferences(ctx, **changes)
