"""Kills the real bot at random moments. Every game is audited after each kill, and judged at its end.

Between kills come faults that a restart would hide: a global rate limit, and a worker that hangs.
"""

import asyncio
import sys
from argparse import ArgumentParser, Namespace
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from math import inf
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from time import monotonic, time
from typing import NamedTuple

from benchmarks import delivery_checks
from benchmarks.game_checks import PATIENCE, Finding, play_out
from benchmarks.loopback.process import BotProcess
from benchmarks.loopback.server import Loopback, until
from benchmarks.players.on_discord import Party
from benchmarks.players.start_game import begin
from bot.host.duties import Wait
from bot.host.notices import CHANNEL
from bot.host.player import User
from bot.host.table import Table
from bot.runtime.clock import Clock
from bot.service import Service
from bot.store.database import open_database


class Kind(NamedTuple):
    people: int
    computer: bool
    private: bool


KINDS = (
    Kind(2, False, False),
    Kind(2, False, True),
    Kind(1, True, False),
    Kind(3, False, True),
    Kind(4, False, False),
    Kind(2, True, True),
)
MEAN_LIFE = 1.2
"""Seconds from the bot's login to its death."""
WHILE_STARTING = 0.1
LATENCY = 0.02
"""Each way, so that requests are under way for long enough to be cut short."""
WORRY = 15
"""Seconds without a request in some game, after which no kill falls until it goes on or is given up.

A restart could otherwise hide a stall, and a computer might never finish a thought.
"""
KILLS_PER_429, KILLS_PER_HANG = 10, 40
RETRY_AFTER = 4
"""Longer than the bot waits for a member's look-up."""


async def _audit(service: Service, table: Table, party: Party) -> list[Finding]:
    """The game as the dead bot has left it."""
    users = {user.id: user for user in party.users}

    def heard(wait: Wait) -> bool:
        since = table.decision if wait.duty in ("window", "look") else table.step_began
        return party.has_heard(users[table.person(wait) or 0], since)

    def standing(to: User) -> list[delivery_checks.Shown]:
        channel = party.channel if to == CHANNEL else party.discord.world.dm(users[to])
        return [
            delivery_checks.Shown.of(m.now.content, m.now.embeds, m.now.components) for m in channel.history()
        ]

    calls = (
        [*await delivery_checks.untold(service, table, heard), *delivery_checks.early(table, heard)]
        if table.begun
        else []
    )
    # The deadlines that messages name are put right only once the bot is back.
    stale = await delivery_checks.stale(service, table, standing, slack=inf)
    return [Finding("untold", text) for text in calls] + [Finding("stale", text) for text in stale]


