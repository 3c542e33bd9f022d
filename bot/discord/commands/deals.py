"""`/pandemic`: challenges, standings and finished games."""

from typing import Literal

from discord import User
from discord.app_commands import autocomplete, describe, rename

from bot.discord.commands import completion
from bot.discord.commands.declaring import command
from bot.features.deals.challenges import open_challenge
from bot.features.deals.standings import standings_of
from bot.features.history.games import list_games
from bot.host.challenges import NAME_LIMIT
from bot.host.options import Difficulty
from bot.ui.context import Context, Outcome


@command("pandemic challenge", "For moderators: open a named deal that every team can play.")
@rename(name="title")
@describe(
    name=f"Up to {NAME_LIMIT} characters. An open challenge's title posts its card again",
    closes="A date such as 2030-06-30, or a time such as 3 days; by default 7 days",
    difficulty="Four, five or six Epidemics; by default introductory",
    seats="At each table; by default 2",
)
async def challenge(
    ctx: Context,
    name: str | None = None,
    closes: str | None = None,
    difficulty: Difficulty | None = None,
    seats: Literal[2, 3, 4] | None = None,
) -> Outcome:
    return await open_challenge(ctx, name, closes, difficulty, seats)


@command("pandemic standings", "Rank the teams that have played a deal.")
@describe(deal="A code, a challenge's name, daily, yesterday or a date")
@autocomplete(deal=completion.deal)
async def standings(ctx: Context, deal: str | None = None) -> Outcome:
    return await standings_of(ctx, deal)


@command("pandemic history", "List finished games, each with its log, record and retry.")
@describe(player="Whose games; by default the whole server's")
async def history(ctx: Context, player: User | None = None) -> Outcome:
    return await list_games(ctx, player.id if player else 0)
