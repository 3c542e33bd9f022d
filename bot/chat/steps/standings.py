"""How the teams did on a deal."""

from bot.chat.controls import verbs
from bot.chat.inbound.context import Context, Outcome
from bot.chat.page import Page
from bot.chat.pages.deals import TEAMS_A_PAGE, standings_page, which_standings
from bot.chat.steps.deals import find, is_daily
from bot.host.deals import Deal
from bot.host.scores import RANKED
from engine.refusal import Refusal

MOST_OFFERED = 12


async def standings(ctx: Context, text: str | None) -> Outcome:
    deals = await _meant(ctx, text)
    if not deals:
        raise Refusal(
            "Nobody has begun today's daily deal yet. `/pandemic start deal:daily` does, and `deal:` here "
            "also takes a code or a challenge's name."
        )
    if len(deals) > 1:
        return which_standings(deals[:MOST_OFFERED])
    page = await _page(ctx, deals[0], 0)
    page.public = True
    return page


async def turn_to(ctx: Context, verb: verbs.Standings) -> Outcome:
    return await _page(ctx, await find(ctx, verb.code), verb.page)


async def _meant(ctx: Context, text: str | None) -> list[Deal]:
    """By default, the deal of this channel's game and the open ones; or else the latest challenge."""
    if text and not is_daily(text):
        return [await find(ctx, text)]
    service, (guild, channel) = ctx.service, ctx.place()
    now = service.clock.unix_time()
    daily = await service.deals.closing_after(guild, "daily", now, MOST_OFFERED)
    if text:
        return daily
    here = (await ctx.table()).deal if await service.games.in_channel(channel) else None
    if here and here.kind != "game":
        return [here]
    challenges = await service.deals.closing_after(guild, "challenge", now, MOST_OFFERED)
    found = [*filter(None, [here]), *challenges, *daily]
    return found or await service.deals.closing_after(guild, "challenge", 0, 1)


async def _page(ctx: Context, deal: Deal, page: int) -> Page:
    store, (guild, _) = ctx.service.standings, ctx.place()
    teams = {league: await store.teams(guild, deal, league) for league in RANKED}
    page = min(page, (max(1, *teams.values()) - 1) // TEAMS_A_PAGE)
    leagues = {
        league: (count, await store.page(guild, deal, league, page * TEAMS_A_PAGE, TEAMS_A_PAGE))
        for league, count in teams.items()
    }
    return standings_page(deal, leagues, await ctx.service.deals.computers(guild, deal), page)
