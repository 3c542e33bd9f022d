"""Reviewing a finished game, and stepping through it."""

import asyncio
from functools import partial

from bot.chat.controls import verbs
from bot.chat.inbound.context import Context, Outcome
from bot.chat.page import Page
from bot.chat.pages.review import failed_page, review_page, turn_page, working_page
from bot.chat.steps import history
from bot.host.history import played_turns
from engine.advisor.review import Review
from engine.advisor.review.turns import PlayedTurn
from engine.refusal import Refusal


async def _turns(ctx: Context, asked: verbs.Review | verbs.PastTurn) -> list[PlayedTurn]:
    table = await history.revisited(ctx, asked.game, asked)
    return played_turns(table, await ctx.service.games.log(table))


async def latest(ctx: Context) -> Outcome:
    game = await ctx.service.games.in_channel(ctx.place()[1], "finished")
    if game is None:
        raise Refusal(
            "No game has been finished here, and a review comes only after the end. "
            "`/pandemic history` has this server's others."
        )
    return await review(ctx, game)


async def review(ctx: Context, game: int) -> Outcome:
    turns = await _turns(ctx, verbs.Review(game))
    if kept := await ctx.service.reviews.kept(game):
        return review_page(game, kept)
    assert ctx.reviewer
    page = working_page(game, len(turns))
    page.successor = partial(_when_made, game, await ctx.reviewer.ask(game))
    return page


async def _when_made(game: int, work: asyncio.Task[Review | None]) -> Page | None:
    await asyncio.wait([work])
    if work.cancelled():  # The bot is stopping. The next process makes it, and Check again shows it.
        return None
    return review_page(game, made) if (made := work.result()) else failed_page(game)


async def turn(ctx: Context, asked: verbs.PastTurn) -> Outcome:
    turns = await _turns(ctx, asked)
    return turn_page(asked.game, turns, asked.turn, await ctx.service.reviews.kept(asked.game))
