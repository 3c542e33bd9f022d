"""The real steps, pages, service and store, without the trip through Discord."""

from contextlib import asynccontextmanager
from dataclasses import replace
from itertools import count
from random import Random
from types import SimpleNamespace

import discord

from benchmarks.loopback.model import Attachment, Version
from benchmarks.loopback.sizes import check_message
from bot.chat.controls import verbs
from bot.chat.files import made_in_a_thread
from bot.chat.inbound.context import Context
from bot.chat.inbound.router import press
from bot.chat.page import Page, to_edit
from bot.chat.pages import results
from bot.chat.pages.hand import hand_message, hand_page
from bot.chat.pages.live import live_page
from bot.chat.scene import Scene
from bot.host import requests
from bot.host.options import Options
from bot.host.player import Player
from bot.runtime.clock import Clock
from bot.service import Service
from bot.store.database import open_database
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


def is_readable(name, arguments):
    try:
        verbs.read(name, arguments)
    except Refusal:
        return False
    return True


class Direct:
    def __init__(self, service):
        self.service, self._ids = service, count(1)

    async def begin(self, state, users=USERS, **options):
        chosen = Options(hands="open" if state.open_hands else "private", **{"hints": False} | options)
        players = [Player(users[seat]) for seat in state.seats]
        await self.service.open(GAME, GUILD, CHANNEL, USERS[0], chosen, players)
        with dealing(state):
            await self.submit(USERS[0], requests.Begin())

    async def submit(self, user, request):
        return await self.service.submit(GAME, requests.Asker(user), request)

    async def table(self):
        return await self.service.load(GAME)

    def call(self, user, **data):
        interaction = SimpleNamespace(
            id=next(self._ids),
            type=discord.InteractionType.component,
            data=data,
            user=discord.Object(user),
            guild_id=GUILD,
            channel_id=CHANNEL,
            channel=None,
            message=None,
            guild=None,
            permissions=discord.Permissions.none(),
            app_permissions=discord.Permissions.all(),
        )
        return Context(interaction, self.service, worker=None)

    async def press(self, user, name, values=()):
        """A Page, a form, a Refusal, or the line that confirms a change."""
        ctx = self.call(user, custom_id=name, values=list(values))
        try:
            outcome = await press(ctx)
            if isinstance(outcome, Page | discord.ui.Modal):
                return outcome
            change = await ctx.submit(outcome)
        except Refusal as refusal:
            return refusal
        return results.result(change, outcome) if isinstance(outcome, requests.Request) else "A new lobby."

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
