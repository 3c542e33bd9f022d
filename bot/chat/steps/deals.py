"""Opening a table for a deal that others can play too."""

from typing import Any

import msgspec
from msgspec.structs import replace

from bot.chat import typed
from bot.chat.controls import verbs
from bot.chat.inbound.context import Card, Context, NewLobby, Outcome
from bot.chat.pages.deals import closed_page, name_of, shape_of
from bot.chat.steps import threads
from bot.host import lobby
from bot.host.deals import Deal, as_code, day_named, day_of, dealt_ahead, new_deal
from bot.host.newcomers import check_not_playing
from bot.host.options import Difficulty, Options
from bot.host.player import Player
from bot.host.table import Table
from engine.refusal import Refusal
from render.words import capital

DAILY = "daily"
NAME_LIMIT = 50
MOST_CHALLENGES = 20
"""Open at once in a server."""


def _tidy_name(text: str) -> str:
    return " ".join("".join(char for char in text if char.isprintable() or char.isspace()).split())


async def _known_as(ctx: Context, text: str) -> Deal | None:
    deals, (guild, _), name = ctx.service.deals, ctx.place(), _tidy_name(text)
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
        "This server has no such deal. Give a code of eight letters and digits, a challenge's name, `daily`, "
        "`yesterday` or a date such as 2030-06-30. A code works only in the server where it was dealt, and "
        "`/pandemic history` lists those."
    )


async def of_the_day(ctx: Context, day: str) -> list[Deal]:
    if found := await ctx.service.deals.of_the_day(ctx.place()[0], day):
        return found
    raise Refusal(f"Nobody has begun a daily deal of {day}. `/pandemic start deal:daily` plays today's.")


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
        raise Refusal(f"That day had several daily deals. Give the code of one: {codes}.")
    return found[0]


async def start(ctx: Context, text: str, chosen: dict[str, Any], thread: bool | None) -> Outcome:
    deal = await _to_play(ctx, text, chosen.get("difficulty"))
    if chosen.get("roles") == "chosen":
        raise Refusal("The deal decides the roles, so leave `roles:` out.")
    if deal and chosen.get("difficulty", deal.difficulty) != deal.difficulty:
        raise Refusal(f"{capital(name_of(deal))} is {shape_of(deal)}, so leave `difficulty:` out.")
    return await _open(ctx, deal, msgspec.convert(chosen, Options), thread)


async def play(ctx: Context, verb: verbs.PlayDeal) -> Outcome:
    deal = await find(ctx, verb.code) if verb.code else None
    if deal and (card := ctx.interaction.message) and not card.flags.ephemeral:
        # An older release did not note its cards, and a crash may have come before this one could.
        await ctx.service.challenges.note_card(*ctx.place(), card.id, deal)
    options = threads.options_of(verbs.StartInThread(verb.choices))
    return await _open(ctx, deal, options, verb.in_thread or None, verb.even_if_closed)


async def retry(ctx: Context, table: Table, *, same_team: bool) -> Outcome:
    if table.scenario:
        raise Refusal("That game began from a position, so it has no deal. `/pandemic start` deals anew.")
    if table.deal is None:
        raise Refusal(
            "That game is older than deal codes, so it cannot be retried. `/pandemic start` deals anew."
        )
    team = None
    if same_team and table.seats_of(ctx.user):
        _, team = lobby.rematch(table, ctx.user, same_roles=False)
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
    deals, (guild, _) = ctx.service.deals, ctx.place()
    options = replace(options, roles="dealt", difficulty=deal.difficulty if deal else options.difficulty)
    again = verbs.PlayDeal(
        deal.code if deal else "", True, even_if_closed, threads.asking_for(options).choices
    )
    if deal:
        if await deals.is_in_its_first_game(guild, deal):
            raise Refusal(f"The game of {name_of(deal)} is not over yet. Its code works once it is.")
        check_not_playing(await deals.past(guild, deal, ctx.user))
        if deal.is_closed(ctx.service.clock.unix_time()) and not even_if_closed:
            return closed_page(deal, replace(again, in_thread=bool(thread), even_if_closed=True))
    players, invited = team or ([Player(ctx.user)], {})
    new = NewLobby(options, players, deal=deal, daily=deal is None, invited=invited)
    return await threads.place(ctx, new, thread, again)


async def challenge(
    ctx: Context, name: str | None, closes: str | None, difficulty: Difficulty | None, seats: int | None
) -> Outcome:
    """Opens one. For the name of one that is open, it posts the card again."""
    service, (guild, _) = ctx.service, ctx.place()
    if not ctx.asker.moderator:
        raise Refusal("Only a moderator can open a challenge. `/pandemic start deal:daily` works for anyone.")
    now = service.clock.unix_time()
    running = await service.deals.closing_after(guild, "challenge", now, MOST_CHALLENGES)
    if name is None:
        if len(running) == 1 and not (closes or difficulty or seats):
            return Card(running[0])
        raise Refusal(
            "Give `title:` a new name to open a challenge, or an open one's to post its card again."
        )
    name = _tidy_name(name)
    if not 0 < len(name) <= NAME_LIMIT:
        raise Refusal(f"A challenge's name has 1 to {NAME_LIMIT} characters.")
    if day_named(name, now) or await service.deals.by_code(guild, as_code(name.split("·")[0])):
        raise Refusal("That name already means another deal. Choose a different one.")
    if (deal := await service.deals.challenge(guild, name)) is None:
        zone = (await service.people.preferences([ctx.user]))[ctx.user].time_zone
        closing = typed.closing_time(closes or "7 days", now, zone)
        if len(running) >= MOST_CHALLENGES:
            raise Refusal(
                f"This server has {MOST_CHALLENGES} challenges open, the limit. Wait until one closes."
            )
        named = new_deal(
            service.rng, difficulty or Options().difficulty, seats or 2, "challenge", name, closing
        )
        await service.deals.add(guild, dealt_ahead(named, service.rng))
        deal = await find(ctx, name)  # Another moderator may have been first.
    elif deal.is_closed(now):
        raise Refusal(
            f"{capital(name_of(deal))} has closed, and its standings keep the name. Choose another."
        )
    elif closes or difficulty or seats:
        raise Refusal(
            f"{capital(name_of(deal))} is already open, and cannot be changed. Give only its name to post "
            "its card again, or choose another name."
        )
    return Card(deal)
