"""Opening a challenge, and its card."""

import asyncio

from msgspec.structs import replace

from bot.features.deals.lines import closing_line
from bot.features.deals.lookup import find, tidy_name
from bot.features.deals.playing import play_deal
from bot.features.deals.standings import show_standings
from bot.host import challenges
from bot.host.deals import Deal, as_code, dealt_ahead, new_deal
from bot.host.options import Difficulty, Options
from bot.ui.context import Context, Outcome
from bot.ui.page import PRIMARY, Button, Page, in_rows
from bot.ui.times.closing import closing_time
from bot.ui.words import name_of, shape_of
from engine.language import _, ngettext, speaking
from engine.refusal import Refusal
from render.words import quoted


async def open_challenge(
    ctx: Context, name: str | None, closes: str | None, difficulty: Difficulty | None, seats: int | None
) -> Outcome:
    """Opens one. For the name of one that is open, it posts the card again."""
    service, (guild, _channel) = ctx.service, ctx.place()
    challenges.check_may_open(ctx.asker)
    now = service.clock.unix_time()
    running = await service.deals.closing_after(guild, "challenge", now, challenges.MOST_CHALLENGES)
    if name is None:
        if len(running) == 1 and not (closes or difficulty or seats):
            with speaking(running[0].language):
                return _card(ctx, running[0])
        raise Refusal(
            _("Give `title:` a new name to open a challenge, or an open one's to post its card again.")
        )
    name = tidy_name(name)
    by_code = await service.deals.by_code(guild, as_code(name.split("·")[0]))
    challenges.check_name(name, now, is_a_code=by_code is not None)
    if (deal := await service.deals.challenge(guild, name)) is None:
        zone = (await service.people.preferences([ctx.user]))[ctx.user].time_zone
        closing = await asyncio.to_thread(closing_time, closes or "7 days", now, zone)
        challenges.check_room(running)
        named = new_deal(
            service.rng, difficulty or Options().difficulty, seats or 2, "challenge", name, closing
        )
        named = replace(named, language=await ctx.public_language())
        await service.deals.add(guild, dealt_ahead(named, service.rng))
        deal = await find(ctx, name)  # Another moderator may have been first.
    elif deal.is_closed(now):
        raise Refusal(
            _("{deal:Plain} has closed, and its standings keep the name. Choose another.", deal=name_of(deal))
        )
    elif closes or difficulty or seats:
        raise Refusal(
            _(
                "{deal:Plain} is already open, and cannot be changed. Give only its name to post "
                "its card again, or choose another name.",
                deal=name_of(deal),
            )
        )
    with speaking(deal.language):
        return _card(ctx, deal)


def _card(ctx: Context, deal: Deal) -> Page:
    lines = [
        _("🏆 **A Pandemic challenge:** {name}", name=quoted(deal.name)),
        _(
            "{difficulty_and_seats}. Every table gets the same roles, cards and shuffles. "
            "Your first game counts.",
            difficulty_and_seats=shape_of(deal),
        ),
        *closing_line(deal),
        _("-# `/pandemic start deal:{code}` starts a table too.", code=deal.code),
    ]
    buttons = [
        Button(_("Start a table"), play_deal.press(deal.code, in_thread=True), PRIMARY),
        Button(_("Standings"), show_standings.press(deal.code)),
    ]
    return Page(
        "\n".join(lines),
        in_rows(buttons),
        public=True,
        on_posted=lambda message: ctx.service.challenges.note_card(*ctx.place(), message, deal),
    )


def closed_card(deal: Deal, standings: Page, still_playing: int) -> Page:
    """What a challenge's card turns into."""
    text = _("🏆 **This challenge has closed.**")
    if still_playing:
        text += " " + ngettext(
            "Still to end: {n} ranked game.", "Still to end: {n} ranked games.", still_playing
        )
    buttons = [
        Button(_("Standings"), show_standings.press(deal.code)),
        Button(_("Play it unranked"), play_deal.press(deal.code, in_thread=True, even_if_closed=True)),
    ]
    return Page(f"{text}\n{standings.text}", in_rows(buttons))
