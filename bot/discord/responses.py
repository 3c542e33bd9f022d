"""What discord.py does not pass on from Discord's responses: the time, and a refusal sent as a rate limit."""

from contextlib import suppress
from email.utils import parsedate_to_datetime

import aiohttp
import discord

from bot.discord.failures import TOO_MANY_EDITS
from bot.host.options import MINUTE
from bot.runtime.stopwatch import real_time


class Responses:
    def __init__(self) -> None:
        self.trace = aiohttp.TraceConfig()
        self.trace.on_request_end.append(self._read)
        self._date = ""
        self._offset: float | None = None

    def unix_time(self) -> float:
        """By the system clock, unless Discord's shows it to be wrong."""
        ours = discord.utils.utcnow().timestamp()
        theirs = ours if self._offset is None else real_time() + self._offset
        return ours if abs(ours - theirs) < MINUTE else theirs

    async def _read(self, _: object, __: object, exchange: aiohttp.TraceRequestEndParams) -> None:
        response = exchange.response
        if (date := response.headers.get("Date", "")) != self._date:
            self._date = date
            with suppress(ValueError):
                self._offset = parsedate_to_datetime(date).timestamp() - real_time()
        if response.status == 429 and response.content_type == "application/json":
            body = await response.json()
            if body.get("code") == TOO_MANY_EDITS:  # discord.py would wait and repeat it five times.
                raise discord.HTTPException(response, body)
