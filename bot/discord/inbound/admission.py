"""Admits interactions, or turns them away in good time."""

import asyncio
import logging
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

import discord

from bot.discord.failures import UNDELIVERED, cause
from bot.discord.inbound.front_end import context_of
from bot.discord.inbound.handler import Handler
from bot.discord.inbound.private_pages import PrivatePages
from bot.discord.inbound.responder import Responder
from bot.discord.messages import MARK
from bot.discord.outbound.courier import Courier
from bot.features.dispatch import pressing
from bot.host.player import User
from bot.runtime.reviewer import Reviewer
from bot.runtime.worker import Worker
from bot.service import Service
from bot.ui.context import Context, Step
from bot.ui.page import Page
from engine.language import _, closest, lazy, speaking

log = logging.getLogger(__name__)
REQUESTS_PER_MINUTE = 600
"""From one person, autocomplete included."""
MOST_OPEN_INTERACTIONS_EACH = 8
"""Or one person's slow requests, such as hints, could make the bot busy for everyone."""
MOST_OPEN_INTERACTIONS = 64
MOST_LANES_AT_WORK = 100
MOST_REMEMBERED = 4096
BUSY = lazy("The bot is busy, and nothing was changed. Try again in a moment.")


class Admission:
    def __init__(self, service: Service, worker: Worker, courier: Courier, reviewer: Reviewer) -> None:
        self.service, self.worker, self._courier, self._reviewer = service, worker, courier, reviewer
        self._open: dict[asyncio.Task[object], User] = {}
        self._seen: dict[int, None] = {}
        """The latest interactions' ids, oldest first."""
        self._minute, self._asked = 0, Counter[User]()
        self._closing = False
        self.pages = PrivatePages(service)

    @property
    def busy(self) -> bool:
        return len(self._open) >= MOST_OPEN_INTERACTIONS or self._courier.at_work >= MOST_LANES_AT_WORK

    async def close(self) -> None:
        """Take no more requests, and wait for those under way."""
        self._closing = True
        if self._open:
            await asyncio.wait(self._open)

    def context(self, interaction: discord.Interaction, responder: Responder) -> Context:
        ctx = context_of(interaction, responder, self.service, self.worker, self._reviewer)
        ctx.app_language = closest(interaction.locale.value)
        return ctx

    async def serve_press(self, interaction: discord.Interaction) -> None:
        data: dict[str, object] = dict(interaction.data or {})
        values = data.get("values")
        chosen = [str(value).partition(MARK)[0] for value in values] if isinstance(values, list) else []
        await self.serve(interaction, pressing(str(data.get("custom_id")), chosen))

    async def serve(self, interaction: discord.Interaction, step: Step) -> None:
        if interaction.id in self._seen:
            return  # Discord sent it twice. The store knows only of those that changed a game.
        self._seen[interaction.id] = None
        if len(self._seen) > MOST_REMEMBERED:
            del self._seen[next(iter(self._seen))]
        responder = Responder(interaction)
        ctx = self.context(interaction, responder)
        handler = Handler(interaction, ctx, responder, self._courier, self.pages)
        try:
            with speaking(await self.service.people.language(ctx.user, ctx.app_language)):
                with self.admitting(ctx.user) as objection, self.pages.tapping(ctx.user):
                    await (
                        responder.add(Page(objection))
                        if objection
                        else self._attend(handler, responder, step)
                    )
                await handler.follow_up()  # No longer admitted, or waiting for reviews would make it busy.
        except UNDELIVERED as error:
            # The outbox still owes the channel whatever was committed.
            log.warning("game %s: an answer was not delivered (%s)", ctx.game, cause(error))
        finally:
            interaction.message = None  # Its token may be kept for a while, and this is most of its size.

    @contextmanager
    def admitting(self, user: User) -> Iterator[str | None]:
        """Gives the reason to turn this request away. If there is none, it is under way during the block."""
        task = asyncio.current_task()
        assert task
        if not (objection := self._objection(user)):
            self._open[task] = user
        try:
            yield objection
        finally:
            self._open.pop(task, None)

    def _objection(self, user: User) -> str | None:
        minute = int(self.service.clock.unix_time() // 60)
        if minute != self._minute:
            self._minute, self._asked = minute, Counter()
        self._asked[user] += 1
        if self._asked[user] > REQUESTS_PER_MINUTE:
            return _(
                "That is over the limit of {limit} requests a minute. Wait a moment.",
                limit=REQUESTS_PER_MINUTE,
            )
        if list(self._open.values()).count(user) >= MOST_OPEN_INTERACTIONS_EACH:
            return _(
                "Your earlier requests are still under way, and this one changed nothing. Wait a moment."
            )
        if self._closing:
            return _("The bot is restarting, and nothing was changed. Try again in a minute.")
        return BUSY() if self.busy else None

    async def _attend(self, handler: Handler, responder: Responder, step: Step) -> None:
        guard = asyncio.create_task(responder.guard_the_deadline())
        try:
            await handler.run(step)
        finally:
            guard.cancel()
