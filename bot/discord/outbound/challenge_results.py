"""Ends challenges: their cards turn into the standings, which are posted after the last ranked game."""

import asyncio
import logging
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

import discord

from bot.discord import failures
from bot.discord.idling import idle
from bot.discord.outbound.transport import Transport
from bot.features.deals.challenges import closed_card
from bot.features.deals.standings import TEAMS_A_PAGE, standings_page
from bot.host.change import Change
from bot.host.options import DAY, HOUR
from bot.runtime.tasks import Alarm
from bot.service import Service
from bot.store.challenges import Closed
from bot.store.database import StorageFailed
from bot.store.deals import outdates_cards
from bot.ui.page import Page
from engine.language import _, speaking

log = logging.getLogger(__name__)
RETRY_SECONDS = 60


class ChallengeResults:
    """All that is owed is in the database, so a restart loses nothing."""

    def __init__(self, client: discord.Client, service: Service) -> None:
        self._service, self._alarm = service, Alarm(partial(idle, client))
        self._transport = Transport(client, lambda: None)
        service.listeners.append(self._on_change)
        service.challenges.listeners.append(self._alarm.ring)

    def _on_change(self, change: Change) -> None:
        if outdates_cards(change):
            self._alarm.ring()

    async def run(self) -> None:
        while True:
            self._alarm.rung = False
            try:
                seconds = await self._serve()
            except StorageFailed:
                seconds = RETRY_SECONDS
            except Exception:
                log.exception("The challenges could not be read")
                seconds = RETRY_SECONDS
            await self._alarm.sleep(seconds)

    async def _serve(self) -> float:
        """Returns the seconds until there may be more to do."""
        challenges, clock = self._service.challenges, self._service.clock
        now = clock.unix_time()
        done = await asyncio.gather(*map(self._try_to_end, await challenges.closed(now)))
        closes = await challenges.next_closing(now)
        # At most an hour, since the timer stands still while the machine sleeps.
        seconds = DAY if closes is None else min(max(closes - clock.unix_time(), 0) + 0.001, HOUR)
        return seconds if all(done) else min(seconds, RETRY_SECONDS)

    async def _try_to_end(self, closed: Closed) -> bool:
        try:
            with speaking(closed.deal.language):
                await self._end(closed)
        except Exception as error:
            unexpected = not isinstance(error, (*failures.UNDELIVERED, StorageFailed))
            text = "deal %s: its standings are held up (%s)"
            log.warning(text, closed.deal.code, failures.cause(error), exc_info=unexpected)
            return False
        return True

    async def _end(self, closed: Closed) -> None:
        service, challenges, guild, deal = self._service, self._service.challenges, closed.guild, closed.deal
        async with service.lock(deal.code):  # A game may be beginning in the last second.
            playing = await challenges.still_playing(guild, deal)
        cards, ends = await challenges.cards(guild, deal), not (playing or closed.ended)
        if not (closed.outdated or ends):
            return
        leagues = await service.standings.leagues(guild, deal, 0, TEAMS_A_PAGE)
        standings = standings_page(deal, leagues, await service.deals.computers(guild, deal), 0)
        if ends:
            channels = [card.channel for card in cards] or await challenges.last_channel(guild, deal)
            final = Page(_("🏁 **The challenge has ended.**") + f"\n{standings.text}", standings.rows)
            for channel in dict.fromkeys(channels):
                with _unless_refused(closed):
                    await self._transport.send(channel, final, f"{deal.code} {channel:x}")
                    break
            await challenges.note_ended(closed)
        for card in cards:
            with _unless_refused(closed):
                await self._transport.edit(card, closed_card(deal, standings, playing))
        await challenges.note_shown(closed)


@contextmanager
def _unless_refused(closed: Closed) -> Iterator[None]:
    """What Discord will never take is given up. `/pandemic standings` still has it."""
    try:
        yield
    except discord.HTTPException as error:
        if failures.will_pass(error):
            raise
        log.warning("deal %s: a channel refuses its standings (%s)", closed.deal.code, failures.cause(error))
