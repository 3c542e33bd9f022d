"""Opening a table for a deal that others can play too."""

from typing import Any

import msgspec
from msgspec.structs import replace

from bot.chat import typed
from bot.chat.controls import verbs
from bot.chat.inbound.context import Context, NewLobby, Outcome
from bot.chat.pages.deals import challenge_card, closed_page, name_of, shape_of
from bot.chat.steps import threads
from bot.dealer import check_not_playing
from bot.host import lobby
from bot.host.deals import Deal, as_code, dealt_ahead, new_deal
from bot.host.options import Difficulty, Options
from bot.host.table import Player, Table
from engine.refusal import Refusal
from render.words import capital

DAILY = "daily"
NAME_LIMIT = 50
MOST_CHALLENGES = 20
"""Open at once in a server."""


def is_daily(text: str) -> bool:
    return text.strip().casefold() == DAILY


def _tidy_name(text: str) -> str:
    return " ".join("".join(char for char in text if char.isprintable() or char.isspace()).split())


async def find(ctx: Context, text: str) -> Deal:
    """By its code, or by a challenge's name."""
    deals, (guild, _), name = ctx.service.deals, ctx.place(), _tidy_name(text)
    # A client sends an autocomplete choice's whole label, code first, when the option was edited afterward.
    if deal := await deals.by_code(guild, as_code(name.split("·")[0])) or await deals.challenge(guild, name):
        return deal
    raise Refusal(
        "This server has no such deal. Give a code of eight letters and digits, a challenge's name, or "
        "`daily`. A code works only in the server where it was dealt, and `/pandemic history` lists those."
    )


async def start(ctx: Context, text: str, chosen: dict[str, Any], thread: bool | None) -> Outcome:
    deal = None if is_daily(text) else await find(ctx, text)
    if chosen.get("roles") == "chosen":
        raise Refusal("The deal decides the roles, so leave `roles:` out.")
    if deal and chosen.get("difficulty", deal.difficulty) != deal.difficulty:
        raise Refusal(f"{capital(name_of(deal))} is {shape_of(deal)}, so leave `difficulty:` out.")
    return await _open(ctx, deal, msgspec.convert(chosen, Options), [Player(ctx.user)], thread)


async def play(ctx: Context, verb: verbs.PlayDeal) -> Outcome:
    deal = await find(ctx, verb.code) if verb.code else None
    options = threads.options_of(verbs.StartInThread(verb.choices))
    return await _open(ctx, deal, options, [Player(ctx.user)], verb.in_thread or None, verb.even_if_closed)


async def retry(ctx: Context, table: Table, *, same_team: bool) -> Outcome:
    if table.scenario:
        raise Refusal("That game began from a position, so it has no deal. `/pandemic start` deals anew.")
    if table.deal is None:
        raise Refusal(
            "That game is older than deal codes, so it cannot be retried. `/pandemic start` deals anew."
        )
    players = [Player(ctx.user)]
    if same_team and table.seats_of(ctx.user):
        _, players = lobby.rematch(table, ctx.user, same_roles=False)
    return await _open(ctx, await find(ctx, table.deal.code), table.options, players, None, True)


async def _open(
    ctx: Context,
    deal: Deal | None,
    options: Options,
    players: list[Player],
    thread: bool | None,
    even_if_closed: bool = False,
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
        await check_not_playing(deals, guild, deal, ctx.user)
        if deal.is_closed(ctx.service.clock.unix_time()) and not even_if_closed:
            return closed_page(deal, replace(again, in_thread=bool(thread), even_if_closed=True))
    return await threads.place(ctx, NewLobby(options, players, deal=deal, daily=deal is None), thread, again)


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
            return challenge_card(running[0])
        raise Refusal(
            "Give `title:` a new name to open a challenge, or an open one's to post its card again."
        )
    name = _tidy_name(name)
    if not 0 < len(name) <= NAME_LIMIT:
        raise Refusal(f"A challenge's name has 1 to {NAME_LIMIT} characters.")
    if is_daily(name) or await service.deals.by_code(guild, as_code(name.split("·")[0])):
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
    return challenge_card(deal)
