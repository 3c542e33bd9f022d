"""One trouble stays one table's trouble, in a real process."""

import time
from math import inf
from random import Random

import pytest
from msgspec.structs import replace

from benchmarks.loopback.server import until
from bot.discord import heartbeat
from bot.discord.inbound.admission import MOST_LANES_AT_WORK
from bot.host.change import Change, Surroundings
from bot.host.requests import Asker
from tests.loopback.running_bot import hosted, is_refused, opening, reply

SYNC = "PUT /applications/.*/commands"


async def test_a_window_does_not_end_while_the_gateway_is_silently_dead_and_gets_that_time_back(tmp_path):
    async with hosted(tmp_path) as host:
        game, gateway = (
            await host.game(opening([], ["Forecast"]), window=4, pace="live"),
            host.discord.gateway,
        )
        held = host.faults.hold(game.posts)
        await game.end_turn()
        await until(lambda: held.struck)
        gateway.go_silent()
        began = time.monotonic()
        held.end()
        (call,) = await until(lambda: game.calls(1))
        assert gateway.resumes
        assert call.versions[0].at - began > 4 + heartbeat.PATIENCE + 3.9
        assert "missed" in await game.remarks()


async def test_forgetting_somebody_with_many_old_games_makes_nobody_wait(tmp_path):
    async with hosted(tmp_path) as host:
        other, old = await host.game(), await host.game(opening(deck_size=1))
        await old.end_turn()
        model = await old.until(lambda table: table.status == "finished")
        await until(lambda: not host.sql("SELECT 1 FROM outbox"))
        around = Surroundings(0, 0, Random(0), {})
        for number in range(2 * MOST_LANES_AT_WORK):
            copy = replace(model, id=1000 + number, entries=0)
            await host.games.save(Change(copy, Asker(), around, reseated=True), None)
        slow = host.faults.hold(f"/channels/{old.channel.id}/")

        asking = (await reply(old.slash(0, "pandemic forget-me"))).message
        old.press(0, "forget", on=asking)
        await until(lambda: "You are forgotten" in asking.now.content and slow.struck)
        assert not await is_refused(other.slash(0, "treat"))
        await other.delivered()
        assert slow.struck == 1

        await host.bot.restart()
        await until(lambda: slow.struck > 1)
        await other.end_turn()
        await other.delivered()
        assert slow.struck == 2


@pytest.mark.parametrize(("status", "code"), [(503, 0), (400, 50240)])
async def test_without_a_command_sync_the_bot_hosts_says_so_and_tries_again(tmp_path, status, code):
    async with hosted(tmp_path) as host:
        game, fault = await host.game(), host.faults.fail(SYNC, status, inf)
        fault.code = code
        await host.bot.restart()
        assert not await is_refused(game.slash(0, "treat"))
        assert f"could not be synced (status {status}, code {code})" in host.log
        fault.end()
        await until(lambda: "are now synced" in host.log)
