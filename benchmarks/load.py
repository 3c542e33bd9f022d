"""The real bot under load: latency and memory, how they grow with stored games, and where it saturates."""

import asyncio
import gc
from argparse import ArgumentParser, Namespace
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from datetime import timedelta
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from time import monotonic
from typing import Any

from benchmarks import stock
from benchmarks.loopback.process import BotProcess
from benchmarks.loopback.server import Loopback, until
from benchmarks.players.party import Party
from benchmarks.traffic import Traffic
from bot.host.options import Options
from bot.host.table import Player, Table

STORED, MANY_STORED = 10_000, 100_000
ACTIVE, SPARE, SERVERS, MODELS = 200, 100, 500, 100
RATE = 25
RISING_RATES, OVERLOAD, STEP_SECONDS = (25, 30, 35, 40, 50, 60, 80), 200, 10
MOST_ACK_MS, MOST_BOARD_MS = 250, 500
LATENCIES = "p50_ack_ms", "p99_ack_ms", "p50_board_ms", "p99_board_ms"
STARTS = 5
WARM_UP = 15, 10
"""A rate and its seconds. A new process makes each sprite when it is first needed."""


def _lobby(game: int, guild: int, channel: int, users: list[int], private: bool) -> Table:
    options = Options(hands="private" if private else "open")
    return Table(game, guild, channel, options, [Player(user) for user in users], 0)


async def _stock(discord: Loopback, database: Path, stored: int, seated: int) -> list[Party]:
    """Half of the parties type and half press, and a quarter keep their hands private.

    One in five of the other games is waiting for a move, and the rest are over.
    """
    world, rng = discord.world, Random(0)
    guilds = [world.add_guild() for _ in range(SERVERS)]
    parties, changes = [], []
    for n in range(seated):
        guild, private = guilds[n % SERVERS], n % 8 >= 6
        users = [world.add_user(f"player-{seat}", guild) for seat in range(rng.randint(2, 4))]
        parties.append(Party(discord, world.add_channel(guild), users, private, n % 2, Random(n)))
        lobby = _lobby(world.new_id(), guild.id, parties[-1].channel.id, [user.id for user in users], private)
        changes.append(stock.announced(stock.played(lobby, rng, to_the_end=False)))
    models = [
        stock.played(
            _lobby(n, guilds[0].id, n, [3 * n, 3 * n + 1, 3 * n + 2], n % 4 == 0), rng, to_the_end=n % 5 > 0
        )
        for n in range(1, MODELS + 1)
    ]
    await stock.store(database, [*changes, *models])
    tables = [model.table for model in models]
    stock.multiply(database, tables, stored - seated - MODELS, [guild.id for guild in guilds])
    return parties


@asynccontextmanager
async def _hosted(stored: int, seated: int) -> AsyncIterator[tuple[Loopback, BotProcess, list[Party]]]:
    """A bot that is not running, with games whose table messages are an hour old, as they are by post."""
    with TemporaryDirectory() as folder:
        async with Loopback(behind=timedelta(hours=1)) as discord:
            database = Path(folder) / "games.db"
            parties = await _stock(discord, database, stored, seated)
            bot = BotProcess(discord, database)
            try:
                await bot.start()
                for party in parties:
                    await until(lambda party=party: party.channel.messages, 120)  # type: ignore[misc]
                await until(lambda: monotonic() - discord.requests[-1].at > 2, 120)
                await bot.terminate()
                discord.world.behind = timedelta()
                yield discord, bot, parties
            finally:
                await bot.kill()


class _Trial:
    """One bot, with one size of database."""

    def __init__(self, stored: int, discord: Loopback, bot: BotProcess, parties: list[Party]) -> None:
        self._stored, self._bot = stored, bot
        self._starts: list[float] = []
        self.traffic = Traffic(discord, parties, ACTIVE)

    async def time_a_start(self) -> None:
        await self._bot.kill()
        began = monotonic()
        await self._bot.start()
        self._starts.append(monotonic() - began)

    async def steady(self, seconds: int) -> dict[str, Any]:
        bot, traffic = self._bot, self.traffic
        await traffic.run(*WARM_UP)
        spent = bot.cpu_seconds
        figures = await traffic.run(RATE, seconds)
        turns = {"buttons": traffic.requests_per_turn(False), "slash": traffic.requests_per_turn(True)}
        return {"stored_games": self._stored, "active_games": ACTIVE, **figures} | {
            "peak_rss_mb": bot.peak_megabytes,
            "requests_per_turn": {way: max(counts, default=None) for way, counts in turns.items()},
            "turns_counted": {way: len(counts) for way, counts in turns.items()},
            "cpu_ms_per_command": round(1000 * (bot.cpu_seconds - spent) / (RATE * seconds), 1),
            "start_seconds": round(median(self._starts), 2),
            "database_mb": round(bot.database.stat().st_size / 2**20),
        }


async def _one_size(seconds: int) -> dict[str, Any]:
    async with _hosted(STORED, ACTIVE + SPARE) as hosted:
        trial = _Trial(STORED, *hosted)
        for _ in range(STARTS):
            await trial.time_a_start()
        return await trial.steady(seconds)


async def _both_sizes(seconds: int) -> dict[str, Any]:
    """Each alone, and then the two at once, so that a slow moment of the machine hits both."""
    async with _hosted(STORED, ACTIVE + SPARE) as small, _hosted(MANY_STORED, ACTIVE + SPARE) as large:
        few, many = _Trial(STORED, *small), _Trial(MANY_STORED, *large)
        for _ in range(STARTS):
            await few.time_a_start()
            await many.time_a_start()
        alone = await few.steady(seconds), await many.steady(seconds)
        together = await asyncio.gather(few.traffic.run(RATE, seconds), many.traffic.run(RATE, seconds))
    growth = _growth(alone, "start_seconds", "peak_rss_mb") | _growth(together, *LATENCIES)
    return alone[0] | {"with_100000_stored": alone[1], "growth": growth}


def _growth(figures: Sequence[dict[str, Any]], *names: str) -> dict[str, float]:
    few, many = figures
    return {name: round(many[name] / few[name], 2) for name in names}


def _holds(figures: dict[str, float]) -> bool:
    quick = figures["p99_ack_ms"] <= MOST_ACK_MS and figures["p99_board_ms"] <= MOST_BOARD_MS
    return quick and not figures["busy"] and not figures["missed_deadlines"]


async def _saturation() -> dict[str, Any]:
    async with _hosted(STORED, 3 * ACTIVE) as (discord, bot, parties):
        await bot.start()
        traffic, within_targets = Traffic(discord, parties, len(parties)), 0
        await traffic.run(*WARM_UP)
        for rate in RISING_RATES:
            if not _holds(await traffic.run(rate, STEP_SECONDS)):
                break
            within_targets = rate
        overload = await traffic.run(OVERLOAD, 3 * STEP_SECONDS)
        return {
            "highest_rate_within_targets": within_targets,
            "saturation_rate": overload["served_per_second"],
            "overload": overload | {"peak_rss_mb": bot.peak_megabytes},
        }


def add_options(parser: ArgumentParser) -> None:
    parser.add_argument("--seconds", type=int, default=90, help="of steady load, at each size")
    parser.add_argument("--only", choices=("steady", "saturation"), help="one part, with 10,000 games")


def run(options: Namespace) -> dict[str, Any]:
    gc.disable()  # This process's own pauses reach half a second, and would be put down to the bot.
    if options.only:
        return asyncio.run(_one_size(options.seconds) if options.only == "steady" else _saturation())
    return asyncio.run(_both_sizes(options.seconds)) | asyncio.run(_saturation())
