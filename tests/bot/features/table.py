"""A channel with the real features, service and store, and no Discord. The `game` fixture is one.

    await game.begin_at(position(...), hints=True)                 # Seat n is USERS[n]'s: ANA, BEN, ...
    question = await game.run(ANA, treat, color=None)              # What a slash command calls, or a request.
    await game.press(ANA, question, "Treat")                       # Each gives the answer, to press on.
    await game.choose(BEN, await game.table_page(), "More", "Log")
    form = await game.tap(ANA, "State your goal")                  # A press on the table's live message.
    assert "Goal" in words(await game.fill(ANA, form, "Cure blue"))
    assert "moved on" in await game.refused(game.press(ANA, question, "Treat"))
    await game.wait(HOUR)                                          # Deadlines pass.
    assert "Pass" in labels(await game.prompt(BEN))                # The live message in their DMs.
    other = game.elsewhere()                                       # Another channel of the server.

Before any of these returns, the computers have moved and every call has been delivered.
"""

import asyncio
from contextlib import asynccontextmanager
from copy import copy
from dataclasses import dataclass, replace
from itertools import count
from random import Random
from typing import NamedTuple

from benchmarks.loopback.model import Attachment, Version
from benchmarks.loopback.sizes import check_message
from bot.discord.messages import to_edit
from bot.features.dispatch import Reply, pressing, respond
from bot.features.hand.hand import hand_message
from bot.features.table.live import live_page
from bot.features.table.seat import seat_page
from bot.host import notices, pings, requests
from bot.host.lobby import NewLobby
from bot.host.options import Options
from bot.host.player import Player
from bot.runtime.clock import Clock
from bot.runtime.computer_seats import ComputerSeats
from bot.runtime.reviewer import Reviewer
from bot.service import Service
from bot.store.database import open_database
from bot.ui.context import Context, Source
from bot.ui.control_ids import ControlId
from bot.ui.controls import CONTROLS, Press, run_press
from bot.ui.page import Form, Page
from bot.ui.pictures import made_in_a_thread
from bot.ui.scene import Scene
from engine.refusal import Refusal
from tests.simulated import controls, dealing, id_of, labels, options, values_of  # noqa: F401

# As long as Discord's ids get.
GUILD, CHANNEL, *USERS, ONLOOKER = range(9 * 10**18 + 1, 9 * 10**18 + 8)
ANA, BEN, CLEO, DAN = USERS
START = 1.8e9


def _id_made_at(unix_time):
    return int(unix_time * 1000 - 1420070400000) << 22


GAME = _id_made_at(START)
"""The id of a table that is opened before anything else is asked."""


class Person(NamedTuple):
    """Somebody whom a command names."""

    id: int
    bot: bool = False


@dataclass
class Shown(Page):
    """A page where somebody sees it. As an answer it is their own page, or else the channel's, or empty."""

    components: tuple = ()
    """Its rows as a client gets them, with their ids."""
    in_dm: bool = False
    reply: Reply | None = None
    """None for a live message."""

    @property
    def controls(self):
        return controls(self)


async def as_sent(page):
    """The message that Discord would get, which must be within its limits. The picture is left undrawn."""
    sent = await to_edit(replace(page, file=page.file and made_in_a_thread(page.file.name, bytes)))
    cards = [card for card in sent.get("embeds") or [sent.get("embed")] if card]
    message = Version(
        0,
        sent["content"] or "",
        tuple(card.to_dict() for card in cards),
        tuple(sent["view"].to_components()) if sent["view"] else (),
        (Attachment(0, page.file.name, 0, page.file.description),) if page.file else (),
    )
    check_message(message)
    return message


async def shown(page, **how):
    """Any Page, ready to be pressed. `public=True` makes it a message of the channel."""
    rows = (await as_sent(page)).components if page.rows or words(page) else ()
    return Shown(**vars(page) | {"components": rows} | how)


