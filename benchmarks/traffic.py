"""Commands at a given rate from many tables, and what the loopback Discord saw of their answers."""

import asyncio
from collections import defaultdict, deque
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from math import ceil, inf
from random import Random
from time import monotonic

from benchmarks.loopback.server import Loopback, until
from benchmarks.players.attempt import Attempt
from benchmarks.players.party import Party
from benchmarks.players.reading import decision, tables
from engine.pieces import ACTIONS

SETTLING = 30


class Traffic:
    def __init__(self, discord: Loopback, parties: Sequence[Party], active: int) -> None:
        """So many of the parties take turns to ask. When a game ends, another of them takes its place."""
        self._discord, self._parties = discord, parties
        self._active, self._spare = deque(parties[:active]), deque(parties[active:])

    async def run(self, rate: float, seconds: float) -> dict[str, float]:
        """Commands come at random moments, however slow the bot is to answer them."""
        sent: list[tuple[Party, Attempt]] = []
        first_request, began, rng = len(self._discord.requests), monotonic(), Random(0)
        for moment in sorted(rng.uniform(0, seconds) for _ in range(round(rate * seconds))):
            await asyncio.sleep(began + moment - monotonic())
            if pair := self._act():
                sent.append(pair)
        with suppress(TimeoutError):
            await until(lambda: all(attempt.outcome != "pending" for _, attempt in sent[-200:]), SETTLING)
            await until(lambda: monotonic() - self._discord.requests[-1].at > 1, SETTLING)
        served = [(party, attempt) for party, attempt in sent if attempt.outcome != "busy"]
        boards = [
            _board_seconds(*pair) for pair in served if pair[1].moves_on and pair[1].outcome == "confirmed"
        ]
        acks = [attempt.interaction.ack_seconds or inf for _, attempt in sent]
        requests = self._discord.requests[first_request:]
        return {
            "commands_per_second": round(len(sent) / seconds, 1),
            "served_per_second": round(len(served) / seconds, 1),
            "boards": len(boards),
            "p50_ack_ms": _percentile(acks, 50),
            "p99_ack_ms": _percentile(acks, 99),
            "p50_board_ms": _percentile(boards, 50),
            "p99_board_ms": _percentile(boards, 99),
            "slowest_board_ms": _percentile(boards, 100),
            "missed_deadlines": acks.count(inf),
            "busy": len(sent) - len(served),
            "requests_per_command": round(sum(each.counted for each in requests) / len(served), 2),
            "rate_limited": sum(each.status == 429 for each in requests),
        }

    def _act(self) -> tuple[Party, Attempt] | None:
        for _ in range(len(self._active)):
            party = self._active.popleft()
            if party.over:
                if not self._spare:
                    continue
                party = self._spare.popleft()
            self._active.append(party)
            if attempt := party.act():
                return party, attempt
        return None

    def requests_per_turn(self, typed: bool) -> list[int]:
        """The requests that count against the global limit, in each open-hand turn without windows."""
        times = defaultdict(list)
        for request in self._discord.requests:
            if request.counted and request.path.startswith("/channels/"):
                times[int(request.path.split("/")[2])].append(request.at)
        return [
            sum(began <= at < ended for at in times[party.channel.id])
            for party in self._parties
            if not party.private and party.typing == typed
            for began, ended in _plain_turns(party.attempts)
        ]


def _plain_turns(attempts: Sequence[Attempt]) -> Iterator[tuple[float, float]]:
    """Four actions and End turn, from the first of them until the first of the next turn."""
    for first in range(len(attempts) - ACTIONS - 1):
        run = attempts[first : first + ACTIONS + 2]
        plain = all(each.question.kind == "turn" and each.outcome == "confirmed" for each in run)
        if plain and all(each.move for each in run[:ACTIONS]):
            yield run[0].interaction.sent_at, run[-1].interaction.sent_at


def _board_seconds(party: Party, attempt: Attempt) -> float:
    """From the tap until the channel has a picture of a later position."""
    versions = (version for message in tables(party.channel) for version in message.versions)
    later = (each.at for each in versions if each.attachments and (decision(each) or 0) > attempt.decision)
    return min(later, default=inf) - attempt.interaction.sent_at


def _percentile(seconds: Iterable[float], percent: int) -> float:
    ordered = sorted(seconds)
    return round(1000 * ordered[ceil(len(ordered) * percent / 100) - 1], 1)
