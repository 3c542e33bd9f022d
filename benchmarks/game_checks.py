"""Judges a game by what the loopback Discord saw of it. The bot's database and log are never read.

The players' requests and the answers to them are one account. The record that `/pandemic export` gives at the
end is another, and the boards and hands that were posted are a third. They must all agree.
"""

import asyncio
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from time import monotonic
from typing import Literal, NamedTuple

from msgspec.structs import replace

from benchmarks.loopback.server import until
from benchmarks.players.attempt import Attempt
from benchmarks.players.on_discord import Party
from benchmarks.players.read_messages import control, decision, files, tables
from benchmarks.players.start_game import insist
from bot.host.moves import STEPS, mover
from engine.facts import TurnBegan
from engine.moves import Move
from engine.pieces import EPIDEMIC
from engine.record import Replay, replay
from engine.rules import apply
from engine.state import State
from engine.state_edits import shown, without_actions
from engine.view import view
from render import cards
from render.position import alt_text

PATIENCE = 60


class Finding(NamedTuple):
    kind: Literal["lost", "doubled", "stalled", "untold", "stale"]
    detail: str


async def play_out(party: Party, patience: float = PATIENCE) -> list[Finding]:
    """Plays until the game is over, or until no new question has come for `patience` seconds."""
    discord, questions, since = party.discord, set(), monotonic()
    while not party.over:
        if discord.gateway.connected and (attempt := party.act()):
            if party.rng.random() < 0.1:
                discord.people.redeliver(attempt.interaction)
            if attempt.question not in questions:
                questions.add(attempt.question)
                since = monotonic()
        if monotonic() - since > patience:
            return [await _why_stopped(party)]
        await asyncio.sleep(party.rng.uniform(0.02, 0.2))
    return await judge(party, patience)


async def judge(party: Party, patience: float) -> list[Finding]:
    """A game that is over. Its last messages have `patience` seconds to come."""
    try:
        async with asyncio.timeout(PATIENCE):
            record = await _record(party)
    except TimeoutError:
        return [Finding("stalled", "the finished game gave no record")]
    with suppress(TimeoutError):
        await until(lambda: not any(_missing(party, record)), patience)
    return [*_compare_moves(party, record), *_compare_boards(party, record), *_missing(party, record)]


async def _why_stopped(party: Party) -> Finding:
    """`/board` shows whether a move has been lost, or only a message."""
    discord, reached = party.discord, party.decision
    made = [each.decision for each in party.attempts if each.moves_on and each.outcome == "confirmed"]
    with suppress(TimeoutError):
        async with asyncio.timeout(PATIENCE):
            asked = await insist(
                discord,
                lambda: discord.people.slash(party.users[0], party.channel, "board"),
                lambda asked: any(decision(answer.version) for answer in asked.answers),
            )
        if max(decision(answer.version) or 0 for answer in asked.answers) <= max(made, default=-1):
            return Finding(
                "lost", f"a move was confirmed at decision {max(made)}, and the game is still there"
            )
    return Finding("stalled", f"nobody was called on after decision {reached}")


async def _record(party: Party) -> Replay:
    discord, channel = party.discord, party.channel
    await insist(
        discord,
        lambda: discord.people.slash(party.users[0], channel, "pandemic export"),
        lambda _: files(channel, ".json"),
    )
    return replay(files(channel, ".json")[0].now.attachments[0].text or b"")


def _compare_moves(party: Party, record: Replay) -> Iterator[Finding]:
    before = (record.start, *(state for _, state, _ in record.steps))
    made = [
        move
        for state, (move, _, _) in zip(before, record.steps, strict=False)
        if not isinstance(move, STEPS) and mover(state, move) < len(party.users)
    ]
    asked = [each for each in party.attempts if each.move and each.outcome not in ("refused", "busy")]
    yield from _differences(asked, made)
    if record.refusal or not record.final.ending:
        yield Finding("lost", f"the record does not reach the end of the game: {record.refusal}")


