"""Looking at the board, the piles and the odds. Anyone may, and sees what they may know."""

import asyncio
from typing import Annotated

from bot.features.deals.spoilers import show_cards
from bot.ui.arguments import OneOf
from bot.ui.context import Context, Outcome
from bot.ui.controls import control
from bot.ui.page import Embed, Menu, Option, Page, Section
from engine.advisor.odds import Odds
from engine.advisor.odds import odds as work_out
from engine.language import _
from engine.world import City
from render import cards
from render.board import REGIONS
from render.board.layout import region_name
from render.odds import GAME_OVER, describe_odds
from render.position import describe


@control("zoom")
async def zoom_in(
    ctx: Context, region: Annotated[str | None, OneOf.in_order(*REGIONS)] = None, *, city: City | None = None
) -> Outcome:
    subject = region or city
    regions = Menu(_("Zoom in on…"), [Option(region_name(name), zoom_in.press(name)) for name in REGIONS])
    if subject is None:
        return Page(
            _("Which part of the board? `/board zoom:` also takes a city."), [regions], await ctx.table()
        )
    scene = await ctx.scene()
    await show_cards(ctx, scene.table, zoom_in.press(region))
    return Page(rows=[regions], table=scene.table, file=scene.board(zoom=subject))


@control("text")
async def board_in_words(ctx: Context) -> Outcome:
    await show_cards(ctx, await ctx.table(), board_in_words.press())
    return Page(embed=Embed(describe((await ctx.table()).view()), _("The board")))


@control("piles")
async def show_piles(ctx: Context) -> Outcome:
    await show_cards(ctx, await ctx.table(), show_piles.press())
    card = Embed()
    for heading, lines in cards.piles(await ctx.view()).items():
        card.sections.append(Section(heading, "\n".join(lines)))
    return Page(embed=card)


@control("odds")
async def show_odds(ctx: Context) -> Outcome:
    scene, seen = await ctx.scene(), await ctx.view()
    if scene.table.status == "abandoned":
        return Page(GAME_OVER())
    await show_cards(ctx, scene.table, show_odds.press())
    chances = await asyncio.to_thread(work_out, seen)
    return Page(embed=Embed(describe_odds(seen, chances), _("Odds")), file=scene.board(heat=heat_of(chances)))


def heat_of(chances: Odds) -> dict[City, float]:
    cities = chances.if_epidemic.cities if chances.if_epidemic and chances.epidemic == 1 else chances.cities
    return {city: float(chance) for city, chance in cities.items()}
