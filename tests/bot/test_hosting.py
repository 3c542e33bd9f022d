"""Logging in, the pace of requests, health and the log. tests/loopback has them in a real process."""

import asyncio
import logging
import time
from random import Random
from types import SimpleNamespace

import pytest

from benchmarks.loopback.model import PATIENCE
from benchmarks.loopback.server import until
from bot.cli import health
from bot.cli.logs import Censor
from bot.cli.run import is_well, login_delay
from bot.discord.outbound.rate_limit import RateLimit
from bot.host.lobby import NewLobby
from bot.host.options import DAY, Options
from bot.host.player import Player
from bot.runtime.clock import Clock
from bot.runtime.scheduler import Scheduler
from bot.service import Service
from bot.store.database import open_database
from tests.bot.store.service_driver import writes_held_up


def test_an_ordinary_restart_does_not_wait():
    assert login_delay(1000, 900, DAY, 1) == 0


@pytest.mark.parametrize("shards", [1, 4, 16])
def test_a_crash_loop_never_uses_up_the_daily_logins(shards):
    remaining, elapsed, rng = 1000, 0, Random(0)
    while (elapsed := elapsed + login_delay(1000, remaining, DAY - elapsed, shards)) < DAY:
        remaining -= shards
        elapsed += rng.uniform(1, 3)
        assert remaining > 0


async def test_the_bot_is_unwell_while_its_dispatcher_hangs(tmp_path):
    now = 0

    async with open_database(tmp_path / "games.db") as database:
        service = Service(database, await Clock.load(database, lambda: now))
        bot = SimpleNamespace(service=service, scheduler=Scheduler(service), stuck=False)
        assert not is_well(bot), "the gateway is not connected yet"
        service.clock.start()
        await service.open(1, 2, 3, 4, NewLobby(Options(), [Player(4)]))
        await database.writer.execute(f"PRAGMA busy_timeout = {1000 * PATIENCE}")
        now = 4 * DAY
        with writes_held_up(tmp_path / "games.db"):
            running = asyncio.create_task(bot.scheduler.run())
            await until(lambda: is_well(bot))
            now += health.STALE_SECONDS
            await asyncio.sleep(0.1)
            assert not is_well(bot)
        await until(lambda: is_well(bot))
        running.cancel()
        await asyncio.wait([running])


@pytest.mark.parametrize("stall", [0, 0.5])
async def test_no_second_holds_more_requests_than_discord_allows(stall):
    pace, loop, moments = RateLimit(), asyncio.get_running_loop(), []

    async def request():
        await pace.wait()
        moments.append(loop.time())

    began = loop.time()
    loop.call_later(0.01, time.sleep, stall)
    await asyncio.gather(*(request() for _ in range(60)))
    assert moments[50] - began >= 1
    assert moments[-1] - moments[5] >= 1, "those that a stall held up must not all go at once"


def test_tokens_are_cut_from_tracebacks_too():
    urls = "/api/v10/interactions/12/aW50.Z-x_/callback and /api/v10/webhooks/34/aW50.Z-x_?wait=1"
    error = OSError(f"Can not write request body for {urls} as Bot s3cret")
    record = logging.LogRecord("discord", logging.ERROR, "", 0, "game %s", (56,), (OSError, error, None))
    line = Censor("s3cret").format(record)
    assert "game 56" in line
    assert "/interactions/12/[token]/callback" in line
    assert "aW50" not in line
    assert "s3cret" not in line
