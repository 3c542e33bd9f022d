"""`pandemic-bot demo`: the same bot against simcord, played at the web table or in simcord's preview."""

import asyncio
import socket
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

import discord
import simcord

from bot.app import PandemicBot, create_bot
from bot.cli.signals import stop_request
from bot.config import Settings
from bot.discord import messages
from bot.discord.outbound import folding

PLAYERS = ("player-1", "player-2", "player-3", "player-4")
PATIENCE = 25
"""Seconds for which a tap waits for the bot, which may have three computers' turns to play."""
INTRODUCTION = """\
Open {table}

New to the game? Press Learn to play, and a guide takes you through a few turns.
The quickest full game: press Add computer once or twice, then Begin.
To play all the seats yourself, switch to another player and press Join.
Press Daily deal before Begin, and the end of the game shows your place on it.

The same game in a simulated Discord: {discord}
There, type / for the commands, and press "Refresh preview" to see what has happened meanwhile.

Ctrl-C stops the demo, and nothing is kept."""


async def keep_time(env: simcord.Env, bot: PandemicBot) -> None:
    """simcord's clock stands still by itself, and its `advance_time` would turn taps away while it runs."""
    while True:
        await asyncio.sleep(1)
        env.backend.advance_clock(1)
        if bot.service.clock.now() >= bot.scheduler.expected_by:
            bot.scheduler.wake()


def _on_loopback(database: Path, port: int | None) -> Settings:
    """Whatever the operator's settings say, since anybody who reaches the demo can become any player."""
    with socket.create_server(("127.0.0.1", port or 0)) as trial:
        host, port = trial.getsockname()
    return Settings(database=database, web_url=f"http://{host}:{port}", web_host=host, web_port=port)


async def serve(port: int | None, web_port: int | None) -> None:
    stop = stop_request()
    # The preview never sends a menu's choice twice, and forgets it only when an edit takes that value away.
    messages.menu_marks = (f"{messages.MARK}{number}" for number in count())
    folding.FIRST_PAUSE = folding.LONG_PAUSE = 0  # There is no rate limit to spare.
    with TemporaryDirectory() as folder:
        bot = create_bot(_on_loopback(Path(folder, "demo.db"), web_port))
        async with simcord.run(bot, shard_count=1, settle_timeout=PATIENCE) as env:
            if bot.site is None:
                raise OSError("the web table's port is in use")
            guild = env.create_guild("Demo")
            # The preview shows one channel, so every game must be played in it.
            threadless = discord.PermissionOverwrite(
                create_public_threads=False, create_private_threads=False
            )
            channel = guild.create_text_channel("pandemic", overwrites={guild.default_role: threadless})
            players = [guild.add_member(env.create_user(name)) for name in PLAYERS]
            # The preview shows no DMs, so they are closed, and private hands go through My hand.
            env.inject_error("POST", "/users/@me/channels", status=403, code=50007, times=None)
            await players[0].slash(channel, "pandemic start")
            bot.site.demo_players |= {player.id: name for player, name in zip(players, PLAYERS, strict=True)}
            table = f"{bot.site.url}/demo?to=/g/{await bot.service.games.in_channel(channel.id)}"
            async with env.preview(channel, viewers=players, layout="channel", port=port) as preview:
                print(INTRODUCTION.format(table=table, discord=preview.url), flush=True)
                ticking = asyncio.create_task(keep_time(env, bot))
                await stop.wait()
                ticking.cancel()