def words(page):
    """Everything that a page says, without its controls."""
    parts = [page.text]
    if box := page.embed:
        parts += [box.title, box.text, box.footer]
        parts += [text for section in box.sections for text in (section.heading, section.text)]
    return "\n".join(filter(None, parts))


def control_id(game, number, tag, arguments=()):
    return ControlId(game, number, Press(tag, arguments)).write(0)


def is_readable(tag, arguments):
    try:
        CONTROLS[tag].read(arguments)
    except Refusal:
        return False
    return True


async def meaning(ctx, name, values=()):
    """What a control asks for, before anything is done about it."""
    ctx.control = ControlId.read(name, values)
    return await run_press(ctx, ctx.control.press)


class PlainServer:
    """A front end in which everybody sees every channel, and the bot may post and make no threads."""

    def __init__(self):
        self.departed, self.moderators = set(), set()

    async def expect_a_wait(self, public=False): ...
    async def check_in_time(self): ...
    async def look_for(self, places): ...
    def check_can_host(self): ...
    def check_can_play(self, table): ...
    def check_can_invite(self, person, table): ...
    def check_can_use_threads(self, instead=""): ...

    async def look_up(self, users):
        return {user: user not in self.departed for user in users}

    async def in_sight(self, tables):
        return list(tables)

    def why_no_thread(self, private=False):
        return "I can make a thread only in a text channel."


class InlineWorker:
    async def run(self, thought, guild=0):
        return thought()

    run_when_idle = run

    async def is_compiling(self):
        return False


@dataclass
class Time:
    now: float = START


