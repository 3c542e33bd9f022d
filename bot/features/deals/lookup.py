"""From what somebody typed to the deal that it names."""

from bot.host.deals import Deal, as_code, day_named
from bot.ui.context import Context
from engine.language import _
from engine.refusal import Refusal

DAILY = "daily"


def tidy_name(text: str) -> str:
    return " ".join("".join(char for char in text if char.isprintable() or char.isspace()).split())


async def _known_as(ctx: Context, text: str) -> Deal | None:
    deals, (guild, _channel), name = ctx.service.deals, ctx.place(), tidy_name(text)
    # A client sends an autocomplete choice's whole label, code first, when the option was edited afterward.
    return await deals.by_code(guild, as_code(name.split("·")[0])) or await deals.challenge(guild, name)


async def day_meant(ctx: Context, text: str) -> str | None:
    """The date of the daily deals that this text names, if it names no other deal."""
    return None if await _known_as(ctx, text) else day_named(text, ctx.service.clock.unix_time())


async def find(ctx: Context, text: str) -> Deal:
    """By its code, or by a challenge's name."""
    if deal := await _known_as(ctx, text):
        return deal
    raise Refusal(
        _(
            "This server has no such deal. Give a code of eight letters and digits, a challenge's name, "
            "`daily`, `yesterday` or a date such as 2030-06-30. A code works only in the server where it was "
            "dealt, and `/pandemic history` lists those."
        )
    )


async def of_the_day(ctx: Context, day: str) -> list[Deal]:
    if found := await ctx.service.deals.of_the_day(ctx.place()[0], day):
        return found
    raise Refusal(
        _("Nobody has begun a daily deal of {date}. `/pandemic start deal:daily` plays today's.", date=day)
    )
