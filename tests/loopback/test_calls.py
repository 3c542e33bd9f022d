"""A crash or a slow Discord delays a call, and never cancels it or lets its clock run."""

from benchmarks.loopback.server import until
from benchmarks.players.read_messages import control
from tests.loopback.running_bot import hosted, opening


async def test_a_prompt_that_a_crash_kept_from_its_holder_comes_after_the_restart(tmp_path):
    async with hosted(tmp_path) as host:
        game = await host.game(opening(["Forecast"], [], open_hands=False))
        warning = await game.ready_to_end()
        slow = host.faults.hold("/callback")
        game.press(0, "end", on=warning)
        await until(lambda: slow.struck)
        await host.bot.restart()
        await until(lambda: [message for message in game.dms(0).history() if control(message.now, "pass")])
        assert "missed" not in await game.remarks()


async def test_a_window_does_not_run_out_while_discord_holds_its_call(tmp_path):
    async with hosted(tmp_path) as host:
        game = await host.game(opening([], ["Forecast"]), window=1)
        slow = host.faults.hold(game.posts)
        await game.end_turn()
        await until(lambda: slow.struck)
        await host.let_pass(1.5)
        assert [(wait.duty, wait.due) for wait in (await game.stored()).waits] == [("window", None)]
        slow.end()
        await game.until(lambda table: table.turn == 2)
        assert "missed" in await game.remarks()
