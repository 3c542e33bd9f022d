"""Seeded games in which three people play as the computer would, and what each turn takes."""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from itertools import groupby
from typing import TypeAlias

from benchmarks.taps.goal import Goal
from benchmarks.taps.sandbox import Moment, Sandbox, sandbox
from benchmarks.taps.search import Search, Way
from bot.host import requests
from bot.host.table import Table
from engine.advisor.player import advise
from engine.moves import Move
from engine.pieces import Seat
from render.steps import steps

Measured: TypeAlias = tuple[int, list[int], str]
"""A turn's taps, the words of each of its table messages, and its story."""
Chooser: TypeAlias = Callable[[Table, Seat], tuple[Move, ...]]


def computer(table: Table, seat: Seat) -> tuple[Move, ...]:
    return advise(table.view(seat))[0].moves


async def _answered(box: Sandbox, moment: Moment, choose: Chooser, but: Seat | None = None) -> Moment:
    """Everybody answers, teammates first, until the next player is up or only this seat is asked."""
    turn = moment.table.turn
    while (table := moment.table).status == "playing" and table.turn == turn:
        waits = [w for w in table.waits if w.kind.blocks and (w.duty == "consent" or not table.consent)]
        wait = min(waits, key=lambda wait: wait.seat == table.state.active)
        if wait.seat == but:
            break
        request: requests.Request
        if table.consent:
            request = requests.Answer(table.consent.number, yes=True)
        elif chosen := choose(table, wait.seat):
            request = requests.Play(chosen)
        elif wait.duty in ("turn", "window"):
            request = requests.EndTurn(confirmed=True) if wait.duty == "turn" else requests.Pass()
        else:
            break
        moment = await box.submit(moment, wait.seat, request)
    return moment


def _occasion(table: Table, seat: Seat) -> object:
    state = table.state
    return seat, state.phase, state.step, len(state.player_deck), state.epidemics, state.infected


async def play_turn(
    box: Sandbox, start: Moment, choose: Chooser, search: type[Search] = Search
) -> tuple[Moment, Way | None]:
    """The moment after the turn, and the shortest way to its position. None if the game ends in it."""
    choices = defaultdict(list)

    def noting(table: Table, seat: Seat) -> tuple[Move, ...]:
        if chosen := choose(table, seat):
            choices[_occasion(table, seat)].append(chosen)
        return chosen

    def again(table: Table, seat: Seat) -> tuple[Move, ...]:
        return next((each for each in choices[_occasion(table, seat)] if goal.allows(table.state, each)), ())

    async def teammates(moment: Moment) -> Moment:
        same_turn = moment.table.turn == start.table.turn
        return await _answered(box, moment, again, but=start.table.state.active) if same_turn else moment

    end = await _answered(box, start, noting)
    if end.table.status != "playing":
        return end, None
    goal = Goal(start.table.state, _moves(start, end))
    return end, await search(box, goal, teammates).shortest(start)


def _moves(start: Moment, end: Moment) -> list[Move]:
    return [entry.move for entry in end.log[len(start.log) :] if entry.move]


def count_words(text: str) -> int:
    """A mention or a timestamp is one word. An emoji or a separator is none."""
    return sum(bool(re.search(r"[A-Za-z0-9]", word)) for word in re.sub(r"<[@#/t][^>]*>", "x", text).split())


async def _words(box: Sandbox, start: Moment, end: Moment) -> list[int]:
    """Of each text that the table message has on this way."""
    texts, moment = [], end
    while moment is not start and moment.before:
        moment = moment.before
        sent = await box.as_sent(await box.live_page(moment))
        parts: list[str | None] = [sent["content"]]
        if card := sent["embed"]:
            parts += [card.title, card.description, card.footer.text]
            parts += [text for field in card.fields for text in (field.name, field.value)]
        texts.append("\n".join(filter(None, parts)))
    return [count_words(text) for text, _ in groupby(texts)]


def _story(title: str, start: Moment, made: Sequence[Move], way: Way) -> str:
    table, state = start.table, start.table.state
    heading = f"{way.cost} taps: {title}, turn {table.turn}, {state.roles[state.active]}"
    chosen = [move for move in made if type(move).__name__ not in ("Draw", "Epidemic", "Intensify", "Infect")]
    return "\n    ".join([heading, ", ".join(steps(table.view(), chosen)), *way.taps])


async def measure(seed: int, hands: str, search: type[Search] = Search) -> list[Measured]:
    turns: list[Measured] = []
    async with sandbox() as box:
        start = await box.begin(seed, hands)
        while True:
            end, way = await play_turn(box, start, computer, search)
            if way is None:
                return turns
            story = _story(f"game {seed}, {hands} hands", start, _moves(start, end), way)
            turns.append((way.cost, await _words(box, start, way.moment), story))
            start = end
