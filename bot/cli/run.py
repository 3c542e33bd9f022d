"""`pandemic-bot run`: logging in, staying alive, and stopping cleanly."""

import asyncio
import gc
import logging
from contextlib import suppress
from pathlib import Path

import aiohttp
import discord

from bot.app import PandemicBot, create_bot
from bot.cli import health
from bot.cli.logs import start_logging
from bot.cli.signals import stop_request
from bot.config import CERTIFICATE_HELP, TOKEN_HELP, Settings, mistaken_token
from bot.discord.permissions import INVITED_WITH
from bot.runtime.memory import share_one_heap
from bot.store.database import StorageFailed

log = logging.getLogger(__name__)
_BAD_TOKEN = 4004


def login_delay(total: int, remaining: int, seconds_to_reset: float, shards: int) -> float:
    """Discord resets the token of a bot that uses up its daily logins, so the last half are spread out."""
    if remaining > total / 2:
        return 0
    return seconds_to_reset / max(remaining // shards - 2, 1)


def why_not_connected(error: Exception, settings: Settings) -> str:
    if isinstance(error, discord.LoginFailure):
        return f"Discord rejected the token.\n{mistaken_token(settings) or TOKEN_HELP}"
    if isinstance(error, aiohttp.ClientConnectorCertificateError):
        return (
            f"Discord's certificate could not be verified. Is this computer's date right? {CERTIFICATE_HELP}"
        )
    return f"Discord could not be reached, or ended the connection: {error}"


def is_well(bot: PandemicBot) -> bool:
    """The clock runs only while every shard is connected."""
    clock, scheduler = bot.service.clock, bot.scheduler
    on_time = not scheduler.failing and clock.now() < scheduler.expected_by + health.STALE_SECONDS
    return clock.running and on_time and not bot.stuck


async def _beat(bot: PandemicBot, pulse: Path) -> None:
    while True:
        if well := is_well(bot):
            with suppress(OSError):
                await asyncio.to_thread(pulse.touch)
            with suppress(StorageFailed):
                await bot.service.clock.save()
        await asyncio.sleep(health.BEAT_SECONDS if well else 1)


async def _serve(bot: PandemicBot, token: str, pulse: Path) -> None:
    await bot.login(token)
    gc.freeze()  # What is loaded by now stays, and searching it for garbage would hold up every game.
    # By default, most searches come so soon that they find only requests under way. Full ones must still come
    # often, since discord.py's interactions are cycles.
    gc.set_threshold(5000, 2, 2)
    invite = discord.utils.oauth_url(bot.application_id or 0, permissions=INVITED_WITH)
    print(f"Invite the bot to a server: {invite}", flush=True)
    shards, _, logins = await bot.http.get_bot_gateway()
    if delay := login_delay(logins["total"], logins["remaining"], logins["reset_after"] / 1000, shards):
        log.warning("Only %s logins are left today, so this one waits %.0f s", logins["remaining"], delay)
        await asyncio.sleep(delay)
    beat = asyncio.create_task(_beat(bot, pulse))
    try:
        await bot.connect()
    except discord.ConnectionClosed as error:
        if error.code == _BAD_TOKEN:
            raise discord.LoginFailure from error
        raise
    finally:
        beat.cancel()
        with suppress(OSError):
            await asyncio.to_thread(pulse.unlink)


async def host(settings: Settings) -> None:
    """Returns after SIGTERM or Ctrl-C, once what was under way has been answered and delivered."""
    token = settings.discord_token.get_secret_value()
    start_logging(settings.log_level, token)
    share_one_heap()
    stop = stop_request()
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    bot = create_bot(settings)
    serving = asyncio.create_task(_serve(bot, token, health.pulse_file(settings.database)))
    stopping = asyncio.create_task(stop.wait())
    try:
        await asyncio.wait([serving, stopping], return_when=asyncio.FIRST_COMPLETED)
        if serving.done():
            serving.result()
    finally:
        stopping.cancel()
        await bot.close()
        serving.cancel()
        await asyncio.wait([serving])
