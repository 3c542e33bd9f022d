"""Looking at a game. Anyone may, and sees what their seat, or an onlooker, may know."""

import asyncio

from bot.chat.controls import verbs
from bot.chat.inbound.context import Context, Outcome
from bot.chat.page import Menu, Option, Page, embed
from bot.chat.pages.deals import deal_lines
from bot.chat.pages.hand import ahead_page, hand_page
from bot.chat.pages.lobby import options_text
from bot.chat.pages.log import log_page
from bot.chat.pages.waiting import waiting_for
from bot.chat.scene import roster
from bot.chat.steps.history import show_cards
from engine.advisor.odds import odds as work_out
from engine.world import City
from render import cards
from render import status as state_of_play
from render.board import REGIONS
from render.odds import GAME_OVER, describe_odds
from render.position import describe

_REGIONS = Menu("Zoom in on…", [Option(name, verbs.Zoom(name)) for name in REGIONS])


async def hand(ctx: Context) -> Outcome:
    await ctx.seated()
    return hand_page(await ctx.scene(), ctx.user)


async def ahead(ctx: Context) -> Outcome:
    return ahead_page(await ctx.playing(), ctx.user)


async def zoom(ctx: Context, subject: City | str | None) -> Outcome:
    if subject is None:
        return Page(
            "Which part of the board? `/board zoom:` also takes a city.", [_REGIONS], await ctx.table()
        )
    scene = await ctx.scene()
    await show_cards(ctx, scene.table, verbs.Zoom(subject if isinstance(subject, str) else None))
    return Page(rows=[_REGIONS], table=scene.table, file=scene.board(zoom=subject))


async def text(ctx: Context) -> Outcome:
    await show_cards(ctx, await ctx.table(), verbs.Text())
    return Page(embed=embed(describe((await ctx.table()).view()), "The board"))


async def piles(ctx: Context) -> Outcome:
    await show_cards(ctx, await ctx.table(), verbs.Piles())
    card = embed()
    for heading, lines in cards.piles(await ctx.view()).items():
        card.add_field(name=heading, value="\n".join(lines)[:1024], inline=False)
    return Page(embed=card)


async def log(ctx: Context, turn: int | None = None, part: int = 0) -> Outcome:
    table, seen = await ctx.table(), await ctx.view()
    turn = None if turn is None else max(min(turn, table.turn), 1)
    await show_cards(ctx, table, verbs.Log(turn, part))
    if turn is not None:
        return log_page(table, await ctx.service.games.log(table, turn), seen, turn, part)
    entries = await ctx.service.games.log(table, table.turn - 1)
    return log_page(table, entries, seen, entries[-1].turn if entries else 1, part)


async def odds(ctx: Context) -> Outcome:
    scene, seen = await ctx.scene(), await ctx.view()
    if scene.table.status == "abandoned":
        return Page(GAME_OVER)
    await show_cards(ctx, scene.table, verbs.Odds())
    chances = await asyncio.to_thread(work_out, seen)
    cities = chances.if_epidemic.cities if chances.if_epidemic and chances.epidemic == 1 else chances.cities
    heat = {city: float(chance) for city, chance in cities.items()}
    return Page(embed=embed(describe_odds(seen, chances), "Odds"), file=scene.board(heat=heat))


async def status(ctx: Context) -> Outcome:
    scene = await ctx.scene()
    table, lines = scene.table, []
    if not table.begun:
        lines = ["The lobby is open." if table.status == "lobby" else "The lobby has closed."]
    elif table.status in ("playing", "shelved"):
        lines = [f"**Turn {table.turn}**", *waiting_for(scene), state_of_play.tracks(table.view())]
    else:
        lines = [f"The latest game here is {table.status}.", state_of_play.tracks(table.view())]
    return Page(
        "\n".join([*lines, *roster(table), *deal_lines(table)]), embed=embed(options_text(table), "Settings")
    )
