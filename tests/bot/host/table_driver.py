"""A table with a clock, a log and preferences, played through `decide` alone."""

from datetime import UTC, datetime
from random import Random

import msgspec
import pytest
from msgspec.structs import replace

from benchmarks.instant_delivery import delivered, pinged_by
from bot.host import requests as r
from bot.host.change import Surroundings
from bot.host.clocks import next_deadline
from bot.host.decide import decide
from bot.host.options import Options
from bot.host.player import Player
from bot.host.preferences import Preferences
from bot.host.table import Table
from engine import moves
from engine.refusal import Refusal
from tests.positions import c, player, position

A, B, C, D, STRANGER = 101, 102, 103, 104, 109
COMPUTER = "computer"
NOON = datetime(2030, 6, 3, 12, tzinfo=UTC).timestamp()
NIGHT = (22 * 60, 8 * 60)
ROLES = ("Scientist", "Researcher", "Dispatcher", "Medic")


class Sitting:
    def __init__(self, table, seed=0):
        self.table, self.rng = table, Random(seed)
        self.now = self.downtime = 0.0
        self.preferences, self.log, self.notices = {}, [], []
        self.delivering = True
        """Whether every notice arrives at once."""

    def submit(self, asker, request):
        surroundings = Surroundings(self.now, NOON + self.now + self.downtime, self.rng, self.preferences)
        change = decide(self.table, asker, request, surroundings)
        if change.undone_from is not None:
            for entry in self.log[change.undone_from :]:
                entry.undone = True
        self.table = delivered(change) if self.delivering else change.table
        self.notices = [replace(each, ping=tuple(pinged_by(change, each))) for each in change.notices]
        self.log += change.entries
        return change

    def do(self, user, request, **how):
        """`request` may be a move, or a list of them."""
        if not isinstance(request, r.Request):
            request = r.Play(tuple(request) if isinstance(request, list) else (request,))
        return self.submit(r.Asker(user, **how), request)

    def refused(self, user, request, why, **how):
        before = msgspec.json.encode(self.table)
        with pytest.raises(Refusal, match=why) as refusal:
            self.do(user, request, **how)
        assert msgspec.json.encode(self.table) == before
        return refusal.value

    def end_turn(self, until="window"):
        seat = self.state.active
        user = self.table.players[seat].acting
        return self.do(user, r.EndTurn(True, until), computer=None if user else seat)

    def answer(self, user, yes=True):
        return self.do(user, r.Answer(self.table.consent.number, yes))

    def prefer(self, user, **preferences):
        self.preferences[user] = Preferences(**preferences)

    def idle(self, seconds):
        """Let time go by, with every deadline served. Returns each notice with its time."""
        until, sent = self.now + seconds, []
        while (deadline := next_deadline(self.table)) is not None and deadline <= until:
            self.now = max(self.now, deadline)
            self.do(None, r.Tick())
            sent += [(self.now, notice) for notice in self.notices]
            assert len(sent) < 1000, "a deadline keeps coming back"
        self.now = until
        return sent

    @property
    def state(self):
        return self.table.state

    @property
    def waits(self):
        return [(wait.seat, wait.duty) for wait in self.table.waits if wait.kind.blocks]

    @property
    def asked(self):
        """The seats that an Event window waits for."""
        return [seat for seat, duty in self.waits if duty == "window"]

    @property
    def told(self):
        """The latest request's notices."""
        return [(notice.kind, notice.to, notice.ping) for notice in self.notices]

    @property
    def pinged(self):
        return {user for notice in self.notices for user in notice.ping}

    @property
    def remarks(self):
        return [(entry.note.remark, entry.note.seat) for entry in self.log if entry.note]

    def holds(self, seat, card):
        return bool(self.state.hands[seat] >> c(card) & 1)


def _players(users):
    return [Player(computer=True) if user == COMPUTER else Player(user) for user in users]


def lobby(*users, seed=0, **options):
    return Sitting(Table(1, 2, 3, Options(**options), _players(users), 0.0), seed)


def seated(state, users=(A, B, C, D), **options):
    """A game that has just begun from this position."""
    game = lobby(*users[: len(state.roles)], hands="open" if state.open_hands else "private", **options)
    table = game.table
    table.status, table.start, table.current, table.turn = "playing", state, state, 1
    game.do(None, r.Appear())
    return game


def sitting(*hands, roles=ROLES, cities=("Atlanta",) * 4, users=(A, B, C, D), options=None, **start):
    """One seat for each hand, with the first one up. `start` is as for `position`."""
    players = [player(*seat) for seat in zip(roles, cities, hands, strict=False)]
    return seated(position(*players, **start), users, **options or {})


def drive(city, pawn=0):
    return moves.Drive(pawn, c(city))
