"""The shortest way through every dependency. `make lowest` runs it on their oldest allowed releases."""

import asyncio

from benchmarks.loopback.model import PATIENCE
from benchmarks.loopback.process import BotProcess
from benchmarks.loopback.server import Loopback, until


async def test_the_bot_starts_deals_a_game_posts_its_board_and_stops(tmp_path, monkeypatch):
    monkeypatch.setattr("benchmarks.loopback.interactions.ACK_SECONDS", PATIENCE)
    async with Loopback() as discord, asyncio.timeout(2 * PATIENCE):
        guild = discord.world.add_guild()
        channel = discord.world.add_channel(guild)
        opener, other = (discord.world.add_user(name, guild) for name in ("opener", "other"))
        async with BotProcess(discord, tmp_path / "games.db", launcher="tests.loopback.patient_bot") as bot:
            for user, command in ((opener, "start"), (other, "join"), (opener, "begin")):
                await discord.people.slash(user, channel, f"pandemic {command}").answer()
            await until(lambda: any(message.now.attachments for message in channel.history()))
            assert await bot.terminate() == 0
        assert " ERROR " not in bot.log.read_text("utf-8")
