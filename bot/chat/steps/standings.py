"""How the teams did on a deal."""

from bot.chat.controls import verbs
from bot.chat.inbound.context import Context, Outcome
from bot.chat.page import Page
from bot.chat.pages.deals import TEAMS_A_PAGE, standings_page, which_standings
from bot.chat.steps.deals import DAILY, day_meant, find, of_the_day
from bot.host.deals import Deal, day_of
from bot.host.options import DAY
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
    """By default, the deal of this channel's game and the current ones; or else the one that closed last."""
    service, (guild, channel) = ctx.service, ctx.place()
    now = service.clock.unix_time()
    daily = await service.deals.of_the_day(guild, day_of(now))
    daily = daily or await service.deals.of_the_day(guild, day_of(now - DAY))
    if text and text.strip().casefold() == DAILY:
        return daily
    if text:
        day = await day_meant(ctx, text)
        return await of_the_day(ctx, day) if day else [await find(ctx, text)]
    here = (await ctx.table()).deal if await service.games.in_channel(channel) else None
    if here and here.kind != "game":
        return [here]
    challenges = await service.deals.closing_after(guild, "challenge", now, MOST_OFFERED)
    if found := [*filter(None, [here]), *challenges, *daily]:
        return found
    closed = await service.deals.closing_after(guild, "challenge", 0, 1)
    closed += await service.deals.closing_after(guild, "daily", 0, MOST_OFFERED)
    return [deal for deal in closed if deal.closes == max(each.closes or 0 for each in closed)]


async def _page(ctx: Context, deal: Deal, page: int) -> Page:
    store, (guild, _) = ctx.service.standings, ctx.place()
    teams = [await store.teams(guild, deal, league) for league in RANKED]
    page = min(page, (max(1, *teams) - 1) // TEAMS_A_PAGE)
    leagues = await store.leagues(guild, deal, page * TEAMS_A_PAGE, TEAMS_A_PAGE)
    return standings_page(deal, leagues, await ctx.service.deals.computers(guild, deal), page)
