"""Finds the deal that a table is to play, and keeps people from scouting one that they are playing."""

from datetime import UTC, datetime
from random import Random

from bot.host.change import Change
from bot.host.deals import Deal, Dealt, dealt_ahead, new_deal
from bot.host.options import DAY
from bot.host.table import Table, User
from bot.store.deals import Deals
from engine.refusal import Refusal


def day_of(unix_time: float) -> str:
    return datetime.fromtimestamp(unix_time, UTC).date().isoformat()


async def prepared(deals: Deals, table: Table, unix_time: float, rng: Random) -> Dealt | None:
    """What this lobby would begin with now; None if its cards are to be shuffled afresh."""
    if table.status != "lobby" or len(table.players) < 2 or not (table.deal or table.daily):
        return None
    deal = table.deal or await _daily(deals, table, unix_time, rng)
    if not deal or not (dealt := await deals.dealt(table.guild, deal)):
        raise Refusal(
            "This deal is damaged in storage. `/pandemic abandon` closes the lobby, and `/pandemic start` "
            "deals afresh."
        )
    return dealt


async def _daily(deals: Deals, table: Table, unix_time: float, rng: Random) -> Deal | None:
    day, difficulty, seats = day_of(unix_time), table.options.difficulty, len(table.players)
    if found := await deals.daily(table.guild, day, difficulty, seats):
        return found
    midnight = (unix_time // DAY + 1) * DAY
    await deals.add(table.guild, dealt_ahead(new_deal(rng, difficulty, seats, "daily", day, midnight), rng))
    return await deals.daily(table.guild, day, difficulty, seats)  # Another table may have been first.


async def check_not_playing(deals: Deals, guild: int, deal: Deal, user: User) -> None:
    if await deals.is_playing(guild, deal, user):
        raise Refusal(
            "You are still playing this deal, and a second look would show you its cards. "
            "Finish or abandon that game first; `/games` links to it."
        )


async def check_has_seen(deals: Deals, guild: int, deal: Deal, user: User, unix_time: float) -> None:
    """For a position from this deal, which must tell them nothing that they could still use."""
    await check_not_playing(deals, guild, deal, user)
    if deal.is_open(unix_time) and not await deals.has_finished(guild, deal, user):
        raise Refusal(
            f"That would spoil a daily deal or challenge. Until it closes <t:{deal.closes:.0f}:R>, "
            f"its positions are only for those who have finished it. "
            f"`/pandemic start deal:{deal.code}` plays it."
        )


async def check_nobody_scouts(deals: Deals, change: Change, seated_before: list[User]) -> None:
    """Nobody sits at two unfinished games on one deal, or at a position from one that lies ahead of them."""
    table = change.table
    if table.scenario and (shown := table.scenario.shows):
        for user in set(table.people).difference(seated_before):
            await check_has_seen(deals, table.guild, shown, user, change.surroundings.unix_time)
    if table.deal is None or not change.reseated:
        return
    for user in table.people:
        new = change.began or user not in seated_before
        if new and await deals.is_playing(table.guild, table.deal, user, besides=table.id):
            who = "You are" if user == change.asker.user else f"<@{user}> is"
            raise Refusal(
                f"{who} still playing this deal at another table, and a second seat would show its cards. "
                "That game must end first."
            )