class Game:
    def __init__(self, service, time=None, settles=True):
        """Unless it `settles`, no computer moves and nothing is delivered."""
        self.service, self.time, self.guild, self.channel = service, time or Time(), GUILD, CHANNEL
        self.server, self.worker = PlainServer(), InlineWorker()
        self.reviewer = Reviewer(service, self.worker)
        self._computers = ComputerSeats(service, self.worker) if settles else None
        self._ids, self._channels = count(), count(CHANNEL + 100)

    def elsewhere(self, guild=None):
        """Another channel, of this server or another."""
        other = copy(self)
        other.guild, other.channel = guild or self.guild, next(self._channels)
        return other

    async def table(self):
        return await self.service.load(await self.service.games.in_channel(self.channel))

    async def state(self):
        return (await self.table()).state

    async def table_page(self):
        """The channel's live message: the lobby, the table or the result."""
        return await shown(live_page(await self._scene(), notices.CHANNEL), public=True)

    async def prompt(self, user):
        """The live message in their DMs, if there is one."""
        page = live_page(await self._scene(), user)
        return page and await shown(page, public=True, in_dm=True)

    async def pages(self, user):
        """What this person can have before them without asking for more than their hand."""
        scene = await self._scene()
        pages = [live_page(scene, notices.CHANNEL)]
        if scene.table.seats_of(user):
            pages += [seat_page(scene, user), hand_message(scene.table, user), live_page(scene, user)]
        return [page for page in pages if page]

    async def _scene(self):
        return await Scene.of(self.service, await self.table())

    async def begin_at(self, state, users=USERS, **settings):
        """A game at the start of a turn in this position."""
        chosen = Options(hands="open" if state.open_hands else "private", **settings)
        ctx = self.context(users[0])
        await ctx.submit(NewLobby(chosen, [Player(users[seat]) for seat in state.seats]))
        with dealing(state):
            await self.submit(users[0], requests.Begin())

    async def submit(self, user, request):
        """Straight to the service, to set a scene. A Refusal is raised."""
        change = await self.service.submit((await self.table()).id, requests.Asker(user), request)
        await self._settle()
        return change

    async def run(self, user, handler, /, *args, **named):
        async def step(ctx):
            return await handler(ctx, *args, **named) if callable(handler) else handler

        return await self._respond(self.context(user), step)

    async def say(self, user, handler, /, *args, **named):
        """The words that a command is answered with."""
        return words(await self.run(user, handler, *args, **named))

    async def press(self, user, page, label):
        """Press the button whose label starts so."""
        return await self.send(user, id_of(page, label), on=page)

    async def tap(self, user, label):
        return await self.press(user, await self.table_page(), label)

    async def end_turn(self, user):
        return await self.press(user, await self.run(user, requests.EndTurn()), "End turn anyway")

    async def choose(self, user, page, placeholder, *texts):
        """In the menu whose placeholder starts so, choose the options whose labels contain these texts."""
        return await self.send(user, id_of(page, placeholder), values_of(page, placeholder, texts), on=page)

    async def fill(self, user, answer, text):
        """Send the form that this answer opened."""
        form = answer.reply.page
        assert len(text) <= form.limit
        game, decision = (form.table.id, form.table.decision) if form.table else (0, 0)
        return await self.send(user, ControlId(game, decision, form.press).write(0), on=answer, written=text)

    async def send(self, user, name, values=(), on=None, written=None):
        """A control by its id, whether or not a page has it. By default it stands on a private page."""
        ctx, on = self.context(user), on or Shown()
        ctx.source, ctx.written = Source(1, not on.public, on.embed.text if on.embed else ""), written
        if on.in_dm:
            ctx.guild, ctx.channel, ctx.moderator = None, user, False
        return await self._respond(ctx, pressing(name, values), on)

    async def refused(self, asking):
        """The words of a refusal: it is for the asker alone, and changes neither the game nor the channel."""
        before = await self._standing()
        answer = await asking
        assert (answer.reply.change, answer.public) == (None, False), words(answer)
        assert await self._standing() == before
        return words(answer)

    async def _standing(self):
        there = await self.service.games.in_channel(self.channel)
        return there and (await self.table(), words(await self.table_page()))

    async def wait(self, seconds):
        """Move the clock on, and serve each deadline on the way."""
        games, clock, end = self.service.games, self.service.clock, self.time.now + seconds
        while (due := await games.next_deadline()) is not None and clock.as_unix_time(due) <= end:
            self.time.now = max(self.time.now, clock.as_unix_time(due)) + 0.001
            for game in await games.due(clock.now(), 100):
                await self.service.submit(game, requests.Asker(), requests.Tick())
            await self._settle()
        self.time.now = max(self.time.now, end)

    def context(self, user):
        who = _id_made_at(self.time.now) + next(self._ids), user, self.guild, self.channel
        moderator = user in self.server.moderators
        return Context(self.service, self.worker, self.reviewer, self.server, *who, moderator)

    async def _respond(self, ctx, step, on=None):
        async with ctx.held:
            reply = await respond(ctx, step, lambda request, _: ctx.submit(request))
        await self._settle()
        page = reply.page or reply.announcement or Page()
        if isinstance(page, Form):  # It is sent from the message that opened it.
            page = Page(embed=on.embed, public=on.public) if on else Page()
        elif page.successor:
            page = await page.successor() or page
        return await shown(page, in_dm=ctx.in_dm, reply=reply)

    async def _settle(self):
        outbox = self.service.outbox
        while self._computers:
            await asyncio.gather(*self._computers._tasks.values())
            if not (destinations := await outbox.destinations()):
                return
            for destination in destinations:
                owed = await outbox.owed(destination)
                for notice in owed.values():
                    if pings.called(await self.service.load(destination.game), notice):
                        told = requests.Told(destination.to, notice.call)
                        await self.service.submit(destination.game, requests.Asker(), told)
                await outbox.settle(destination, list(owed), {})


@asynccontextmanager
async def opened(file, settles=True):
    async with open_database(file) as database:
        time = Time()
        service = Service(database, await Clock.load(database, lambda: time.now))
        service.rng = Random(0)
        service.clock.start()
        yield Game(service, time, settles)
