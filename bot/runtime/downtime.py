"""The game clock stands still while the bot is away, so the deadlines that messages name move later."""

import asyncio
from contextlib import suppress

from bot.host.options import MINUTE
from bot.host.requests import Redraw
from bot.service import Service
from engine.refusal import Refusal

GAMES_A_SECOND = 10
"""Leaves most of Discord's rate limit to the people who are playing."""


async def restate_deadlines(service: Service) -> None:
    clock = service.clock
    with suppress(Refusal):  # The storage has failed. The next connection tries again.
        if clock.running and await clock.has_slipped(MINUTE):
            behind = clock.as_unix_time(0)
            for number, game in enumerate(await service.games.naming_a_deadline(), 1):
                await service.tell([game], Redraw())
                if number % GAMES_A_SECOND == 0:
                    await asyncio.sleep(1)
            await clock.note_slip(behind)
