"""The web table of a real bot: what a first visit loads, how fast taps show, and what open pages cost."""

import asyncio
import gc
import time
from argparse import ArgumentParser, Namespace
from datetime import timedelta
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Any

from aiohttp.test_utils import unused_port

from benchmarks import fill_database
from benchmarks.load import ACTIVE, RATE, SERVERS, SPARE, TARGETS, WARM_UP, lobby_of, party_of
from benchmarks.loopback.process import BotProcess
from benchmarks.loopback.server import Loopback, until
from benchmarks.players.on_discord import Party
from benchmarks.traffic import Traffic
from benchmarks.web.chromium import in_chromium
from benchmarks.web.visitors import Visitor, open_pages, tap_away
from bot.host.options import Options
from bot.host.player import Player
from bot.host.table import Table
from bot.store.database import open_database
from bot.store.sign_ins import SignIns
from bot.web.server import room_for_connections

PAGES, WEB_GAMES = 1000, 12
WEB_TARGETS = {
    "first_visit_kb": 200,
    "p95_tap_ms": 100,
    "p95_viewer_ms": 250,
    "requests_per_turn": 3,
}
MOST_MEGABYTES = 260


def _on_the_web(game: int, party: Party) -> Table:
    """Its first person plays both seats, and the second looks on."""
    assert party.channel.guild
    players = [Player(party.users[0].id), Player(party.users[0].id)]
    return Table(game, party.channel.guild.id, party.channel.id, Options(hands="open"), players, 0)


async def _stock(
    discord: Loopback, path: Path, url: str, scale: float
) -> tuple[list[Party], list[Visitor], list[tuple[Visitor, Visitor]]]:
    """The tables of the load benchmark and their people; and the web's players, each with an onlooker."""
    world, rng = discord.world, Random(0)
    guilds = [world.add_guild() for _ in range(round(SERVERS * scale))]
    parties = [
        party_of(discord, guilds, n, rng.randint(2, 4)) for n in range(round((ACTIVE + SPARE) * scale))
    ]
    pairs = [party_of(discord, guilds, 5 * n, 2) for n in range(WEB_GAMES)]
    lobbies = [lobby_of(world.new_id(), party) for party in parties]
    lobbies += [_on_the_web(world.new_id(), pair) for pair in pairs]
    games = [fill_database.played(lobby, rng, to_the_end=False) for lobby in lobbies]
    await fill_database.store(path, map(fill_database.announced, games))
    async with open_database(path) as database:
        await database.writer.execute("PRAGMA synchronous = OFF")
        issue = SignIns(database, time.time).issue
        seated = [
            [Visitor(url, lobby.id, party.channel.id, await issue(user.id, "cookie")) for user in party.users]
            for lobby, party in zip(lobbies, [*parties, *pairs], strict=True)
        ]
    people = [visitor for table in seated[: len(parties)] for visitor in table]
    return parties, people, [(player, onlooker) for player, onlooker in seated[len(parties) :]]


async def _measure(discord: Loopback, bot: BotProcess, url: str, options: Namespace) -> dict[str, Any]:
    parties, people, pairs = await _stock(discord, bot.database, url, options.scale)
    await bot.start()
    await until(lambda: all(party.channel.messages for party in parties), 120)
    await until(lambda: time.monotonic() - discord.requests[-1].at > 1, 120)
    discord.world.behind = timedelta()
    figures = await in_chromium(discord, pairs[: WEB_GAMES // 2], options.taps)
    traffic = Traffic(discord, parties, round(ACTIVE * options.scale), parties[0])
    pages = [people[n % len(people)] for n in range(round(PAGES * options.scale))]
    began = time.monotonic()
    async with open_pages(pages) as streams:
        opening = round(time.monotonic() - began)
        await traffic.run(WARM_UP[0] * options.scale, min(WARM_UP[1], options.seconds))
        spent, began, before = bot.cpu_seconds, time.monotonic(), sum(each.updates for each in streams)
        load, taps = await asyncio.gather(
            traffic.run(options.rate * options.scale, options.seconds),
            tap_away(pairs[WEB_GAMES // 2 :], options.seconds),
        )
        busy = {
            "open_pages": sum(each.is_open for each in streams),
            "seconds_to_open": opening,
            "updates": sum(each.updates for each in streams) - before,
            "peak_rss_mb": bot.peak_megabytes,
            "cpu_share": round((bot.cpu_seconds - spent) / (time.monotonic() - began), 2),
            **taps,
            **{name: load[name] for name in ("commands_per_second", *TARGETS)},
        }
    missed = [name for name, most in WEB_TARGETS.items() if figures[name] > most]
    missed += [
        name for name, most in (TARGETS | {"peak_rss_mb": MOST_MEGABYTES}).items() if busy[name] > most
    ]
    return figures | {"with_open_pages": busy, "missed": missed}


async def _run(options: Namespace) -> dict[str, Any]:
    url = f"http://127.0.0.1:{unused_port()}"
    with TemporaryDirectory() as folder:
        async with Loopback(behind=timedelta(hours=1)) as discord:
            bot = BotProcess(discord, Path(folder) / "games.db", {"PANDEMIC_WEB_URL": url})
            try:
                return await _measure(discord, bot, url, options)
            finally:
                if bot.running:
                    await bot.kill()


def add_options(parser: ArgumentParser) -> None:
    parser.add_argument("--taps", type=int, default=100, help="that change the position, in Chromium")
    parser.add_argument("--seconds", type=int, default=30, help="of load, with the pages open")
    parser.add_argument("--rate", type=float, default=RATE, help="of commands a second in Discord")
    parser.add_argument("--scale", type=float, default=1, help="of the games, the pages and the rate")


def run(options: Namespace) -> dict[str, Any]:
    gc.disable()  # This process's own pauses would be put down to the bot.
    room_for_connections()
    return asyncio.run(_run(options))
