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

from discord import Locale

from benchmarks import fill_database
from benchmarks.loopback import launch_unlimited
from benchmarks.loopback.model import Guild
from benchmarks.loopback.process import BotProcess
from benchmarks.loopback.server import Loopback, until
from benchmarks.players.on_discord import Party
from benchmarks.traffic import Traffic
from bot.discord.outbound.rate_limit import MOST_A_SECOND
from bot.host.change import Change
from bot.host.options import DAY, Options
from bot.host.player import Player
from bot.host.table import Table
from engine.language import LANGUAGES, closest

STORED, MANY_STORED, IN_LARGE_SERVER, DEADLINES = 10_000, 100_000, 50_000, 2000
ACTIVE, SPARE, SERVERS, MODELS = 200, 100, 500, 100
RATE = 25
RISING_RATES, OVERLOAD, STEP_SECONDS = (25, 35, 40, 45, 50, 55, 60), 200, 10
LIFTED_RATES = range(50, 121, 10)
TARGETS = {
    "p99_ack_ms": 250,
    "p99_board_ms": 500,
    "p99_autocomplete_ms": 250,
    "busy": 0,
    "missed_deadlines": 0,
}
LATENCIES = "p50_ack_ms", "p99_ack_ms", "p50_board_ms", "p99_board_ms"
STARTS = 5
WARM_UP = 15, 8
"""A rate and its seconds. A new process makes each sprite when it is first needed."""
COMMANDS_A_DAY, PEAK = 40, 5
"""Of a by-post game; and the busiest hour's traffic, as a multiple of the average."""


