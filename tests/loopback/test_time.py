"""The game clock of a real process that is stopped, or whose system clock is wrong."""

import asyncio
import os
import re
import time
from signal import SIGCONT

import pytest

from benchmarks.loopback.server import until
from bot.host.options import DAY, MINUTE
from tests.loopback.running_bot import hosted, opening


async def test_a_window_outlasts_a_stopped_process_and_then_runs_out_as_usual(tmp_path):
    async with hosted(tmp_path, "tests.loopback.stopping_bot") as host:
        game = await host.game(opening([], ["Forecast"]), window=4)
        began = time.monotonic()
        await game.end_turn()
        await until(lambda: os.waitpid(host.bot.pid, os.WUNTRACED | os.WNOHANG)[0])
        await asyncio.sleep(5)
        os.kill(host.bot.pid, SIGCONT)
        (call,) = await until(lambda: game.calls(1))
        assert call.versions[0].at - began > 4 + 5
        assert "missed" in await game.remarks()


@pytest.mark.parametrize("error", [31 * DAY, -DAY])
async def test_a_wrong_system_clock_moves_no_deadline_and_erases_nothing(tmp_path, error):
    async with hosted(tmp_path, "tests.loopback.wrong_clock_bot") as host:
        idle, left = await host.game(), await host.game()
        reminded = await host.game(reminder=2)
        window = await host.game(opening([], ["Forecast"]), window=10 * MINUTE)
        host.world.remove_bot(left.guild)
        await left.until(lambda table: table.unreachable)

        (tmp_path / "clock-error").write_text(str(error))
        await reminded.end_turn()
        await reminded.until(lambda table: table.waits[0].reminders)
        began = time.time()
        await window.end_turn()
        await window.delivered()
        closes = int(re.search(r"<t:(\d+):R>", window.table.now.content)[1])
        assert began + 8 * MINUTE < closes < time.time() + 12 * MINUTE

        host.sql("INSERT INTO interactions VALUES (1, ?)", -2 * DAY)
        await host.bot.restart()
        await until(lambda: not host.sql("SELECT 1 FROM interactions WHERE id = 1"))  # It has tidied up.
        assert [(await game.stored()).status for game in (idle, left)] == ["playing", "playing"]
        assert 0 < host.sql("SELECT reading FROM clock")[0][0] < 10 * MINUTE
