"""A server's finished games, from anywhere in it."""

from contextlib import suppress

from bot.chat.controls import verbs
from bot.chat.inbound.context import Context, Outcome
from bot.chat.page import Button, in_rows
from bot.chat.pages.deals import name_of
from bot.chat.pages.ending import record_page
from bot.chat.pages.history import GAMES_A_PAGE, history_page
from bot.chat.pages.log import log_page
from bot.chat.sight import in_sight
from bot.chat.steps import deals
from bot.dealer import check_has_seen, check_not_playing
from bot.host.table import Table
from bot.store.games import Damaged
from engine.refusal import Refusal


async def history(ctx: Context, asked: verbs.History) -> Outcome:
    guild, _ = ctx.place()
    games = await ctx.service.standings.finished(guild, asked.player, asked.before, GAMES_A_PAGE + 1)
    tables = []
    for game in games[:GAMES_A_PAGE]:
        with suppress(Damaged):
            tables.append(await ctx.service.load(game))
    older = verbs.History(asked.player, games[GAMES_A_PAGE - 1]) if games[GAMES_A_PAGE:] else None
    return history_page(tables, asked, older)


async def finished(ctx: Context, game: int) -> Table:
    table = await ctx.service.games.load(game)
    if table is None or table.status != "finished" or table.guild != ctx.place()[0]:
        raise Refusal("This server has no such finished game. `/pandemic history` lists those that it has.")
    return table


async def check_no_spoiler(ctx: Context, table: Table) -> None:
    """A game's log and record show its deal to somebody who may yet be ranked on it."""
    if (deal := table.shown_deal) is None or ctx.user in table.people:
        return
    if deal.is_open(ctx.service.clock.unix_time()):
        raise Refusal(
            f"That would spoil {name_of(deal)}. Until it closes <t:{deal.closes:.0f}:R>, "
            "only a game's own players get its log and record."
        )
    await check_not_playing(ctx.service.deals, table.guild, deal, ctx.user)


async def check_in_sight(ctx: Context, table: Table) -> None:
    if ctx.user not in table.people and not await in_sight(ctx.interaction, [table]):
        raise Refusal(
            "That game was played in a channel that you cannot see, so only its players can read it."
        )


async def _readable(ctx: Context, game: int) -> Table:
    table = await finished(ctx, game)
    await check_no_spoiler(ctx, table)
    await check_in_sight(ctx, table)
    return table


async def revisited(ctx: Context, game: int) -> Table:
    """A game whose positions this person may see, with every hand."""
    service, table = ctx.service, await finished(ctx, game)
    if deal := table.shown_deal:
        await check_has_seen(service.deals, table.guild, deal, ctx.user, service.clock.unix_time())
    await check_in_sight(ctx, table)
    return table


async def log(ctx: Context, asked: verbs.PastLog) -> Outcome:
    table = await _readable(ctx, asked.game)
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
    table = await _readable(ctx, game)
    return record_page(table, await ctx.service.games.log(table), "that game")


async def retry(ctx: Context, game: int) -> Outcome:
    """Without a game, it is the button of a closing message, which seats the same team."""
    table = await finished(ctx, game) if game else await ctx.table()
    return await deals.retry(ctx, table, same_team=not game)
