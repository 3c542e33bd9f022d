"""The real way in, features, service and store, with no Discord."""

from contextlib import asynccontextmanager
from dataclasses import replace
from itertools import count
from random import Random

from benchmarks.loopback.model import Attachment, Version
from benchmarks.loopback.sizes import check_message
from bot.discord.messages import to_edit
from bot.features.dispatch import pressing, respond
from bot.features.hand.hand import hand_message, hand_page
from bot.features.table.live import live_page
from bot.host import requests
from bot.host.lobby import NewLobby
from bot.host.options import Options
from bot.host.player import Player
from bot.runtime.clock import Clock
from bot.service import Service
from bot.store.database import open_database
from bot.ui.context import Context, Source
from bot.ui.control_ids import ControlId
from bot.ui.controls import CONTROLS, Press, run_press
from bot.ui.pictures import made_in_a_thread
from bot.ui.scene import Scene
from engine.refusal import Refusal
from tests.simulated import dealing

# As long as Discord's ids get.
GAME, GUILD, CHANNEL, *USERS, ONLOOKER = range(9 * 10**18, 9 * 10**18 + 8)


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


def is_readable(tag, arguments):
    try:
        CONTROLS[tag].read(arguments)
    except Refusal:
        return False
    return True


def control_id(game, number, tag, arguments=()):
    return ControlId(game, number, Press(tag, arguments)).write(0)


async def meaning(ctx, name, values=()):
    """What a control asks for, before anything is done about it."""
    ctx.control = ControlId.read(name, values)
    return await run_press(ctx, ctx.control.press)


class PlainChannel:
    """A front end with one channel, in which the bot may post and make no threads."""

    async def expect_a_wait(self, public=False): ...
    async def check_in_time(self): ...
    async def look_for(self, places): ...
    def check_can_host(self): ...
    def check_can_play(self, table): ...
    def check_can_invite(self, person, table): ...

    async def look_up(self, users):
        return {}

    async def in_sight(self, tables):
        return []

    def why_no_thread(self, private=False):
        return "I can make a thread only in a text channel."


class Direct:
    def __init__(self, service):
        self.service, self._ids = service, count(1)

    async def begin(self, state, users=USERS, **options):
        chosen = Options(hands="open" if state.open_hands else "private", **{"hints": False} | options)
        players = [Player(users[seat]) for seat in state.seats]
        await self.service.open(GAME, GUILD, CHANNEL, USERS[0], NewLobby(chosen, players))
        with dealing(state):
            await self.submit(USERS[0], requests.Begin())

    async def submit(self, user, request):
        return await self.service.submit(GAME, requests.Asker(user), request)

    async def table(self):
        return await self.service.load(GAME)

    def context(self, user):
        return Context(self.service, None, None, PlainChannel(), next(self._ids), user, GUILD, CHANNEL)

    async def press(self, user, name, values=()):
        """The Reply, to a control on a private page."""
        ctx = self.context(user)
        ctx.source = Source(1, private=True)
        async with ctx.held:
            return await respond(ctx, pressing(name, values), lambda request, _: ctx.submit(request))

    async def pages(self, user):
        """What this person can have before them without asking for more than their hand."""
        scene = await Scene.of(self.service, table := await self.table())
        pages = [live_page(scene, 0)]
        if table.seats_of(user):
            pages += [hand_page(scene, user), hand_message(table, user), live_page(scene, user)]
        return [page for page in pages if page]


@asynccontextmanager
async def direct(file):
    async with open_database(file) as database:
        service = Service(database, await Clock.load(database, lambda: 1.8e9))
        service.rng = Random(0)
        yield Direct(service)
