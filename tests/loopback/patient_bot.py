"""The real bot with other waiting times, so that tests are quick, and take one course on any machine."""

import os
import sqlite3
from datetime import timedelta
from functools import partial

from benchmarks.loopback.launch import main
from benchmarks.loopback.model import PATIENCE


def adjust(asleep_after=PATIENCE):
    from bot import app
    from bot.cli import health
    from bot.discord import command_sync, membership, visibility
    from bot.discord.inbound import handler, responder
    from bot.discord.outbound import courier, delivery, transport
    from bot.features.threads import placement
    from bot.runtime import scheduler, stopwatch, worker

    async def without_pause(bot, *_, **__):
        """discord.py waits five seconds before a second IDENTIFY, and two for the last of the servers."""
        bot._connection.guild_ready_timeout = 0.1

    if "DEFERS" not in os.environ:
        responder.DEFER_AFTER = 3600
    responder.LATE, worker.TIME_LIMITS = timedelta(seconds=PATIENCE), (PATIENCE, PATIENCE)
    handler.TABLE_PATIENCE = app.DRAIN_SECONDS = courier.LONGEST_HOLD = delivery.ATTENTION = PATIENCE
    command_sync.PATIENCE = membership.PATIENCE = visibility.PATIENCE = placement.PATIENCE = PATIENCE
    sqlite3.connect = partial(sqlite3.connect, timeout=PATIENCE)
    stopwatch.ASLEEP_AFTER = asleep_after
    transport.PATIENCE = 2 * PATIENCE
    courier.LASTING, scheduler.RETRY_SECONDS, health.BEAT_SECONDS = 0.9, 0.2, 0.2
    app.PandemicBot.before_identify_hook = without_pause


if __name__ == "__main__":
    adjust()
    main()
