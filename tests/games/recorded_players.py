"""Plays a recorded game through the bot, as people would: by typing, or by tapping."""

from pathlib import Path
from random import Random
from unittest.mock import patch

from bot.host.moves import STEPS, mover
from engine import moves as m
from engine.pieces import CARD_NAMES
from engine.record import replay
from engine.world import CITY_NAMES, COLOR_NAMES, COLOR_OF
from render.words import disease, marked
from tests.simulated import answers, choose, labels, last, press

SEEDS = {"four-players-win": 1126, "three-players-win": 957, "three-players-lose": 11}
"""With its seed, the bot deals a record's start."""
WAYS = {
    m.Drive: "drive",
    m.DirectFlight: "direct",
    m.CharterFlight: "charter",
    m.ShuttleFlight: "shuttle",
    m.Dispatch: "dispatch",
}


def recorded(name):
    return Path(__file__).with_name("recorded").joinpath(f"{name}.json").read_bytes()


class Team:
    """The people at a table. Seat n is `people[n]`'s."""

    def __init__(self, room, name):
        self.room, self.people = room, list(room.people)
        self.game = replay(recorded(name))
        self.moves = [move for move, _, _ in self.game.steps]
        room.service.rng = Random(SEEDS[name])
        patch("bot.host.windows.intensified", self.shuffled).start()  # The `env` fixture stops it.

    def shuffled(self, _pile, _key, epidemic):
        """As in the record."""
        return [move.order for move in self.moves if isinstance(move, m.Intensify)][epidemic - 1]

    async def made(self):
        entries = await self.room.service.games.log(await self.room.table())
        return [entry.move for entry in entries if entry.move and not entry.undone]

    async def play(self, until=lambda table: False):
        """Go on to the end, or until the table is as wanted."""
        while (table := await self.room.table()).status == "playing" and not until(table):
            made = await self.made()
            assert made == self.moves[: len(made)]
            await self.step(table, self.moves[len(made)])
            assert await self.room.table() != table, f"stuck before {self.moves[len(made)]}"
        return table

    async def step(self, table, move):
        if table.consent:
            await self.agree(self.people[table.consent.awaited[0]])
        elif not isinstance(move, STEPS):
            await self.make(self.people[mover(table.state, move)], table.state, move)
        elif table.window_open:
            await self.pass_(self.people[table.waits[0].seat])
        else:
            answer = answers(await self.end(self.people[table.state.active]))
            if answer and "End turn anyway" in labels(answer[0]):
                await press(self.people[table.state.active], answer[0], "End turn anyway")

    async def agree(self, person):
        await press(person, self.room.table_message(), "Yes")

    async def order(self, person, page, cities):
        for place, city in enumerate(cities[:-1], 1):
            page = last(await press(person, page, f"{place}. {marked(city)}"))
        await press(person, page, "Put back")

    async def spend(self, person, result, cards):
        """Answers the question which cards to spend, if it was asked."""
        for answer in answers(result):
            if answer.ephemeral and any(label.startswith("Choose") for label in labels(answer)):
                await choose(person, answer, "Choose", *(CARD_NAMES[card] for card in cards))


class Typists(Team):
    async def pass_(self, person):
        await self.room.slash(person, "pass")

    async def end(self, person):
        return await self.room.slash(person, "end")

    async def make(self, person, state, move):
        name, given = _command(state, move)
        result = await self.room.slash(person, name, **{k: v.lower() for k, v in given.items()})
        if isinstance(move, m.Arrange):
            await self.order(person, last(result), move.order)
        elif isinstance(move, m.Cure | m.OperationsFlight):
            await self.spend(person, result, move.cards if isinstance(move, m.Cure) else [move.card])


