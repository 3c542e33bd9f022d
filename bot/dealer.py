"""Finds the deal that a table is to play, and what its people have had of it."""

from random import Random

from bot.host import newcomers
from bot.host.change import Change
from bot.host.deals import Deal, Dealt, day_of, dealt_ahead, new_deal
from bot.host.newcomers import Past, Prospect
from bot.host.options import DAY
from bot.host.player import User
from bot.host.table import Table
from bot.store.deals import Deals
from engine.language import _
from engine.refusal import Refusal


async def prepared(deals: Deals, table: Table, unix_time: float, rng: Random) -> Dealt | None:
    """What this lobby would begin with now; None if its cards are to be shuffled afresh."""
    if table.status != "lobby" or len(table.players) < 2 or not (table.deal or table.daily):
        return None
    deal = table.deal or await _daily(deals, table, unix_time, rng)
    if not deal or not (dealt := await deals.dealt(table.guild, deal)):
        raise Refusal(
            _(
                "This deal is damaged in storage. `/pandemic abandon` closes the lobby, and `/pandemic "
                "start` deals afresh."
            )
        )
    return dealt


async def _daily(deals: Deals, table: Table, unix_time: float, rng: Random) -> Deal | None:
    day, difficulty, seats = day_of(unix_time), table.options.difficulty, len(table.players)
    if found := await deals.daily(table.guild, day, difficulty, seats):
        return found
    midnight = (unix_time // DAY + 1) * DAY
    await deals.add(table.guild, dealt_ahead(new_deal(rng, difficulty, seats, "daily", day, midnight), rng))
    return await deals.daily(table.guild, day, difficulty, seats)  # Another table may have been first.


async def _pasts(deals: Deals, table: Table, deal: Deal, users: list[User]) -> dict[User, Past]:
    return {user: await deals.past(table.guild, deal, user, table.id) for user in users}


async def prospect(deals: Deals, table: Table, unix_time: float) -> Prospect | None:
    """For a lobby as it stands. None if nobody can have seen its cards."""
    deal = table.shown_deal
    if table.daily:
        seats = max(len(table.players), 2)
        deal = await deals.daily(table.guild, day_of(unix_time), table.options.difficulty, seats)
    if deal is None:
        return None
    return newcomers.prospect(deal, await _pasts(deals, table, deal, table.people), unix_time)


async def admit(deals: Deals, change: Change, before: Table) -> None:
    """Those who have just sat down to a deal."""
    table, arrivals = change.table, newcomers.arrivals(change, before)
    if arrivals and table.shown_deal:
        pasts = await _pasts(deals, table, table.shown_deal, arrivals)
        newcomers.admit(change, before, pasts, spoiled=await deals.is_spoiled(table.id))
