"""Commands at a given rate from many tables, and what the loopback Discord saw of their answers."""

import asyncio
from collections import defaultdict, deque
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from math import ceil, inf
from random import Random
from time import monotonic

from benchmarks.loopback.interactions import Interaction
from benchmarks.loopback.server import Loopback, Request, until
from benchmarks.players.attempt import Attempt, Question, wordings
from benchmarks.players.on_discord import Party
from benchmarks.players.read_messages import decision, tables
from bot.discord.inbound.admission import BUSY
from engine.pieces import ACTIONS
from engine.world import CITY_NAMES

SETTLING = 30
HINTS, STATS = 0.02, 0.01
"""Their shares of the commands."""
_COMPLETED = {"turn": ("move", "city"), "discard": ("discard", "card")}


@dataclass
class _Sent:
    moves: list[tuple[Party, Attempt]] = field(default_factory=list)
    hints: list[Interaction] = field(default_factory=list)
    stats: list[Interaction] = field(default_factory=list)
    autocompletes: list[Interaction] = field(default_factory=list)

    @property
    def commands(self) -> list[Interaction]:
        return [*(attempt.interaction for _, attempt in self.moves), *self.hints, *self.stats]

    @property
    def answered(self) -> bool:
        looked = all(each.answers or each.missed for each in (*self.hints, *self.stats))
        return looked and all(attempt.outcome != "pending" for _, attempt in self.moves[-200:])


class Traffic:
    def __init__(self, discord: Loopback, parties: Sequence[Party], active: int, large_server: Party) -> None:
        """So many of the parties take turns to ask. When a game ends, another of them takes its place.

        The people of `large_server` only ask for its statistics.
        """
        self._discord, self._parties, self._large_server = discord, parties, large_server
        self._active, self._spare = deque(parties[:active]), deque(parties[active:])
        self._typing: set[Party] = set()
        self._rng = Random(0)

    async def run(self, rate: float, seconds: float) -> dict[str, float]:
        """Commands come at random moments, however slow the bot is to answer them."""
        sent, first_request, began = _Sent(), len(self._discord.requests), monotonic()
        async with asyncio.TaskGroup() as tasks:
            for moment in sorted(self._rng.uniform(0, seconds) for _ in range(round(rate * seconds))):
                await asyncio.sleep(began + moment - monotonic())
                tasks.create_task(self._command(sent))
            seconds = max(seconds, monotonic() - began)  # Under overload, this process falls behind too.
        with suppress(TimeoutError):
            await until(lambda: sent.answered, SETTLING)
            await until(lambda: monotonic() - self._discord.requests[-1].at > 1, SETTLING)
        return _figures(sent, self._discord.requests[first_request:], seconds)

    async def _command(self, sent: _Sent) -> None:
        people, rng = self._discord.people, self._rng
        if (chance := rng.random()) < STATS:
            user, channel = rng.choice(self._large_server.users), self._large_server.channel
            sent.stats.append(people.slash(user, channel, "pandemic stats"))
            return
        if not (found := self._next_asked()):
            return
        party, (user, kind, _) = found
        if chance < STATS + HINTS:
            sent.hints.append(people.slash(user, party.channel, "hint"))
            return
        if party.typing and kind in _COMPLETED:
            self._typing.add(party)
            # A client asks when the option opens, and again when the typing pauses.
            for text in ("", rng.choice(CITY_NAMES)[:3]):
                sent.autocompletes.append(people.autocomplete(user, party.channel, *_COMPLETED[kind], text))
                await sent.autocompletes[-1].acknowledged()
            self._typing.remove(party)
        if attempt := party.act():
            sent.moves.append((party, attempt))

    def _next_asked(self) -> tuple[Party, Question] | None:
        # A search of every table would stall the loopback server just when most of them are waiting.
        for _ in range(min(len(self._active), 20)):
            party = self._active.popleft()
            if party.over:
                if not self._spare:
                    continue
                party = self._spare.popleft()
            self._active.append(party)
            if party not in self._typing and (asked := party.asked()):
                return party, asked[0][0]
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
            if not party.private and not party.with_computer and party.typing == typed
            for began, ended in _plain_turns(party.attempts)
        ]


def _figures(sent: _Sent, requests: Sequence[Request], seconds: float) -> dict[str, float]:
    commands = sent.commands
    served = sum(
        not (each.answers and each.answers[0].version.content in wordings(BUSY)) for each in commands
    )
    boards = [
        _board_seconds(*pair) for pair in sent.moves if pair[1].moves_on and pair[1].outcome == "confirmed"
    ]
    acks, choices = ([each.ack_seconds or inf for each in kind] for kind in (commands, sent.autocompletes))
    hints, stats = (
        [a.answers[0].seconds if a.answers else inf for a in kind] for kind in (sent.hints, sent.stats)
    )
    return {
        "commands": len(commands),
        "commands_per_second": round(len(commands) / seconds, 1),
        "served_per_second": round(served / seconds, 1),
        "boards": len(boards),
        "autocompletes": len(choices),
        "p50_ack_ms": percentile(acks, 50),
        "p99_ack_ms": percentile(acks, 99),
        "p50_board_ms": percentile(boards, 50),
        "p99_board_ms": percentile(boards, 99),
        "p99_autocomplete_ms": percentile(choices, 99),
        "slowest_board_ms": percentile(boards, 100),
        "slowest_hint_ms": percentile(hints, 100),
        "slowest_stats_ms": percentile(stats, 100),
        "missed_deadlines": (acks + choices).count(inf),
        "busy": len(commands) - served,
        "requests_per_command": round(sum(each.counted for each in requests) / served, 2),
        "rate_limited": sum(each.status == 429 for each in requests),
    }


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


def percentile(seconds: Iterable[float], percent: int) -> float:
    ordered = sorted(seconds) or [0]
    return round(1000 * ordered[ceil(len(ordered) * percent / 100) - 1], 1)
