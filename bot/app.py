"""The bot: joins the parts together, and follows what the gateway reports."""

import asyncio
import logging
from contextlib import AsyncExitStack, closing, suppress
from contextvars import Context, copy_context
from functools import partial
from typing import TYPE_CHECKING

import discord

from bot.config import Settings
from bot.discord import channels
from bot.discord.command_sync import CommandSync
from bot.discord.commands import COMMANDS
from bot.discord.commands.translating import CatalogTranslator
from bot.discord.heartbeat import Heartbeat
from bot.discord.idling import idle
from bot.discord.inbound.admission import Admission
from bot.discord.lookups import DiscordLookups
from bot.discord.membership import DepartureWatch
from bot.discord.outbound.challenge_results import ChallengeResults
from bot.discord.outbound.courier import Courier
from bot.discord.outbound.gate import Gate
from bot.discord.responses import Responses
from bot.host.options import DAY, MINUTE
from bot.runtime.after_restore import catch_up
from bot.runtime.clock import Clock
from bot.runtime.computer_seats import ComputerSeats
from bot.runtime.computer_table import ComputerTable
from bot.runtime.downtime import restate_deadlines
from bot.runtime.event_tasks import EventTasks
from bot.runtime.reviewer import Reviewer
from bot.runtime.scheduler import Scheduler
from bot.runtime.servers import Servers
from bot.runtime.stopwatch import Stopwatch
from bot.runtime.tasks import cancel_all
from bot.runtime.worker import Worker
from bot.service import Service
from bot.store.database import StorageFailed, open_database
from bot.store.schema import delete_old_copies
from render.board import warm_up

if TYPE_CHECKING:
    from bot.web.site import Site

log = logging.getLogger(__name__)
DRAIN_SECONDS = 7
"""Docker allows ten between SIGTERM and SIGKILL."""
NOTICING_SECONDS = 110
"""discord.py may take a heartbeat's interval and its timeout to notice that a connection is dead."""


