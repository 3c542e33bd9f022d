"""A server's finished games, from anywhere in it."""

from contextlib import suppress

from bot.chat.controls import verbs
from bot.chat.inbound.context import Context, Outcome
from bot.chat.page import Button, in_rows
from bot.chat.pages.deals import WouldSee
from bot.chat.pages.ending import record_page
from bot.chat.pages.history import GAMES_A_PAGE, history_page
from bot.chat.pages.log import log_page
from bot.chat.sight import in_sight
from bot.chat.steps import deals
from bot.host.newcomers import CostsRanking
from bot.host.table import Table
from bot.store.games import Damaged
from engine.refusal import Refusal


async def history(ctx: Context, asked: verbs.History) -> Outcome:
    standings, (guild, _) = ctx.service.standings, ctx.place()
    games = await standings.finished(guild, asked.player, asked.before, GAMES_A_PAGE + 1)
    tables = []
    for game in games[:GAMES_A_PAGE]:
        with suppress(Damaged):
            tables.append(await ctx.service.load(game))
    older = verbs.History(asked.player, games[GAMES_A_PAGE - 1]) if games[GAMES_A_PAGE:] else None
    unranked = {each.id for each in tables if each.scenario or not await standings.is_ranked(each.id)}
    return history_page(tables, unranked, asked, older)


async def finished(ctx: Context, game: int) -> Table:
    table = await ctx.service.games.load(game)
    if table is None or table.status != "finished" or table.guild != ctx.place()[0]:
        raise Refusal("This server has no such finished game. `/pandemic history` lists those that it has.")
    return table


async def show_cards(ctx: Context, table: Table, again: verbs.Verb) -> None:
    """Before anything that shows this table's cards. `again` asks for the same, if they must agree first."""
    if table.shown_deal is None or not table.begun or ctx.user in table.people:
        return
    try:
        await ctx.service.show_deal(table.guild, table.shown_deal, ctx.user, table, anyway=ctx.anyway)
    except CostsRanking as question:
        raise WouldSee(question, again) from None


async def revisited(ctx: Context, game: int, again: verbs.Verb) -> Table:
    """A finished game whose cards this person is about to see."""
    table = await finished(ctx, game)
    if ctx.user not in table.people and not await in_sight(ctx.interaction, [table]):
        raise Refusal(
            "That game was played in a channel that you cannot see, so only its players can read it."
        )
    await show_cards(ctx, table, again)
    return table


async def log(ctx: Context, asked: verbs.PastLog) -> Outcome:
    table = await revisited(ctx, asked.game, asked)
    turn = max(min(asked.turn, table.turn), 1)
    entries = await ctx.service.games.log(table, turn)
    page = log_page(table, entries, table.view_for(ctx.user), turn, asked.part)
    # The table's own controls answer to an onlooker only in its channel.
    buttons = [
        Button(button.label, verbs.PastLog(table.id, button.verb.turn or 1, button.verb.part))
        for row in page.rows
        for button in row
        if isinstance(button, Button) and isinstance(button.verb, verbs.Log)
    ]
    page.rows = in_rows(buttons)
    return page


async def record(ctx: Context, game: int) -> Outcome:
    table = await revisited(ctx, game, verbs.PastRecord(game))
    return record_page(table, await ctx.service.games.log(table), "that game")


async def retry(ctx: Context, game: int) -> Outcome:
    """Without a game, it is the button of a closing message, which invites the same team."""
    table = await finished(ctx, game) if game else await ctx.table()
    return await deals.retry(ctx, table, same_team=not game)
