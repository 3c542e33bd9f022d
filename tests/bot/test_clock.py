"""What the game clock leaves out. tests/loopback stops a real process."""

import asyncio
import time

import pytest

from benchmarks.loopback.server import until
from bot import app
from bot.cli.demo import keep_time
from bot.host.options import DAY, HOUR
from bot.runtime import scheduler, stopwatch
from bot.store.database import StorageFailed
from tests.bot.host.table_driver import A, drive, sitting
from tests.loopback.running_bot import opening
from tests.simulated import last, press, words


async def test_the_stopwatch_counts_a_wait_and_leaves_out_a_stall_of_days(monkeypatch):
    sleeps, monotonic, real_time = [], time.monotonic, stopwatch.real_time
    watch = stopwatch.Stopwatch(sleeps.append)
    began = watch.read()
    await until(lambda: watch.read() > began + 0.05)
    before = watch.read()
    monkeypatch.setattr("time.monotonic", lambda: monotonic() + 4 * DAY)
    monkeypatch.setattr(stopwatch, "real_time", lambda: real_time() + 4 * DAY)
    assert watch.read() == pytest.approx(before, abs=0.01)
    await asyncio.sleep(0)
    watch.close()
    assert sleeps[-1] >= 4 * DAY


async def test_after_a_night_of_sleep_the_clock_waits_for_a_dead_connection_to_be_noticed(room, monkeypatch):
    await room.begin_at(opening([], ["Forecast"]), pace="live")
    await press(room.people[0], last(await room.slash(room.people[0], "end")), "End turn anyway")
    await room.env.advance_time(1)
    real_time = stopwatch.real_time
    monkeypatch.setattr(stopwatch, "real_time", lambda: real_time() + 8 * HOUR)
    room.env.backend.advance_clock(1)  # As on Linux, whose monotonic clock sleeps too.
    await until(lambda: not room.service.clock.running)
    named = words(room.table_message())

    await room.env.advance_time(app.NOTICING_SECONDS + 30)
    assert (await room.table()).window_open
    assert words(room.table_message()) != named, "it names the later deadline"
    await room.env.advance_time(30)
    assert (await room.table()).turn == 2


async def test_under_simcord_a_near_deadline_holds_up_no_tap_and_passes_by_the_demos_clock(room):
    await room.begin_at(opening([], ["Forecast"]), pace="live")
    await press(room.people[0], last(await room.slash(room.people[0], "end")), "End turn anyway")
    await room.env.advance_time(58.5)
    room.env.bot.scheduler.wake()
    await room.slash(room.people[0], "piles")
    assert (await room.table()).window_open

    ticking = asyncio.create_task(keep_time(room.env, room.env.bot))
    await until(lambda: "Turn 2 ·" in room.table_message().content)
    ticking.cancel()


async def test_time_in_which_the_disk_refuses_moves_counts_against_nobody(shop, monkeypatch):
    monkeypatch.setattr(scheduler, "RETRY_SECONDS", 0.01)
    game, clock = await shop.place(sitting([], [])), shop.service.clock
    clock.start()
    shop.unix_time += 100
    await shop.database.writer.execute("PRAGMA query_only = ON")
    with pytest.raises(StorageFailed):
        await shop.do(game, A, drive("Miami"))
    shop.unix_time += 4 * DAY
    running = asyncio.create_task((serving := scheduler.Scheduler(shop.service)).run())
    await until(lambda: serving.failing)
    await shop.database.writer.execute("PRAGMA query_only = OFF")
    await until(lambda: clock.running)
    running.cancel()
    await asyncio.wait([running])
    assert clock.now() == 100