def party_of(discord: Loopback, guilds: Sequence[Guild], n: int, seats: int) -> Party:
    """Half type and half press, a quarter keep their hands private, and a fifth seat a computer.

    The languages take turns.
    """
    world, guild, computer = discord.world, guilds[n % len(guilds)], n % 5 == 4
    users = [world.add_user(f"player-{seat}", guild) for seat in range(seats - computer)]
    language = LANGUAGES[n // 5 % len(LANGUAGES)]
    for user in users:
        user.locale = next(each.value for each in Locale if closest(each.value) == language)
    channel = world.add_channel(guild)
    return Party(discord, channel, users, n % 8 >= 6, n % 2, Random(n), with_computer=computer)


def lobby_of(game: int, party: Party) -> Table:
    options = Options(hands="private" if party.private else "open", hints=True)
    players = [Player(user.id) for user in party.users] + [Player(computer=True)] * party.with_computer
    assert party.channel.guild
    language = closest(party.users[0].locale)
    return Table(game, party.channel.guild.id, party.channel.id, options, players, 0, language=language)


class _Trial:
    """One bot, with one size of database."""

    def __init__(self, discord: Loopback, bot: BotProcess, scale: float) -> None:
        self._discord, self.bot, self._scale, self._rng = discord, bot, scale, Random(0)
        self._guilds = [discord.world.add_guild() for _ in range(self._scaled(SERVERS))]
        self._starts: list[float] = []

    def _scaled(self, count: int) -> int:
        return max(round(count * self._scale), 1)

    def _party(self, n: int, seats: int) -> Party:
        return party_of(self._discord, self._guilds, n, seats)

    def _game(self, game: int, party: Party, *, over: bool = False) -> Change:
        return fill_database.played(lobby_of(game, party), self._rng, to_the_end=over)

    async def stock(self, stored: int, seated: int, active: int) -> None:
        """Of the games that nobody plays, one in five is waiting for a move, and the rest are over."""
        world, database, scaled = self._discord.world, self.bot.database, self._scaled
        parties = [self._party(n, self._rng.randint(2, 4)) for n in range(scaled(seated))]
        playing = [fill_database.announced(self._game(world.new_id(), party)) for party in parties]
        idle = [self._party(n, 3) for n in range(max(scaled(MODELS), 5))]
        models = [self._game(n + 1, party, over=n % 5 > 0) for n, party in enumerate(idle)]
        await fill_database.store(database, [*playing, *models])

        tables, guilds = [model.table for model in models], [guild.id for guild in self._guilds]
        copies = scaled(stored) - len(playing) - len(models)
        fill_database.multiply(database, tables, copies, guilds, first=MANY_STORED)
        finished = [table for table in tables if table.status == "finished"]
        large_server = idle[1]
        fill_database.multiply(
            database, finished, scaled(IN_LARGE_SERVER), [tables[1].guild], 3 * MANY_STORED, logs=False
        )
        self._waiting = [table for table in tables if table.status == "playing"]
        self._reminded = [world.add_channel(self._guilds[n % len(guilds)]) for n in range(scaled(DEADLINES))]
        self._stored, self._active = scaled(stored), scaled(active)
        self.traffic = Traffic(self._discord, parties, self._active, large_server)

        await self.bot.start()
        await until(lambda: all(party.channel.messages for party in parties), 120)
        await until(lambda: monotonic() - self._discord.requests[-1].at > 1, 120)
        await self.bot.terminate()

    async def time_a_start(self) -> None:
        await self.bot.kill()
        began = monotonic()
        await self.bot.start()
        self._starts.append(monotonic() - began)

    async def lift_the_limit(self) -> None:
        """Discord's, and the bot's own below it, so that only the machine is left. It stops the bot."""
        await self.bot.terminate()
        self._discord.rates.global_limit = 2 * launch_unlimited.LIFTED
        self.bot = BotProcess(self._discord, self.bot.database, launcher=launch_unlimited.__name__)

    async def steady(self, rate: float, seconds: float) -> dict[str, Any]:
        bot, traffic = self.bot, self.traffic
        await traffic.run(*WARM_UP)
        spent = bot.cpu_seconds
        figures = await traffic.run(rate, seconds)
        return {"stored_games": self._stored, "active_games": self._active, **figures, **self.memory} | {
            "cpu_ms_per_command": round(1000 * (bot.cpu_seconds - spent) / figures["commands"], 1),
            "start_seconds": round(median(self._starts), 2),
            "database_mb": round(bot.database.stat().st_size / 2**20),
        }

    @property
    def memory(self) -> dict[str, int]:
        return {"peak_rss_mb": self.bot.peak_megabytes, "worker_rss_mb": self.bot.children_peak_megabytes}

    async def with_deadlines(self, rate: float, seconds: float) -> dict[str, Any]:
        """The same load, from the moment at which the reminders of many other games fall due."""
        gateway, channels, models = self._discord.gateway, self._reminded, self._waiting
        for n, model in enumerate(models):
            fill_database.fall_due(
                self.bot.database, model, [channel.id for channel in channels[n :: len(models)]]
            )
        gateway.drop()  # The scheduler looks at its deadlines again after every reconnection.
        await until(lambda: gateway.connected)
        began = monotonic()
        figures = await self.traffic.run(rate, seconds)
        await until(lambda: all(channel.messages for channel in channels), 120)
        del figures["requests_per_command"]  # Most are the reminders'.
        last = max(channel.messages[0].versions[0].at for channel in channels)
        return figures | self.memory | {"deadlines": len(channels), "deadlines_seconds": round(last - began)}


@asynccontextmanager
async def _stocked(stored: int, seated: int, active: int, scale: float) -> AsyncIterator[_Trial]:
    """A bot that is not running, with games whose table messages are an hour old, as they are by post."""
    with TemporaryDirectory() as folder:
        async with Loopback(behind=timedelta(hours=1)) as discord:
            trial = _Trial(discord, BotProcess(discord, Path(folder) / "games.db"), scale)
            try:
                await trial.stock(stored, seated, active)
                discord.world.behind = timedelta()
                yield trial
            finally:
                if trial.bot.running:
                    await trial.bot.kill()


async def _headline(trial: _Trial, calm: dict[str, Any], options: Namespace) -> dict[str, Any]:
    """The latencies and the memory with the deadlines, and what a command costs without them."""
    burst = await trial.with_deadlines(options.rate, 1.5 * options.seconds)
    turns = {
        "buttons": trial.traffic.requests_per_turn(False),
        "slash": trial.traffic.requests_per_turn(True),
    }
    return (calm | burst) | {
        "requests_per_turn": {way: max(counts, default=None) for way, counts in turns.items()},
        "turns_counted": {way: len(counts) for way, counts in turns.items()},
        "without_deadlines": calm,
    }


async def _one_size(options: Namespace) -> dict[str, Any]:
    async with _stocked(STORED, ACTIVE + SPARE, ACTIVE, options.scale) as trial:
        await trial.time_a_start()
        return await _headline(trial, await trial.steady(options.rate, options.seconds), options)


async def _both_sizes(options: Namespace) -> dict[str, Any]:
    """Each alone, and then the two at once, so that a slow moment of the machine hits both."""
    rest, load = (ACTIVE + SPARE, ACTIVE, options.scale), (options.rate, options.seconds)
    async with _stocked(STORED, *rest) as few, _stocked(MANY_STORED, *rest) as many:
        for _ in range(STARTS):
            await few.time_a_start()
            await many.time_a_start()
        alone = await few.steady(*load), await many.steady(*load)
        together = await asyncio.gather(few.traffic.run(*load), many.traffic.run(*load))
        figures = await _headline(few, alone[0], options)
    growth = _growth(alone, "start_seconds", "peak_rss_mb") | _growth(together, *LATENCIES)
    return figures | {"with_100000_stored": alone[1], "growth": growth}


def _growth(figures: Sequence[dict[str, Any]], *names: str) -> dict[str, float]:
    few, many = figures
    return {name: round(many[name] / few[name], 2) for name in names}


async def _climb(trial: _Trial, rates: Sequence[int], seconds: float) -> tuple[int, dict[str, Any] | None]:
    """The last rate before a target is missed, and the figures of that miss."""
    await trial.bot.start()
    await trial.traffic.run(*WARM_UP)
    within_targets = 0
    for rate in rates:
        figures = await trial.traffic.run(rate, seconds)
        fell_short = figures["served_per_second"] < 0.95 * rate
        if fell_short or any(figures[name] > most for name, most in TARGETS.items()):
            return within_targets, figures
        within_targets = rate
    return within_targets, None


async def _saturation(options: Namespace) -> dict[str, Any]:
    seconds = min(STEP_SECONDS, options.seconds)
    async with _stocked(STORED, 4 * ACTIVE, 3 * ACTIVE, options.scale) as trial:
        limited, first_miss = await _climb(trial, RISING_RATES, seconds)
        overload = await trial.traffic.run(OVERLOAD, 1.5 * seconds) | trial.memory
        await trial.lift_the_limit()
        lifted, lifted_miss = await _climb(trial, LIFTED_RATES, seconds)
    return {
        "highest_rate_within_targets": limited,
        "first_miss": first_miss,
        "by_post_games": limited * DAY // (COMMANDS_A_DAY * PEAK),
        "saturation_rate": overload["served_per_second"],
        "overload": overload,
        "limit_lifted": {"highest_rate_within_targets": lifted, "first_miss": lifted_miss},
    }


def add_options(parser: ArgumentParser) -> None:
    parser.add_argument("--seconds", type=int, default=45, help="of steady load, at each size")
    parser.add_argument("--rate", type=float, default=RATE, help="of the steady load, in commands a second")
    parser.add_argument("--scale", type=float, default=1, help="of all games, servers and deadlines")
    parser.add_argument("--only", choices=("steady", "saturation"), help="one part, with 10,000 games")


def run(options: Namespace) -> dict[str, Any]:
    gc.disable()  # This process's own pauses reach half a second, and would be put down to the bot.
    if options.only == "saturation":
        return asyncio.run(_saturation(options))
    figures = asyncio.run(_one_size(options) if options.only else _both_sizes(options))
    figures["discord_ceiling"] = round(MOST_A_SECOND / figures["requests_per_command"])
    return figures if options.only else figures | asyncio.run(_saturation(options))
