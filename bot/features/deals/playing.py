"""Opening a table for a deal that others can play too."""

from typing import Annotated, Any

import msgspec
from msgspec.structs import replace

from bot.features.deals.lookup import day_meant, find, of_the_day
from bot.features.deals.spoilers import finished
from bot.features.deals.standings import show_standings
from bot.features.threads.placement import options_of, place, settings_of
from bot.host import lobby
from bot.host.deals import Deal, day_of
from bot.host.lobby import NewLobby
from bot.host.newcomers import check_not_playing
from bot.host.options import Difficulty, Options
from bot.host.player import Player
from bot.ui.arguments import DealCode, Flag, Large, Settings
from bot.ui.context import Context, Outcome
from bot.ui.control_ids import Press
from bot.ui.controls import control
from bot.ui.page import Button, Page, in_rows
from bot.ui.words import name_of, shape_of
from engine.language import _
from engine.refusal import Refusal


async def _to_play(ctx: Context, text: str, difficulty: Difficulty | None) -> Deal | None:
    """None for today's daily deal, which is found as the game begins."""
    if (day := await day_meant(ctx, text)) is None:
        return await find(ctx, text)
    if day == day_of(ctx.service.clock.unix_time()):
        return None
    found = await of_the_day(ctx, day)
    found = [deal for deal in found if deal.difficulty == difficulty] or found
    if len(found) > 1:
        codes = "; ".join(f"`{deal.code}` ({shape_of(deal)})" for deal in found)
        raise Refusal(_("That day had several daily deals. Give the code of one: {codes}.", codes=codes))
    return found[0]


async def start_deal(ctx: Context, text: str, chosen: dict[str, Any], thread: bool | None) -> Outcome:
    deal = await _to_play(ctx, text, chosen.get("difficulty"))
    if chosen.get("roles") == "chosen":
        raise Refusal(_("The deal decides the roles, so leave `roles:` out."))
    if deal and chosen.get("difficulty", deal.difficulty) != deal.difficulty:
        raise Refusal(
            _(
                "{deal:Plain} is {difficulty_and_seats}, so leave `difficulty:` out.",
                deal=name_of(deal),
                difficulty_and_seats=shape_of(deal),
            )
        )
    return await _open(ctx, deal, msgspec.convert(chosen, Options), thread)


@control("deal")
async def play_deal(
    ctx: Context,
    code: Annotated[str, DealCode()],
    in_thread: Flag = False,
    even_if_closed: Flag = False,
    settings: Settings = (),
) -> Outcome:
    """Without a code, the daily deal."""
    deal = await find(ctx, code) if code else None
    if deal and ctx.source and not ctx.source.private:
        # A card of format 3 was not noted, and a crash may have come before a newer one was.
        await ctx.service.challenges.note_card(*ctx.place(), ctx.source.id, deal)
    return await _open(ctx, deal, options_of(settings), in_thread or None, even_if_closed)


@control("retry")
async def retry_game(ctx: Context, game: Large = 0) -> Outcome:
    """Without a game, it is the button of a closing message, which invites the same team."""
    table = await finished(ctx, game) if game else await ctx.table()
    if table.scenario:
        raise Refusal(_("That game began from a position, so it has no deal. `/pandemic start` deals anew."))
    if table.deal is None:
        raise Refusal(
            _("That game is older than deal codes, so it cannot be retried. `/pandemic start` deals anew.")
        )
    team = None
    if not game and table.seats_of(ctx.user):
        _options, team = lobby.rematch(table, ctx.user, same_roles=False)
    return await _open(ctx, await find(ctx, table.deal.code), table.options, None, True, team)


async def _open(
    ctx: Context,
    deal: Deal | None,
    options: Options,
    thread: bool | None,
    even_if_closed: bool = False,
    team: lobby.Team | None = None,
) -> Outcome:
    """Without a deal, for the daily one."""
    deals, (guild, _channel) = ctx.service.deals, ctx.place()
    options = replace(options, roles="dealt", difficulty=deal.difficulty if deal else options.difficulty)
    code, settings = deal.code if deal else "", settings_of(options)
    if deal:
        if await deals.is_in_its_first_game(guild, deal):
            raise Refusal(
                _("The game of {deal} is not over yet. Its code works once it is.", deal=name_of(deal))
            )
        check_not_playing(await deals.past(guild, deal, ctx.user))
        if deal.is_closed(ctx.service.clock.unix_time()) and not even_if_closed:
            return closed_page(deal, play_deal.press(code, bool(thread), True, settings))
    players, invited = team or ([Player(ctx.user)], {})
    new = NewLobby(options, players, deal=deal, daily=deal is None, invited=invited)
    return await place(ctx, new, thread, play_deal.press(code, True, even_if_closed, settings))


def closed_page(deal: Deal, play_anyway: Press) -> Page:
    # Translators: {when} is such as "2 days ago".
    text = _(
        "{deal:Plain} closed {when}, so a new game on it is not ranked.",
        deal=name_of(deal),
        when=f"<t:{deal.closes:.0f}:R>",
    )
    buttons = [
        Button(_("Standings"), show_standings.press(deal.code)),
        Button(_("Play it unranked"), play_anyway),
    ]
    return Page(text, in_rows(buttons))
