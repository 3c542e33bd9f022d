"""`/pandemic`: challenges, standings and finished games."""

from typing import Literal

from discord import Interaction, User
from discord.app_commands import autocomplete, describe, rename

from bot.chat.commands import completing
from bot.chat.commands.reading import serve
from bot.chat.commands.server import pandemic as pandemic
from bot.chat.controls import verbs
from bot.chat.steps import deals, history, standings
from bot.host.options import Difficulty


@pandemic.command(description="For moderators: open a named deal that every team can play.")
@rename(name="title")
@describe(
    name=f"Up to {deals.NAME_LIMIT} characters. An open challenge's title posts its card again",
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
    await serve(interaction, lambda ctx: deals.challenge(ctx, name, closes, difficulty, seats))


@pandemic.command(name="standings", description="Rank the teams that have played a deal.")
@describe(deal="A code, a challenge's name, daily, yesterday or a date")
@autocomplete(deal=completing.deal)
async def standings_(interaction: Interaction, deal: str | None = None) -> None:
    await serve(interaction, lambda ctx: standings.standings(ctx, deal))


@pandemic.command(name="history", description="List finished games, each with its log, record and retry.")
@describe(player="Whose games; by default the whole server's")
async def history_(interaction: Interaction, player: User | None = None) -> None:
    await serve(interaction, lambda ctx: history.history(ctx, verbs.History(player.id if player else 0)))
