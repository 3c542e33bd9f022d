"""The process as an operator meets it: starting, stopping, dying, its health and its log."""

import asyncio
import os
import re
import sqlite3
import time
from contextlib import closing, suppress
from pathlib import Path
from signal import SIGKILL, SIGTERM

import pytest
from typer.testing import CliRunner

from benchmarks.loopback.interactions import DEFER_REPLY
from benchmarks.loopback.model import BOT, PATIENCE
from benchmarks.loopback.process import BotProcess
from benchmarks.loopback.server import Loopback, until
from benchmarks.players.read_messages import control
from bot.cli import app, health
from bot.host.options import DAY
from tests.loopback.running_bot import CAUGHT_UP, LONGER_THAN_A_RETRY, hosted, is_refused, opening, reply


async def test_sigterm_refuses_new_requests_delivers_what_is_owed_and_exits_cleanly(tmp_path):
    async with hosted(tmp_path) as host:
        game = await host.game(opening([], ["Forecast"]))
        slow = host.faults.hold(game.posts)
        await game.end_turn()
        await until(lambda: slow.struck)
        os.kill(host.bot.pid, SIGTERM)
        await until(lambda: "Stopping" in host.log)
        assert "restarting" in (await reply(game.slash(1, "pass"))).version.content
        slow.end()
        assert await host.bot.wait() == 0
        assert [message for message in game.channel.history() if message.pinged]
        assert not host.sql("SELECT 1 FROM outbox")
        assert health.problem(host.bot.database)
        assert " ERROR " not in host.log
        assert "Traceback" not in host.log


async def test_after_a_kill_a_message_in_doubt_is_not_repeated_and_a_server_left_a_month_ago_is_erased(
    tmp_path,
):
    async with hosted(tmp_path) as host:
        game, long_ago, lately, meanwhile = [await host.game() for _ in range(4)]
        for days, left in ((30.1, long_ago), (29.9, lately)):
            host.world.remove_bot(left.guild)
            await left.until(lambda table: table.unreachable)
            host.sql(
                "UPDATE departures SET unix_time = unix_time - ? WHERE guild = ?", days * DAY, left.guild.id
            )
        await reply(treat := game.slash(0, "treat"))
        slow = host.faults.hold(game.posts, after=True)
        await game.end_turn()
        await until(lambda: game.calls(1))
        await host.bot.kill()
        slow.end()
        host.world.remove_bot(meanwhile.guild)
        await host.bot.start()
        game.people.redeliver(treat)
        await game.delivered()
        assert [request.route[:4] for request in game.requests()].count("POST") == 2
        assert (len(game.calls(1)), await game.cubes()) == (1, 2)

        await until(lambda: host.log.count(CAUGHT_UP) == 2)
        assert await long_ago.stored() is None
        assert set(host.sql("SELECT guild FROM departures")) == {(lately.guild.id,), (meanwhile.guild.id,)}
        assert await lately.stored()
        for name in ("seats", "log", "messages"):
            assert not host.sql(f"SELECT 1 FROM {name} WHERE game = ?", long_ago.id)


async def test_the_invite_link_a_slow_answer_and_a_token_that_is_reset(tmp_path):
    async with hosted(tmp_path, DEFERS="yes") as host:
        link = re.search(r"https://discord.com/oauth2/authorize\S+", host.log)[0]
        assert f"client_id={host.world.bot.id}" in link
        assert f"permissions={BOT.value | 1 << 35 | 1 << 36}" in link  # With both kinds of thread.
        assert "applications.commands" in link

        game = await host.game()
        with closing(sqlite3.connect(host.bot.database, timeout=PATIENCE, isolation_level=None)) as disk:
            disk.execute("BEGIN IMMEDIATE")
            treat = game.slash(0, "treat")
            assert await until(lambda: treat.callback) == DEFER_REPLY
        await reply(treat)
        await game.delivered()

        host.discord.gateway.reject_token()
        assert await host.bot.wait() == 1
        assert "Discord rejected the token" in host.log


async def test_a_wrong_token_is_explained_and_costs_no_login(tmp_path):
    async with Loopback() as discord:
        bot = BotProcess(discord, tmp_path / "games.db", {"DISCORD_TOKEN": "wrong-token"})
        await bot.spawn()
        assert await bot.wait() == 1
    log = bot.log.read_text()
    assert "Discord rejected the token" in log
    assert "Traceback" not in log
    assert "wrong-token" not in log
    assert discord.gateway.identifies == 0


async def test_with_few_logins_left_the_bot_waits_and_can_still_be_stopped(tmp_path):
    async with Loopback() as discord:
        discord.gateway.identifies = 990
        bot = BotProcess(discord, tmp_path / "games.db")
        await bot.spawn()
        try:
            await until(lambda: "Only 10 logins are left" in bot.log.read_text())
            await asyncio.sleep(0.3)
            assert await bot.terminate() == 0
        finally:
            await bot.kill()
        assert discord.gateway.identifies == 990


