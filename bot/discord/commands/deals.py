"""`/pandemic`: challenges, standings and finished games."""

from typing import Literal

from discord import Interaction, User
from discord.app_commands import autocomplete, command, describe, rename

from bot.discord.commands import completion
from bot.discord.commands.options import serve
from bot.features.deals.challenges import open_challenge
from bot.features.deals.standings import standings_of
from bot.features.history.games import list_games
from bot.host.challenges import NAME_LIMIT
from bot.host.options import Difficulty


@command(description="For moderators: open a named deal that every team can play.")
@rename(name="title")
@describe(
    name=f"Up to {NAME_LIMIT} characters. An open challenge's title posts its card again",
    closes="A date such as 2030-06-30, or a time such as 3 days; by default 7 days",
    difficulty="Four, five or six Epidemics; by default introductory",
    seats="At each table; by default 2",
)
async def challenge(
    interaction: Interaction,
    name: str | None = None,
    closes: str | None = None,
    difficulty: Difficulty | None = None,
    seats: Literal[2, 3, 4] | None = None,
) -> None:
    await serve(interaction, lambda ctx: open_challenge(ctx, name, closes, difficulty, seats))


@command(description="Rank the teams that have played a deal.")
@describe(deal="A code, a challenge's name, daily, yesterday or a date")
@autocomplete(deal=completion.deal)
async def standings(interaction: Interaction, deal: str | None = None) -> None:
    await serve(interaction, lambda ctx: standings_of(ctx, deal))


@command(description="List finished games, each with its log, record and retry.")
@describe(player="Whose games; by default the whole server's")
async def history(interaction: Interaction, player: User | None = None) -> None:
    await serve(interaction, lambda ctx: list_games(ctx, player.id if player else 0))
