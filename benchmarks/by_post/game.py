"""One game by post, from Begin to its end."""

from collections import Counter
from collections.abc import Mapping
from math import inf
from random import Random
from typing import NamedTuple

import msgspec

from benchmarks.by_post.player import Mind
from benchmarks.by_post.reply_times import Person
from benchmarks.instant_delivery import delivered, pinged
from bot.host import requests
from bot.host.change import Surroundings
from bot.host.clocks import next_deadline
from bot.host.decide import decide
from bot.host.options import DAY, QUICK, Options
from bot.host.player import Player, Until, User
from bot.host.prepared import may_prepare
from bot.host.table import Table
from engine.facts import EventPlayed


class Habit(NamedTuple):
    options: Mapping[str, str]
    passing: Until
    """The pass button that people take."""
    prepares: bool = False
    """Before they leave the table, people order their next turn to be played for them."""


HABITS = {
    "every_pass": Habit({}, "window"),
    "default": Habit({}, "matters"),
    "quick": Habit(QUICK, "window"),  # Its prompts offer no other.
    "prepared": Habit({}, "matters", prepares=True),
}


def _people(seed: int, seats: int, began: float) -> dict[User, Person]:
    people = {seat + 1: Person(seed, seat) for seat in range(seats)}
    people[1].last_act = began
    return people


def _floor(seed: int, table: Table, began: float) -> float:
    """The same game with only the waits for turns."""
    people, now = _people(seed, len(table.players), began), began
    for turn in range(1, table.turn + 1):
        person = people[(table.opening.active + turn - 1) % len(people) + 1]
        now = person.last_act = person.comes(now, turn)
    return now - began


def play(seed: int, habit: Habit, mind: Mind) -> Counter[str]:
    rng, seats, counts = Random(seed), 3 + seed % 2, Counter[str]()
    now = began = rng.uniform(0, DAY)
    options = msgspec.convert({"difficulty": "standard", "hands": "open", **habit.options}, Options)
    people = _people(seed, seats, began)
    table = Table(seed, 1, 1, options, [Player(user) for user in people], now)
    coming: dict[User, float] = {}
    asker, called_for = requests.Asker(1), 0
    request: requests.Request = requests.Begin()
    while True:
        change = decide(table, asker, request, Surroundings(now, now, rng, {}))
        turn, table = table.turn, delivered(change)
        if table.turn > turn and (kept := table.players[table.state.active].prepared):
            counts.update(f"held_by_{cause}" for cause in kept.held_by)
        counts["pings"] += len(pinged(change))
        counts["events"] += sum(isinstance(f, EventPlayed) for entry in change.entries for f in entry.facts)
        counts["prepared"] += sum(e.note.remark == "prepared" for e in change.entries if e.note)
        if table.status != "playing":
            break
        if habit.prepares and asker.user and not table.waits_on(asker.user):
            for seat in may_prepare(table, asker.user):
                if order := mind.prepare(table, seat):
                    table = decide(table, asker, order[0], change.surroundings).table
                    counts["taps"] += order[1]
        for user, person in people.items():
            if not (waits := table.waits_on(user)):
                coming.pop(user, None)
            elif user not in coming:
                # A turn's own call has the delay that it has in the floor.
                for_turn = waits[0].duty == "turn" and table.turn > called_for
                called_for = table.turn if for_turn else called_for
                coming[user] = person.comes(now, table.turn if for_turn else (table.turn, table.decision))
        user = min(coming, key=coming.__getitem__)
        if (deadline := next_deadline(table) or inf) < coming[user]:
            now, asker, request = deadline, requests.Asker(), requests.Tick()
            continue
        now = people[user].last_act = coming.pop(user)
        wait = max(table.waits_on(user), key=lambda wait: wait.duty == "consent")
        request, taps = mind.answer(table, wait, habit.passing)
        asker = requests.Asker(user, spends_anyway=True)
        counts["taps"] += taps
    counts.update(seconds=round(now - began), floor=round(_floor(seed, table, began)), turns=table.turn)
    counts.update(won=table.state.ending == "won")
    return counts