async def test_health_fails_while_the_dispatcher_or_the_gateway_is_stuck(tmp_path):
    def is_healthy():
        return CliRunner().invoke(app, ["health"], env={"PANDEMIC_DATABASE": str(database)}).exit_code == 0

    async def beats():
        """Of three times that a minute seems to pass. One beat may have been under way, for however long."""
        count = 0
        for _ in range(3):
            os.utime(health.pulse_file(database), (0, time.time() - health.STALE_SECONDS - 1))
            await asyncio.sleep(LONGER_THAN_A_RETRY / 2)
            count += is_healthy()
        return count

    async with hosted(tmp_path) as host:
        database = host.bot.database
        await until(is_healthy)
        # The scheduler looks at its deadlines again after every reconnection.
        host.sql("ALTER TABLE games RENAME TO mislaid")
        host.discord.gateway.drop()
        await until(lambda: host.log.count("could not be read") > 1)
        assert await beats() <= 1
        host.sql("ALTER TABLE mislaid RENAME TO games")
        await until(is_healthy)
        host.discord.gateway.drop(refuse_for=3600)
        await until(lambda: "Attempting a reconnect" in host.log)
        assert await beats() <= 1


def _workers(parent):
    found = []
    for child in (
        pid for task in Path(f"/proc/{parent}/task").glob("*/children") for pid in task.read_text().split()
    ):
        with suppress(OSError):
            found += [int(child)] * (b"spawn_main" in Path(f"/proc/{child}/cmdline").read_bytes())
    return found


@pytest.mark.skipif(not Path("/proc/thread-self/children").exists(), reason="finds the worker through /proc")
async def test_a_killed_worker_only_repeats_the_thought_and_the_log_names_the_game_but_no_card(tmp_path):
    hands = ["Karachi", "Osaka"], ["Santiago"]
    state = opening(*hands, draws=["Khartoum", "Jakarta", "Riyadh", "Taipei"], open_hands=False)
    async with hosted(tmp_path) as host:
        game = await host.game(state, computer=True)
        assert await is_refused(game.slash(0, "move", city="Santiago", by="direct"))
        host.faults.fail(f"POST /channels/{game.dms(0).id}/", "reset")
        await game.end_turn()
        (worker,) = await until(lambda: _workers(host.bot.pid))
        os.kill(worker, SIGKILL)
        while not game.calls(0):
            asked = await until(lambda: game.calls(0) or control(game.table.now, "answer", 0))
            if not game.calls(0):
                await is_refused(game.press(0, "answer", 0))
                await until(lambda asked=asked: control(game.table.now, "answer", 0) != asked)
        assert (await game.stored()).turn == 3
        log = host.log
        assert " ERROR " not in log
        assert f"DEBUG   bot.service: game {game.id}: EndTurn" in log
        assert f"game {game.id}: a notice failed" in log
        assert not re.search("Karachi|Osaka|Santiago|Khartoum|Jakarta|Riyadh|Taipei", log)


async def test_an_interaction_that_comes_again_after_a_restart_never_takes_its_public_answer_for_private(
    tmp_path,
):
    async with hosted(tmp_path) as host:
        game = await host.game()
        treat = game.treat()
        assert not await is_refused(treat)
        await reply(board := game.slash(0, "board"))
        await game.delivered()
        public = [message.id for message in game.channel.history()]
        await host.bot.kill()
        await host.bot.start()
        for again in (treat, board):
            before = len(host.discord.requests)
            game.people.redeliver(again)
            await until(lambda: any("@original" in each.path for each in host.discord.requests[before:]))  # noqa: B023
            await reply(game.press(0, "hand"))
            await reply(game.slash(0, "treat"))
            await game.delivered()
        assert set(public) <= {message.id for message in game.channel.history()}
        assert not any("It is your turn:" in v.content for m in game.channel.history() for v in m.versions)
        assert not any("nothing was changed" in answer.version.content for answer in treat.answers)


async def test_on_a_fresh_install_the_table_says_why_it_waits_and_the_computer_then_moves(tmp_path):
    async with hosted(tmp_path, XDG_CACHE_HOME=str(tmp_path / "cache")) as host:
        game = await host.game(computer=True)
        await until(lambda: "Compiling" in host.log)  # To work out what it needs of the person.
        await game.end_turn()
        await until(lambda: "getting ready" in game.table.now.content)
        await game.until(lambda table: table.turn == 3 or table.consent)
        await until(lambda: "getting ready" not in game.table.now.content)
        assert list(tmp_path.glob("cache/pandemic-bot/*/done")) and " ERROR " not in host.log