class Trial:
    def __init__(self, discord: Loopback, bot: BotProcess, rng: Random) -> None:
        self._discord, self._bot, self._rng = discord, bot, rng
        self._guild = discord.world.add_guild()
        self._live: dict[Party, float] = {}
        self._killing = True
        self.counts = Counter[str]()
        self.findings: list[Finding] = []

    async def play(self, kind: Kind) -> None:
        """One game after another, for as long as kills fall."""
        while self._killing:
            await self._play_one(kind)

    async def _play_one(self, kind: Kind) -> None:
        world = self._discord.world
        users = [world.add_user(f"player-{n}", self._guild) for n in range(kind.people)]
        channel, rng = world.add_channel(self._guild), Random(self._rng.random())
        party = Party(self._discord, channel, users, kind.private, typing=0.5, rng=rng, haste=0.1)
        self._live[party] = monotonic()
        try:
            await asyncio.wait_for(begin(party, kind.computer), 2 * PATIENCE)
        except TimeoutError:
            self.findings.append(Finding("stalled", "a game could not be begun"))
        else:
            if findings := await play_out(party):
                print(party.transcript(), *findings, sep="\n", file=sys.stderr)
                self.findings += findings
        del self._live[party]
        self.counts["games"] += 1
        self.counts.update(attempt.outcome for attempt in party.attempts)
        self.counts["windows"] += len({a.question for a in party.attempts if a.question.kind == "window"})

    async def kill(self, kills: int, tasks: asyncio.TaskGroup, *, computers: bool) -> None:
        bot, rng = self._bot, self._rng
        await until(lambda: any(party.attempts for party in self._live), PATIENCE)
        start_seconds = 1.0
        while self.counts["kills"] < kills:
            if self.counts["kills"] >= 1 + KILLS_PER_429 * self.counts["global_429s"]:
                await self._limit_globally(tasks)
            if computers and self.counts["kills"] >= 2 + KILLS_PER_HANG * self.counts["hung_workers"]:
                await self._hang_the_worker()
            await asyncio.sleep(rng.expovariate(1 / MEAN_LIFE))
            await until(lambda: not any(map(self._is_quiet, self._live)), None)
            await self._strike()
            if self.counts["kills"] < kills and rng.random() < WHILE_STARTING:
                await bot.spawn()
                await asyncio.sleep(start_seconds * rng.uniform(0.7, 1))
                await self._strike()
            began = monotonic()
            await bot.start()
            start_seconds = monotonic() - began
            self._redeliver()
        self._killing = False
        for party in self._live:
            party.haste = 1

    async def _limit_globally(self, tasks: asyncio.TaskGroup) -> None:
        """It strikes the look-up with which one more game begins."""
        requests, fault = self._discord.requests, self._discord.faults.fail("GET /guilds/.*/members/", 429)
        fault.is_global, fault.retry_after = True, RETRY_AFTER
        tasks.create_task(self._play_one(KINDS[0]))
        try:
            await until(lambda: fault.struck, PATIENCE)
            await asyncio.sleep(RETRY_AFTER - 1)
            before = len(requests)
            await until(lambda: any(r.counted and r.status == 200 for r in requests[before:]), PATIENCE)
        except TimeoutError:
            self.findings.append(Finding("stalled", "nothing was posted after a global 429"))
        self.counts["global_429s"] += 1

    async def _hang_the_worker(self) -> None:
        """If the bot does not replace it, the computers' games are found stalled before the next kill."""
        with suppress(TimeoutError):
            await until(self._bot.hang_worker, PATIENCE)
            hung = self._bot.worker
            self.counts["hung_workers"] += 1
            await until(lambda: self._bot.worker not in (hung, None), 2 * PATIENCE)

    def _is_quiet(self, party: Party) -> bool:
        latest = party.attempts[-1].interaction.sent_at if party.attempts else self._live[party]
        return monotonic() - latest > WORRY

    async def _strike(self) -> None:
        if not self._bot.running:
            self.findings.append(Finding("stalled", "the bot died by itself"))
        under_way = any(party.attempts and party.attempts[-1].outcome == "pending" for party in self._live)
        under_way |= any(
            each.status is None and monotonic() - each.at < 0.2 for each in self._discord.requests[-50:]
        )
        await self._bot.kill()
        self.counts.update(kills=1, kills_mid_request=under_way)
        await asyncio.sleep(5 * LATENCY)  # What the bot had sent still arrives.
        async with open_database(self._bot.database) as database:
            service = Service(database, await Clock.load(database, time))
            for party in list(self._live):
                if game := await service.games.in_channel(party.channel.id):
                    self.findings += await _audit(service, await service.load(game), party)
                    self.counts["audits"] += 1

    def _redeliver(self) -> None:
        for party in self._live:
            if party.attempts and party.attempts[-1].outcome == "confirmed":
                self._discord.people.redeliver(party.attempts[-1].interaction)


async def crash(
    discord: Loopback, bot: BotProcess, kills: int, seed: int, kinds: Sequence[Kind]
) -> dict[str, int]:
    discord.faults.delay("/channels|/interactions|/webhooks", LATENCY)
    discord.faults.delay("/channels|/interactions|/webhooks", LATENCY, after=True)
    trial = Trial(discord, bot, Random(seed))
    async with bot, asyncio.TaskGroup() as tasks:
        tasks.create_task(trial.kill(kills, tasks, computers=any(kind.computer for kind in kinds)))
        for kind in kinds:
            tasks.create_task(trial.play(kind))
    for finding in trial.findings:
        print(f"{finding.kind}: {finding.detail}", file=sys.stderr)
    counts = trial.counts + Counter[str](finding.kind for finding in trial.findings)
    names = (
        "kills",
        "lost",
        "doubled",
        "stalled",
        "untold",
        "stale",
        "kills_mid_request",
        "global_429s",
        "hung_workers",
        "audits",
        "games",
        "windows",
    )
    return {name: counts[name] for name in names} | {
        "confirmed_requests": counts["confirmed"],
        "unanswered_requests": counts["unknown"],
    }


def add_options(parser: ArgumentParser) -> None:
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument(
        "--seed", type=int, default=0, help="of the players and the kills; the bot deals freely"
    )


def run(options: Namespace) -> dict[str, int]:
    async def main(folder: Path) -> dict[str, int]:
        async with Loopback() as discord:
            bot = BotProcess(discord, folder / "games.db")
            figures = await crash(discord, bot, options.kills, options.seed, KINDS)
            return figures | {"errors_logged": bot.log.read_text("utf-8").count(" ERROR ")}

    with TemporaryDirectory() as folder:
        return asyncio.run(main(Path(folder)))
