"""Whatever people and Discord do, the awaited are told or owed a call, no clock runs on anyone who has not
heard, and every live message is what would be posted now. `benchmarks/audit.py` says what each means.
"""

import os

import pytest

from bot.host import announce, clocks, pings
from bot.host.options import DAY
from tests.games.fuzzer import Unruly

SEEDS = {*range(int(os.environ.get("UNRULY_SEEDS", "6"))), 18}
"""In 18, a reminder is posted while the clocks stand still."""
STEPS = 70


async def play(room, seed, monkeypatch):
    monkeypatch.setattr("bot.app.DRAIN_SECONDS", 0)  # A restart cuts short whatever hangs, as a crash would.
    game = Unruly(room, seed, monkeypatch)
    await game.begin()
    for _ in range(STEPS):
        if (await room.table()).status != "playing":
            break
        await game.step()
    game.weather.trouble.clear()
    await room.env.advance_time(DAY)
    await game.check()
    assert not await room.service.outbox.destinations()


@pytest.mark.parametrize("seed", sorted(SEEDS))
async def test_everyone_is_told_and_every_live_message_is_current(room, seed, monkeypatch):
    await play(room, seed, monkeypatch)


def forget_calls(monkeypatch):
    monkeypatch.setattr(announce, "_new_calls", lambda *_: [])


def start_clocks_at_once(monkeypatch):
    owe = pings.owe

    def owe_and_start(change, wait):
        owe(change, wait)
        clocks.start_clock(change, wait)

    monkeypatch.setattr(pings, "owe", owe_and_start)


def edit_only_after_moves(monkeypatch):
    monkeypatch.setattr(announce, "_shown", lambda table: table.decision)


@pytest.mark.parametrize(
    ("flaw", "finding"),
    [(forget_calls, "untold"), (start_clocks_at_once, "early"), (edit_only_after_moves, "stale")],
)
async def test_each_broken_rule_is_found(room, monkeypatch, flaw, finding):
    flaw(monkeypatch)
    with pytest.raises(AssertionError, match=f"^{finding}:"):
        await play(room, 1, monkeypatch)
