"""The way of one interaction: run its step, commit, and only then answer. All errors end here."""

import asyncio
import logging
from contextlib import suppress
from functools import partial

import discord

from bot.chat import permissions
from bot.chat.controls import verbs
from bot.chat.failures import UNDELIVERED
from bot.chat.inbound.context import Card, Context, NewLobby, Outcome, Step
from bot.chat.inbound.people import run_step
from bot.chat.inbound.responder import Responder
from bot.chat.outbound.courier import Courier
from bot.chat.page import PRIMARY, Button, Page, in_rows
from bot.chat.pages import next_up, results
from bot.chat.pages.deals import anyway_button, challenge_card
from bot.chat.pages.directory import seated_page
from bot.chat.pages.guide import with_guide
from bot.chat.pages.prompts import own_prompt, stands_on_the_table
from bot.chat.pages.seats import ways_on
from bot.chat.scene import Scene
from bot.host import requests
from bot.host.change import Change, Stale
from bot.host.newcomers import CostsRanking
from bot.host.notices import CHANNEL
from bot.host.play import NeedsGoal, Unconfirmed
from bot.host.requests import Request
from bot.store.outbox import Destination
from engine.refusal import Refusal

log = logging.getLogger(__name__)
TABLE_PATIENCE = 5


class Handler:
    def __init__(self, ctx: Context, responder: Responder, courier: Courier) -> None:
        self._ctx, self._responder, self._courier = ctx, responder, courier
        self._outcome: Outcome | None = None
        self._committed = self._warned_by_courier = self._moved = False
        self._spoken = asyncio.Event()

    async def run(self, step: Step) -> None:
        try:
            async with self._ctx.held:
                self._outcome = await run_step(step, self._ctx)
                await self._carry_out(self._outcome)
        except Refusal as refusal:
            await self._responder.add(Page("Done.") if self._committed else await self._refused(refusal))
        except Exception as error:
            if isinstance(error, UNDELIVERED) and self._outcome is not None:
                raise
            log.exception("game %s: a request failed", self._ctx.game)
            state = "Your move is saved" if self._committed else "The game is as it was"
            await self._responder.add(Page(f"Something went wrong in the bot, and has been logged. {state}."))
        await self._reset_menu()
        table = self._ctx.loaded
        if table and table.on_hold and not (self._warned_by_courier or self._moved):
            await self._warn(table.id)

    async def follow_up(self) -> None:
        """If the answer only said that work is under way, put the result in its place."""
        answer = self._outcome
        if isinstance(answer, Page) and answer.successor and (page := await answer.successor()):
            await self._responder.amend(page)

    async def _warn(self, game: int) -> None:
        """Answers get through where the bot's own messages do not."""
        try:
            with suppress(Refusal):
                table = await self._ctx.service.load(game)
                await self._responder.add(Page(permissions.shut_out(self._ctx.interaction, table)))
        finally:
            self._spoken.set()

    async def _reset_menu(self) -> None:
        """A menu keeps its choice until its message is edited, and the same choice then sends nothing."""
        ctx = self._ctx
        if (
            self._on_live_message
            and "values" in (ctx.interaction.data or {})
            and ctx.game
            and not self._committed
        ):
            with suppress(Refusal):
                await self._courier.refresh(Destination(ctx.game, ctx.user if ctx.in_dm else CHANNEL))

    async def _carry_out(self, outcome: Outcome) -> None:
        ctx = self._ctx
        if isinstance(outcome, discord.ui.Modal):
            await self._responder.open_form(outcome)
        elif isinstance(outcome, Page):
            await self._show(outcome)
        elif isinstance(outcome, Card):
            if message := await self._responder.add(challenge_card(outcome.deal)):
                await ctx.service.challenges.note_card(*ctx.place(), message, outcome.deal)
        elif await self._leads_elsewhere(outcome):
            await self._responder.show(seated_page((await self._submit(outcome)).table))
        elif isinstance(outcome, NewLobby):
            await self._answer_with_table(ctx.interaction.id, outcome)
            if outcome.note:
                await self._responder.add(Page(outcome.note))
        elif isinstance(outcome, requests.Repost):
            await self._answer_with_table((await ctx.table()).id, outcome)
        else:
            # The answer goes first, so that it stands above the table that it leads to.
            with self._courier.holding((await ctx.table()).id):
                await self._confirm(await self._submit(outcome), outcome)

    async def _leads_elsewhere(self, request: Request | NewLobby) -> bool:
        """Whether it seats them in another channel. The answer is then a link, and settles no call."""
        if isinstance(request, NewLobby):
            return request.thread is not None
        if isinstance(request, requests.Resume):
            return request.parent is not None
        here = self._ctx.interaction.channel_id
        return isinstance(request, requests.Join) and (await self._ctx.table()).channel != here

    async def _submit(self, request: Request | NewLobby) -> Change:
        await self._responder.check_in_time()
        change = await self._ctx.submit(request)
        self._committed = True
        self._moved = isinstance(request, requests.Resume) and not change.table.on_hold
        warn = partial(self._warn, change.table.id)
        self._warned_by_courier = self._courier.warn_of_trouble(change.table.id, warn)
        return change

    async def _show(self, page: Page) -> None:
        if page.rows:
            await self._lend_token()
        await self._responder.show(page)
        ctx, table = self._ctx, self._ctx.loaded
        if table and any(table.players[seat].missed_window for seat in table.seats_of(ctx.user)):
            with suppress(Refusal):
                await ctx.service.submit(table.id, ctx.asker, requests.Appear())

    async def _lend_token(self) -> None:
        """After a silent acknowledgment, the token can edit the pressed message outside the rate limit."""
        if self._ctx.interaction.message and not self._responder.on_menu:
            await self._responder.acknowledge()
            self._courier.lend(self._ctx.interaction)

    async def _answer_with_table(self, game: int, request: Request | NewLobby) -> None:
        async def speak(page: Page) -> int | None:
            page.public = True
            try:
                return await self._responder.add(page)
            finally:
                self._spoken.set()

        with self._courier.speaking(game, speak) as first:
            self._settle_calls(await self._submit(request), asked=False)
            if first:
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._spoken.wait(), TABLE_PATIENCE)
        if not self._responder.given:
            await self._responder.add(Page("The table is on its way."))

    async def _confirm(self, change: Change, request: Request) -> None:
        ctx, responder, table = self._ctx, self._responder, change.table
        line, private = results.result(change, request), isinstance(request, results.PRIVATE)
        if ctx.typed and not private:
            await responder.add(Page(line, public=True))
            self._courier.lend(ctx.interaction)
        await self._lend_token()
        # The live message shows a plain pass by itself, in what it asks next.
        in_sight = self._on_live_message and (self._asked_here(change) or not change.secret)
        lines = (
            [line] if responder.on_menu or (private and not (request == requests.Pass() and in_sight)) else []
        )
        lines += results.drawn(change)
        question = await self._next_question(change)
        turn = next_up.own_turn(table, ctx.user) if responder.on_menu and not ctx.in_dm else None
        page = question or next_up.after_an_answer(table, request, ctx.user) or turn or Page()
        page.text = "\n".join([*lines, page.text]).strip()
        if table.guided and page.rows:
            page = with_guide(await Scene.of(ctx.service, table), page)
        if page.text:
            await responder.show(page)
        self._settle_calls(change, asked=question is not None)

    @property
    def _on_live_message(self) -> bool:
        return self._ctx.interaction.message is not None and not self._responder.on_menu

    def _asked_here(self, change: Change) -> bool:
        """Whether the live message of the place where they tapped asks all that there is to ask them."""
        table, waits = change.table, change.table.waits_on(self._ctx.user)
        return bool(waits) and all(
            w.by_dm if self._ctx.in_dm else stands_on_the_table(table, w) for w in waits
        )

    async def _next_question(self, change: Change) -> Page | None:
        """What their own tap has led to is part of the answer, unless it stands where they tapped."""
        ctx, table = self._ctx, change.table
        if all(wait.duty == "turn" for wait in table.waits_on(ctx.user)):
            return None
        if self._on_live_message and self._asked_here(change):
            return None
        return own_prompt(await Scene.of(ctx.service, table), ctx.user)

    def _settle_calls(self, change: Change, *, asked: bool) -> None:
        """The answer has arrived, so they need not be called to what it shows."""
        ctx, table = self._ctx, change.table
        places = [ctx.user] if asked or ctx.in_dm else []
        # Whom the channel calls must not depend on who holds an Event.
        if not change.secret and (not ctx.in_dm or (asked and not table.this_window.roll_call)):
            places.append(CHANNEL)
        for to in places:
            self._courier.answered(Destination(table.id, to), ctx.user, table.changes, asked=asked)

    async def _refused(self, refusal: Refusal) -> Page:
        ctx, request, page = self._ctx, self._outcome, Page(str(refusal), table=self._ctx.loaded)
        if isinstance(refusal, Unconfirmed) and isinstance(request, Request):
            page.rows = in_rows(next_up.confirmation(request))
        elif isinstance(refusal, NeedsGoal):
            page.rows = [[Button("State your goal", verbs.Goal(), style=PRIMARY)]]
        elif isinstance(refusal, CostsRanking) and isinstance(request, requests.Replace):
            page.text += " To take it all the same, have a player offer it, or **Join** once it is vacant."
        elif isinstance(refusal, CostsRanking):
            from_afar = ctx.loaded is not None and ctx.loaded.channel != ctx.interaction.channel_id
            page.rows = [[anyway_button(refusal, request, from_afar=from_afar)]]
        elif buttons := ways_on(refusal, request):
            page.rows = [[*buttons]]
        elif isinstance(refusal, Stale) and ctx.game:
            table = await ctx.service.load(ctx.game)
            if prompt := own_prompt(await Scene.of(ctx.service, table), ctx.user):
                prompt.text = f"{page.text}\n{prompt.text}"
                return prompt
        return page
