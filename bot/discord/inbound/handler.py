"""The way of one interaction: run its step, commit, and only then answer. All errors end here."""

import asyncio
import logging
from contextlib import ExitStack, suppress
from functools import partial

import discord

from bot.discord import permissions
from bot.discord.failures import UNDELIVERED
from bot.discord.inbound.private_pages import PrivatePages
from bot.discord.inbound.responder import Responder
from bot.discord.outbound.courier import Courier
from bot.features.dispatch import Kind, Reply, respond
from bot.features.table.seat import has_a_seat_page
from bot.host import requests
from bot.host.change import Change
from bot.host.lobby import NewLobby
from bot.host.notices import CHANNEL
from bot.host.requests import Request
from bot.store.games import AlreadyDone
from bot.store.outbox import Destination
from bot.ui.context import Context, Step
from bot.ui.page import Form, Page
from engine.language import _
from engine.refusal import Refusal

log = logging.getLogger(__name__)
TABLE_PATIENCE = 5


class Handler:
    def __init__(
        self,
        interaction: discord.Interaction,
        ctx: Context,
        responder: Responder,
        courier: Courier,
        pages: PrivatePages,
    ) -> None:
        self._pages = pages
        self._interaction, self._ctx, self._responder, self._courier = interaction, ctx, responder, courier
        self._reply: Reply | None = None
        self._committing = self._committed = self._warned_by_courier = self._moved = self._speaks = False
        self._spoken = asyncio.Event()

    async def run(self, step: Step) -> None:
        try:
            async with self._ctx.held:
                self._reply = await respond(self._ctx, step, self._commit)
                if self._reply.kind == "refusal" and await self._ctx.service.games.has_saved(self._ctx.id):
                    raise AlreadyDone  # Delivered again after a restart, it only seems stale.
                await self._deliver(self._reply)
            await self._note_the_page(self._reply)
        except Refusal as refusal:
            await self._responder.add(Page(_("Done.") if self._committed else str(refusal)))
        except Exception as error:
            if isinstance(error, UNDELIVERED) and (self._reply or self._committing):
                raise
            log.exception("game %s: a request failed", self._ctx.game)
            fault = _("Something went wrong in the bot, and has been logged.")
            state = _("Your move is saved.") if self._committed else _("The game is as it was.")
            await self._responder.add(Page(f"{fault} {state}"))
        await self._reset_menu()
        table = self._ctx.loaded
        if table:
            self._courier.catch_up(table.id)  # Somebody is looking at Discord.
        if table and table.on_hold and not (self._warned_by_courier or self._moved):
            await self._warn(table.id)

    async def follow_up(self) -> None:
        """If the answer only said that work is under way, put the result in its place."""
        answer = self._reply and self._reply.page
        if isinstance(answer, Page) and answer.successor and (page := await answer.successor()):
            await self._responder.amend(page)

    async def _warn(self, game: int) -> None:
        """Answers get through where the bot's own messages do not."""
        try:
            with suppress(Refusal):
                table = await self._ctx.service.load(game)
                await self._responder.add(Page(permissions.shut_out(self._interaction, table)))
        finally:
            self._spoken.set()

    async def _reset_menu(self) -> None:
        """A menu keeps its choice until its message is edited, and the same choice then sends nothing."""
        ctx = self._ctx
        if (
            ctx.on_live_message
            and "values" in (self._interaction.data or {})
            and ctx.game
            and not self._committed
        ):
            with suppress(Refusal):
                await self._courier.refresh(Destination(ctx.game, ctx.user if ctx.in_dm else CHANNEL))

    async def _commit(self, request: Request | NewLobby, kind: Kind) -> Change:
        ctx, self._committing = self._ctx, True
        game = ctx.id if isinstance(request, NewLobby) else (await ctx.table()).id
        with ExitStack() as until_answered:
            if kind == "table":
                self._speaks = until_answered.enter_context(self._courier.speaking(game, self._speak))
            elif kind == "answer":  # It goes first, so that it stands above the table that it leads to.
                until_answered.enter_context(self._courier.holding(game))
            await self._responder.check_in_time()
            change = await ctx.submit(request)
            ctx.held.enter_context(until_answered.pop_all())
        self._committed = True
        self._moved = isinstance(request, requests.Resume) and not change.table.on_hold
        self._warned_by_courier = self._courier.warn_of_trouble(game, partial(self._warn, game))
        return change

    async def _speak(self, table: Page) -> int | None:
        table.public = True
        try:
            return await self._responder.add(table)
        finally:
            self._spoken.set()

    async def _deliver(self, reply: Reply) -> None:
        responder, page = self._responder, reply.page
        if isinstance(page, Form):
            await responder.open_form(page)
        elif reply.change and reply.kind == "answer":
            if reply.announcement:
                await responder.add(reply.announcement)
                self._courier.lend(self._interaction)
            await self._lend_token()
            if page:
                await responder.show(page)
            self._courier.answered(reply.change, self._ctx.user, asked=reply.asked, in_dm=self._ctx.in_dm)
        elif reply.change and reply.kind == "table":
            await self._wait_for_the_table(reply.change)
            if page:
                await responder.add(page)
        elif page:
            if reply.kind == "page" and page.rows:
                await self._lend_token()
            await (responder.add(page) if reply.kind == "refusal" and not page.rows else responder.show(page))

    async def _note_the_page(self, reply: Reply) -> None:
        table, user, page = self._ctx.loaded, self._ctx.user, reply.page
        if table and has_a_seat_page(table, user) and self._responder.private and isinstance(page, Page):
            aside = reply.kind == "refusal" and not page.rows
            await self._pages.note(table.id, user, self._responder.private, page, aside=aside)

    async def _wait_for_the_table(self, change: Change) -> None:
        self._courier.answered(change, self._ctx.user, asked=False, in_dm=self._ctx.in_dm)
        if self._speaks:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._spoken.wait(), TABLE_PATIENCE)
        await self._ctx.held.aclose()
        if not self._responder.given:
            await self._responder.add(Page(_("The table is on its way.")))

    async def _lend_token(self) -> None:
        """After a silent acknowledgment, the token can edit the pressed message outside the rate limit."""
        if self._ctx.on_live_message:
            await self._responder.acknowledge()
            self._courier.lend(self._interaction)