def _differences(asked: Sequence[Attempt], made: Sequence[Move]) -> list[Finding]:
    """The fewest faults that explain both lists. A request with no answer may have been made, or not."""
    unasked = [Finding("doubled", f"{move} was made more often than it was asked for") for move in made]
    best = [unasked[:count] for count in range(len(made) + 1)]
    for attempt in asked:
        lost = [Finding("lost", f"{attempt.move} was confirmed, and never made")] * (
            attempt.outcome == "confirmed"
        )
        above, best = best, [best[0] + lost]
        for n, move in enumerate(made):
            ways = [above[n + 1] + lost, best[n] + unasked[n : n + 1], *[above[n]] * (move == attempt.move)]
            best.append(min(ways, key=len))
    return best[-1]


def _turns(record: Replay, private: bool, people: int) -> list[list[State]]:
    """A record does not hold what the table knew: the piles, whether hands were open, a computer's cards."""
    deck = record.start.player_deck
    epidemics = deck.count(EPIDEMIC)
    piles = tuple(len(deck[pile::epidemics]) for pile in reversed(range(epidemics))) or (len(deck),)
    state = replace(record.start, open_hands=not private, piles=piles)
    turns = [[state]]
    for move, _, _ in record.steps:
        state, facts = apply(state, move)
        state = shown(state, sum(state.hands[people:]))
        if any(isinstance(fact, TurnBegan) for fact in facts):
            turns.append([])
        turns[-1].append(state)
    return turns


def possible_boards(record: Replay, private: bool, people: int) -> dict[str, int]:
    """The description of each, and its turn, counted from 0. The seats after the people's are computers'."""
    # End turn gives up the unused actions, and a record has no move for it.
    return {
        alt_text(view(each, None)): number
        for number, states in enumerate(_turns(record, private, people))
        for state in states
        for each in (state, without_actions(state))
    }


def _compare_boards(party: Party, record: Replay) -> Iterator[Finding]:
    """Every board is a position of the game, and each turn has called its player once, or answered them."""
    turn_of = possible_boards(record, party.private, len(party.users))
    calls, answered = Counter[tuple[int | None, object]](), set()
    for message in tables(party.channel):
        boards = [file.description or "" for version in message.versions for file in version.attachments]
        for board in set(boards).difference(turn_of):
            yield Finding("lost", f"a board was shown that is no position of the game: {board}")
        if control(message.versions[0], "end"):
            calls.update((turn_of.get(boards[0]), user) for user in message.pinged)
            answered.add((turn_of.get(boards[0]), party.last_to_tap(message).id))
    for number in range(max(turn_of.values()) + 1):
        if (seat := (record.start.active + number) % len(record.start.roles)) >= len(party.users):
            continue
        turn = number, party.users[seat].id
        if (count := calls[turn] or int(turn in answered)) != 1:
            yield Finding(
                "doubled" if count else "lost", f"turn {number + 1} called its player {count} times"
            )
    posted = [
        (v.at, at) for message in tables(party.channel) for v in message.versions if (at := decision(v))
    ]
    if (numbers := [number for _, number in sorted(posted)]) != sorted(numbers):
        yield Finding("lost", "the table went back to an earlier decision")


def _missing(party: Party, record: Replay) -> Iterator[Finding]:
    """The messages that a game has exactly one of."""
    channel = party.channel
    once = {
        "welcome": [message for message in channel.history() if control(message.now, "rules")],
        "replay": files(channel, ".gif"),
    }
    for seat, user in enumerate(party.users if party.private else ()):
        hands = [
            message for message in party.discord.world.dm(user).history() if control(message.now, "hand")
        ]
        once[f"hand of seat {seat + 1}"] = hands
        if hands and "\n".join(cards.hand(view(record.final, seat), seat)) not in hands[-1].now.text:
            yield Finding("lost", f"the hand of seat {seat + 1} is out of date")
    for name, messages in once.items():
        if len(messages) != 1:
            yield Finding("doubled" if messages else "lost", f"the {name} came {len(messages)} times")
