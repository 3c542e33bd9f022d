"""A short run of the crash benchmark, and proof that its judge can fail."""

import asyncio
from random import Random

from benchmarks.crash import KINDS, crash
from benchmarks.game_checks import judge, play_out
from benchmarks.loopback.process import BotProcess
from benchmarks.loopback.server import Loopback, until
from benchmarks.players.attempt import Attempt, Question
from benchmarks.players.on_discord import Party
from tests.loopback.broken_bot import FORGETS, KEEPS_QUIET, REPEATS
from tests.loopback.running_bot import TREAT, hosted, is_refused, opening


async def test_kills_lose_nothing(tmp_path):
    async with Loopback() as discord:
        discord.rates.buckets.clear()
        figures = await crash(discord, BotProcess(discord, tmp_path / "games.db"), 3, 1, KINDS[:2])
    assert [figures[name] for name in ("kills", "lost", "doubled", "stalled", "untold", "stale")] == [
        3,
        0,
        0,
        0,
        0,
        0,
    ]
    assert figures["global_429s"] == 1
    assert figures["audits"] >= 3
    assert figures["confirmed_requests"] > 10


async def test_the_judge_finds_a_lost_move_a_doubled_move_and_a_stall(tmp_path):
    async def treated(flaw):
        """On the game's last turn."""
        game = await host.game(opening(deck_size=1), reminder=flaw)
        game.table.pinged = frozenset([game.users[0].id])
        party = Party(host.discord, game.channel, game.users, False, 0, Random(0), haste=1)
        party.attempts.append(Attempt(Question(game.users[0], "turn", 1), 1, game.treat(), TREAT))
        assert not await is_refused(party.attempts[0].interaction)
        return game, party

    async def stopped(flaw):
        _, party = await treated(flaw)
        return [finding.kind for finding in await play_out(party, patience=0.5)]

    async def finished(flaw):
        """If the move was forgotten, the players go on as if they had not noticed."""
        game, party = await treated(flaw)
        await game.delivered()
        await game.end_turn()
        await until(lambda: party.over)
        return [finding.kind for finding in await judge(party, patience=0) if "Treat" in finding.detail]

    async with hosted(tmp_path, "tests.loopback.broken_bot") as host:
        stories = stopped(FORGETS), stopped(KEEPS_QUIET), finished(FORGETS), finished(REPEATS), finished(0)
        assert await asyncio.gather(*stories) == [["lost"], ["stalled"], ["lost"], ["doubled"], []]