class PandemicBot(discord.AutoShardedClient):
    def __init__(self, settings: Settings) -> None:
        self._responses = Responses()
        self._gate = Gate(self._responses.trace)
        super().__init__(
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            http_trace=self._responses.trace,
        )
        self.tree = discord.app_commands.CommandTree(self)
        for command in COMMANDS:
            self.tree.add_command(command)
        self._settings = settings
        self._event_tasks, self._hearing = EventTasks(), Heartbeat(self)
        self._keeper: asyncio.Task[None] | None = None
        self._restarting: asyncio.Task[None] | None = None
        self._cut_off: dict[int, list[discord.Guild]] = {}
        """The shards without a connection, and the servers that they had."""
        self._left_over: dict[int, discord.Guild] = {}
        self.site: Site | None = None
        self._web = AsyncExitStack()

    async def login(self, token: str) -> None:
        self._gate.guard(self.http)  # Only now, since simcord puts a client of its own there.
        await super().login(token)

    async def setup_hook(self) -> None:
        async with AsyncExitStack() as parts:
            database = await parts.enter_async_context(open_database(self._settings.database))
            stopwatch = parts.enter_context(closing(Stopwatch(self._on_waking)))
            unix_time = partial(copy_context().run, self._responses.unix_time)  # simcord's, also on the web.
            clock = await Clock.load(database, unix_time, stopwatch.read)
            self.service, self._worker = Service(database, clock), (worker := Worker())
            self.scheduler = Scheduler(self.service, partial(idle, self), self._hearing.confirm)
            self._servers = Servers(self.service)
            self._courier = Courier(self, self._gate, self.service, worker)
            self._computer_seats = ComputerSeats(self.service, worker)
            reviewer = Reviewer(self.service, worker)
            self.admission = Admission(self.service, worker, self._courier, reviewer)
            parts.callback(worker.close)
            parts.push_async_callback(self.admission.pages.close)
            parts.push_async_callback(reviewer.close)
            parts.push_async_callback(self._courier.close)
            parts.push_async_callback(self._computer_seats.close)
            computer_table = ComputerTable(self.service, worker)
            parts.push_async_callback(computer_table.close)
            await self.tree.set_translator(CatalogTranslator())
            commands = CommandSync(self.tree)
            parts.push_async_callback(commands.close)
            await asyncio.gather(asyncio.to_thread(warm_up), commands.start())
            parts.push_async_callback(DepartureWatch(self, self.service).close)
            parts.push_async_callback(self._event_tasks.close)
            await self.service.games.revive()
            await catch_up(self.service, self._settings.database)
            await parts.enter_async_context(self._web)
            if url := self._settings.web_url:
                # In a context of its own, or simcord would take every open page for unfinished work.
                await Context().run(asyncio.create_task, self._open_the_web(url, reviewer))
            delete_old_copies(self._settings.database)
            await self._courier.resume()
            await self._computer_seats.resume()
            await reviewer.resume()
            computer_table.resume()
            self._keeper = asyncio.create_task(self._keep(parts.pop_all()))

    async def _open_the_web(self, url: str, reviewer: Reviewer) -> None:
        from bot.web.server import serving
        from bot.web.site import Site

        host, port = self._settings.web_host, self._settings.listening_port
        site = Site(
            url, self.service, self._worker, reviewer, DiscordLookups(self, self.service), self._courier
        )
        try:
            await self._web.enter_async_context(serving(site, host, port))
        except (OSError, UnicodeError) as error:
            log.error("The web table stays off, since it cannot listen on %s, port %s: %s", host, port, error)
        else:
            self.site, self.service.web_url = site, url

    @property
    def stuck(self) -> bool:
        """Work is owed, and nothing has come of it for minutes."""
        return self._courier.stuck or self._worker.stuck

    async def _keep(self, parts: AsyncExitStack) -> None:
        """Runs until it is canceled, and then puts everything away."""
        async with parts:
            try:
                await asyncio.gather(
                    self.scheduler.run(), ChallengeResults(self, self.service).run(), self._tidy_daily()
                )
            finally:
                with suppress(StorageFailed):
                    await self.service.clock.save()

    async def _tidy_daily(self) -> None:
        while True:
            await asyncio.sleep(DAY)
            try:
                await (self._reconcile() if self.is_ready() else self._servers.erase_expired())
                await self._courier.resume()
                delete_old_copies(self._settings.database)
            except Exception:
                log.exception("The daily tidying failed")

    async def _reconcile(self) -> None:
        present = (guild for guild in self.guilds if self._left_over.get(guild.id) is not guild)
        await self._servers.reconcile({guild.id for guild in present})
        log.debug("The stored servers are up to date")

    async def close(self) -> None:
        if keeper := self._keeper:
            self._keeper = None
            log.info("Stopping, once what is under way is done")
            self._stop_the_clock()
            await self._computer_seats.close()
            await Context().run(asyncio.create_task, self._web.aclose())
            with suppress(TimeoutError):
                async with asyncio.timeout(DRAIN_SECONDS):
                    await self.admission.close()
                    await self._courier.drain()
            await cancel_all([keeper])
        await super().close()

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        # Not DynamicItems: those leave a press unanswered if the message has lost that control meanwhile.
        if interaction.type in (discord.InteractionType.component, discord.InteractionType.modal_submit):
            await self.admission.serve_press(interaction)

    async def on_shard_connect(self, shard: int) -> None:
        # A new session makes a new object for each of its servers. discord.py keeps those that it has lost.
        before = self._cut_off.get(shard, ())
        self._left_over |= {guild.id: guild for guild in before if self.get_guild(guild.id) is guild}
        await self.on_shard_resumed(shard)

    async def on_shard_resumed(self, shard: int) -> None:
        self._hearing.connected(shard)
        self._cut_off.pop(shard, None)
        if self._keeper and not self._cut_off:
            self._stop_the_clock()
            self._restarting = asyncio.create_task(self._start_the_clock())

    def _on_waking(self, slept: float) -> None:
        """After a long sleep Discord has hung up, so the clock waits for the next connection."""
        if slept > MINUTE and self._keeper and self._restarting:
            log.warning("The bot was asleep for %.0f s, which count against nobody", slept)
            self._stop_the_clock()
            self._restarting = asyncio.create_task(self._start_the_clock(after=NOTICING_SECONDS))

    async def _start_the_clock(self, after: float = 0) -> None:
        await asyncio.sleep(after)
        self.service.clock.start()
        await restate_deadlines(self.service)

    def _stop_the_clock(self) -> None:
        self.service.clock.stop()
        if self._restarting:
            self._restarting.cancel()
            self._restarting = None

    async def on_shard_disconnect(self, shard: int) -> None:
        self._cut_off[shard] = [guild for guild in self.guilds if guild.shard_id == shard]
        self.service.clock.take_back(min(self._hearing.disconnected(shard), NOTICING_SECONDS))
        self._stop_the_clock()

    async def on_ready(self) -> None:
        log.info("Ready, in %s servers", len(self.guilds))
        await self._event_tasks.run(self._reconcile)

    async def on_shard_ready(self, _: int) -> None:
        if self.is_ready():  # A new session of one shard, which `on_ready` may not hear of.
            await self._event_tasks.run(self._reconcile)

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self._event_tasks.run(partial(self._servers.left, guild.id))

    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self._event_tasks.run(partial(self._servers.joined, guild.id))
        self._courier.retry(guild.id)

    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self._event_tasks.run(partial(self._lose, channel))

    async def _lose(self, channel: discord.abc.GuildChannel) -> None:
        await self._servers.channel_deleted(channel.id)
        if isinstance(channel, discord.ForumChannel | discord.TextChannel):
            await channels.look_for(self, self._servers, await self.service.games.channels(channel.guild.id))

    async def on_raw_thread_delete(self, thread: discord.RawThreadDeleteEvent) -> None:
        await self._event_tasks.run(partial(self._servers.channel_deleted, thread.thread_id))

    async def on_raw_thread_update(self, thread: discord.RawThreadUpdateEvent) -> None:
        locked = thread.data["thread_metadata"].get("locked", False)
        await self._event_tasks.run(partial(self._servers.thread_seen, thread.thread_id, locked))
        self._courier.retry(thread.thread_id)

    async def on_thread_join(self, thread: discord.Thread) -> None:
        self._courier.retry(thread.id)

    async def on_guild_available(self, guild: discord.Guild) -> None:
        self._courier.retry(guild.id)
        if guild.threads:
            await self._event_tasks.run(partial(self._catch_up_on_locks, guild))

    async def _catch_up_on_locks(self, guild: discord.Guild) -> None:
        active = filter(guild.get_thread, await self.service.games.channels(guild.id))
        await channels.look_for(self, self._servers, active)

    async def on_guild_channel_update(
        self, _: object, changed: discord.abc.GuildChannel | discord.Role | discord.Member
    ) -> None:
        self._courier.retry(changed.guild.id)

    on_guild_role_update = on_member_update = on_guild_channel_update


def create_bot(settings: Settings) -> PandemicBot:
    """The bot, not yet logged in. It opens its database when it does."""
    return PandemicBot(settings)
