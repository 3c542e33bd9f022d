"""How the teams did on a deal."""

from collections.abc import Mapping, Sequence
from typing import Annotated

from bot.features.deals.lines import closing_line, computers_line, described, score_text, team_text
from bot.features.deals.lookup import DAILY, day_meant, find, of_the_day
from bot.host.deals import Deal, day_of
from bot.host.options import DAY
from bot.host.scores import RANKED, League, Score
from bot.store.standings import Standing
from bot.ui.arguments import DealCode, Large
from bot.ui.context import Context, Outcome
from bot.ui.controls import control
from bot.ui.page import Button, Page, in_rows
from engine.language import _, capital, labeled, lazy, ordinal, speaking
from engine.refusal import Refusal

MOST_OFFERED = 12


async def standings_of(ctx: Context, text: str | None) -> Outcome:
    deals = await _meant(ctx, text)
    if not deals:
        raise Refusal(
            _(
                "Nobody has begun today's daily deal yet. `/pandemic start deal:daily` does, and `deal:` "
                "here also takes a code or a challenge's name."
            )
        )
    if len(deals) > 1:
        return which_standings(deals[:MOST_OFFERED])
    with speaking(await ctx.public_language()):
        page = await _page(ctx, deals[0], 0)
    page.public = True
    return page


@control("standings")
async def show_standings(ctx: Context, code: Annotated[str, DealCode()], page: Large = 0) -> Outcome:
    return await _page(ctx, await find(ctx, code), page)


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
    store, (guild, _channel) = ctx.service.standings, ctx.place()
    teams = [await store.teams(guild, deal, league) for league in RANKED]
    page = min(page, (max(1, *teams) - 1) // TEAMS_A_PAGE)
    leagues = await store.leagues(guild, deal, page * TEAMS_A_PAGE, TEAMS_A_PAGE)
    return standings_page(deal, leagues, await ctx.service.deals.computers(guild, deal), page)


TEAMS_A_PAGE = 5
"""Of each league."""
_LEAGUES = {"unaided": lazy("Teams"), "aided": lazy("With hints or computer seats")}


def standings_page(
    deal: Deal, leagues: Mapping[League, tuple[int, Sequence[Standing]]], computers: Score | None, page: int
) -> Page:
    """Each league comes with its number of teams, and those of this page."""
    lines = [
        _("**Standings** of {deal}", deal=described(deal)),
        *(f"-# {line}" for line in closing_line(deal)),
    ]
    for league, (teams, shown) in leagues.items():
        lines += [f"__{_LEAGUES[league]()}__ ({teams})"] * bool(shown)
        for each in shown:
            place = f"**{ordinal(each.place)}** " * (each.score.won or teams > 1)
            lines.append(place + labeled(team_text(each.people), score_text(each.score)))
    most = max(teams for teams, _shown in leagues.values())
    if not most:
        lines.append(_("No team that was new to this deal has finished it yet."))
    if computers and most:  # Before that, it would be the first word on how hard the deal is.
        lines.append(computers_line(computers))
    # Translators: It leads to the better places of the standings, and "Lower ▶" to the worse ones.
    buttons = [Button(_("◀ Higher"), show_standings.press(deal.code, page - 1))] if page else []
    if most > (page + 1) * TEAMS_A_PAGE:
        buttons.append(Button(_("Lower ▶"), show_standings.press(deal.code, page + 1)))
    return Page("\n".join(lines), in_rows(buttons))


def which_standings(deals: Sequence[Deal]) -> Page:
    lines = [f"{number}. {capital(described(deal))}" for number, deal in enumerate(deals, 1)]
    buttons = [
        Button(_("Standings {number}", number=n), show_standings.press(deal.code))
        for n, deal in enumerate(deals, 1)
    ]
    return Page("\n".join([_("The standings of which deal?"), *lines]), in_rows(buttons))