def _command(state, move):
    match move:
        case m.OperationsFlight(to):
            return "move", {"city": CITY_NAMES[to], "by": "operations"}
        case _ if type(move) in WAYS:
            return "move", {
                "city": CITY_NAMES[move.to],
                "by": WAYS[type(move)],
                "pawn": state.roles[move.pawn],
            }
        case m.Build(None):
            return "build", {}
        case m.Treat(color):
            return "treat", {"color": COLOR_NAMES[color]}
        case m.Give(card, other) | m.Take(card, other):
            return "share", {"card": CARD_NAMES[card], "player": state.roles[other]}
        case m.Cure(cards):
            return "cure", {"color": COLOR_NAMES[COLOR_OF[cards[0]]]}
        case m.Retrieve(card):
            return "retrieve", {"event": CARD_NAMES[card]}
        case m.Discard(_, card):
            return "discard", {"card": CARD_NAMES[card]}
        case m.Airlift(_, pawn, to):
            return "event airlift", {"city": CITY_NAMES[to], "pawn": state.roles[pawn]}
        case m.GovernmentGrant(_, city, None):
            return "event government-grant", {"city": CITY_NAMES[city]}
        case m.ResilientPopulation(_, city):
            return "event resilient-population", {"city": CITY_NAMES[city]}
        case m.OneQuietNight():
            return "event one-quiet-night", {}
        case m.Forecast() | m.Arrange():
            return "event forecast", {}
    raise AssertionError(move)


class Tappers(Team):
    async def pass_(self, person):
        await press(person, self.room.table_message(), "Pass")

    async def end(self, person):
        return await press(person, self.room.table_message(), "End turn")

    async def open(self, person, label):
        return last(await press(person, self.room.table_message(), label))

    async def pick(self, person, page, city):
        return await choose(person, page, f"{disease(COLOR_OF[city])} cities", CITY_NAMES[city])

    async def make(self, person, state, move):
        table = self.room.table_message()
        match move:
            case _ if isinstance(move, m.Travel):
                await self.travel(person, state, move)
            case m.Build():
                await press(person, table, "Build")
            case m.Treat(color):
                await press(person, table, f"Treat {disease(color)}")
            case m.Give(card, other) | m.Take(card, other):
                way = "to" if isinstance(move, m.Give) else "from"
                wish = f"{CARD_NAMES[card]} {way} the {state.roles[other]}"
                await self.share(person, table, wish)
            case m.Cure(cards):
                await self.spend(
                    person, await press(person, table, f"Cure {disease(COLOR_OF[cards[0]])}"), cards
                )
            case m.Discard(_, card):
                if (button := f"Discard {marked(card)}") in labels(table):
                    await press(person, table, button)
                else:
                    await choose(person, table, "Discard", CARD_NAMES[card])
            case m.Arrange(order):
                await self.order(person, await self.open(person, "Order the Forecast"), order)
            case _:
                await self.event(person, state, move)
        mine = [message for message in self.room.channel.history(viewer=person) if message.flags.ephemeral]
        if mine and "A draft of" in mine[-1].content:
            await press(person, mine[-1], "Send the request")

    async def share(self, person, page, wish):
        if "Share…" in labels(page):
            page = await self.open(person, "Share")
        if buttons := [label for label in labels(page) if wish in label]:
            await press(person, page, buttons[0])
        else:
            await choose(person, page, "Choose", wish)

    async def travel(self, person, state, move):
        pawn, table = getattr(move, "pawn", state.active), self.room.table_message()
        if pawn == state.active and isinstance(move, m.Drive | m.ShuttleFlight | m.Dispatch):
            if (button := f"To {marked(move.to)}") in labels(table):
                await press(person, table, button)
            else:
                await choose(person, table, "Go to", f"{CITY_NAMES[move.to]} · 1 action")
            return
        if pawn == state.active:
            cities = await self.open(person, "Fly or go far")
        else:
            cities = last(await press(person, await self.open(person, "Move a teammate"), state.roles[pawn]))
        ways = last(await self.pick(person, cities, move.to))
        if "Which way" in ways.content:
            card = {m.DirectFlight: move.to, m.CharterFlight: state.pawns[pawn]}.get(type(move))
            price = f": 1 action, spends {CARD_NAMES[getattr(move, 'card', card)]}"
            await press(person, ways, next(label for label in labels(ways) if label.endswith(price)))

    async def event(self, person, state, move):
        table = self.room.table_message()
        name = next(name for name in CARD_NAMES if name.replace(" ", "") == type(move).__name__)
        page = table if f"Play {name}" in labels(table) else await self.open(person, "My hand")
        result = await press(person, page, f"Play {name}")
        if isinstance(move, m.Airlift):
            if move.pawn != move.seat:
                result = await press(person, last(result), f"Airlift the {state.roles[move.pawn]}")
            await self.pick(person, last(result), move.to)
        elif isinstance(move, m.GovernmentGrant | m.ResilientPopulation):
            await self.pick(person, last(result), move.city)
