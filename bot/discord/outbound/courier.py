"""Works through the outbox: in order for each destination, and each destination on its own.

What a person's tap has led to goes at once. Scheduled work, such as the pings that a night has held back,
starts only while no other message is being prepared, so a tap has at most one of those ahead of it.
A tap counts for its own game alone: what it leads to in others is scheduled work.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field

import discord

from bot.discord.failures import UNDELIVERED, cause
from bot.discord.outbound.delivery import Blocked, Delivery
from bot.discord.outbound.folding import Pauses, can_wait
from bot.discord.outbound.gate import Gate
from bot.discord.outbound.notices import Speaker
from bot.discord.outbound.server_queues import Queue, ServerQueues
from bot.discord.outbound.transport import Transport
from bot.host.change import Change
from bot.host.notices import CHANNEL, Notice
from bot.host.player import User
from bot.runtime.tasks import Alarm, cancel_all
from bot.runtime.worker import Worker
from bot.service import Service
from bot.store.database import StorageFailed
from bot.store.outbox import Destination

log = logging.getLogger(__name__)
FIRST_BACK_OFF, LONGEST_BACK_OFF = 1, 120
LONGEST_HOLD = 3
LASTING = 5
"""Seconds after which a fault stops the table's clocks."""
MOST_AT_ONCE = 100
MOST_SCHEDULED_AT_ONCE = 50
MOST_REPEATS_AT_ONCE = 50
TIDYING_PAUSE = 2
"""Seconds. Old games often share a channel with a running one, which must find room in its rate limit."""
STUCK_AFTER = 180


@dataclass
class _Lane:
    task: asyncio.Task[None]
    delivery: Delivery
    scheduled: bool
    """Nobody has tapped, and is waiting to see the result."""
    line: Queue | None
    """Against which it counts."""
    on_trouble: Callable[[], Awaitable[None]] | None = None
    alarm: Alarm = field(default_factory=Alarm)
    """It rings when more is owed."""
    changed: set[int] = field(default_factory=set)
    """The servers and channels in which something has changed since the latest attempt began."""


class Courier:
    def __init__(self, client: discord.Client, gate: Gate, service: Service, worker: Worker) -> None:
        self._service, self._worker = service, worker
        self._transport = Transport(client, self._make_way)
        self._lanes: dict[Destination, _Lane] = {}
        self._queue = dict[Destination, Delivery]()
        """Scheduled work that has no lane yet."""
        self._lines = ServerQueues()
        self._moved_at = 0.0
        self._preparing: set[asyncio.Task[object] | None] = set()
        """Lanes that are reading, drawing or keeping to the rate limit, until they make way."""
        self._parked: dict[Destination, tuple[tuple[int, int], Delivery]] = {}
        """Those that refuse the bot, with their server and channel."""
        self._folded: dict[Destination, tuple[asyncio.TimerHandle, Delivery]] = {}
        """Those whose edit waits for a pause in a turn on the web."""
        self._pauses, self._on_the_web = Pauses(), set[asyncio.Task[object] | None]()
        self._holds: dict[asyncio.Future[None], int] = {}
        self._speakers: dict[int, Speaker] = {}
        self._room = asyncio.Semaphore(MOST_AT_ONCE)
        self._scheduled_room = asyncio.Semaphore(MOST_SCHEDULED_AT_ONCE)
        self._room_for_repeats = asyncio.Semaphore(MOST_REPEATS_AT_ONCE)
        """Apart, or destinations that keep hanging would make the bot busy for everyone."""
        self.at_work = 0
        """Lanes that are sending for people, or waiting for room to."""
        service.listeners.append(self._on_change)
        gate.listeners.append(self._make_way)

    @property
    def stuck(self) -> bool:
        """Messages are owed where the bot may post, and none has got through for minutes."""
        return bool(self._lanes or self._queue) and self._service.clock.now() - self._moved_at > STUCK_AFTER

    def _on_change(self, change: Change) -> None:
        table, asker = change.table, change.asker
        lanes = (self._lanes.get(Destination(table.id, to)) for to in (CHANNEL, *table.people))
        watched = (
            change.tapped or asker.computer is not None or any(each and not each.scheduled for each in lanes)
        )
        line = None if watched else Queue.of(table.guild, table.holds_channel, change.notices)
        folds = asyncio.current_task() in self._on_the_web and can_wait(change)
        for to in {notice.to for notice in change.notices}:
            destination = Destination(table.id, to)
            if folds and to == CHANNEL and destination not in self._parked and destination not in self._queue:
                self._fold(destination, change)
            else:
                self._wake(destination, line, first=table.options.live and table.holds_channel)

    def _fold(self, destination: Destination, change: Change) -> None:
        delivery = self._unfold(destination) or self._delivery(destination, False)
        pause, later = self._pauses.after(change), asyncio.get_running_loop().call_later
        self._folded[destination] = later(pause, self._paused, destination.game, change.table.turn), delivery

    def _unfold(self, destination: Destination) -> Delivery | None:
        if destination not in self._folded:
            return None
        timer, delivery = self._folded.pop(destination)
        timer.cancel()
        return delivery

    def _paused(self, game: int, turn: int) -> None:
        self._pauses.spend(game, turn)
        self.catch_up(game)

    def catch_up(self, game: int) -> None:
        """Send the edit that has been folded, if there is one."""
        if (destination := Destination(game, CHANNEL)) in self._folded:
            self._wake(destination, None)

    def _delivery(self, destination: Destination, in_doubt: bool) -> Delivery:
        return Delivery(self._service, self._worker, self._transport, destination, self._speakers, in_doubt)

    async def resume(self) -> None:
        """Try everything that is still owed."""
        outbox = self._service.outbox
        destinations, games = await outbox.destinations(), await outbox.games()
        for destination in destinations:
            guild, running = games.get(destination.game, (0, True))
            owed = {} if running else await outbox.owed(destination)
            self._wake(destination, Queue.of(guild, running, owed.values()), in_doubt=True)

    def retry(self, place: int) -> None:
        """Something has changed in this server or channel that may let the bot post again."""
        for lane in self._lanes.values():
            lane.changed.add(place)
        for destination, ((guild, channel), _) in list(self._parked.items()):
            if place in (guild, channel):
                self._wake(destination, Queue(guild))

    async def drain(self) -> None:
        while self._lanes:
            await asyncio.wait([lane.task for lane in self._lanes.values()])

    async def close(self) -> None:
        self._service.listeners.remove(self._on_change)
        for destination in list(self._folded):
            self._unfold(destination)
        self._parked.clear()
        self._queue.clear()
        await cancel_all(lane.task for lane in self._lanes.values())

    def lend(self, interaction: discord.Interaction) -> None:
        self._transport.borrow(interaction)

    @contextmanager
    def holding(self, game: int) -> Iterator[None]:
        """Keep this game's notices back for a moment."""
        hold = asyncio.get_running_loop().create_future()
        self._holds[hold] = game
        try:
            yield
        finally:
            del self._holds[hold]
            hold.set_result(None)

    @contextmanager
    def folding(self, game: int) -> Iterator[None]:
        """Like `holding`, for a tap on the web, whose edit of the table may wait for those of the next."""
        self._on_the_web.add(task := asyncio.current_task())
        try:
            with self.holding(game):
                yield
        finally:
            self._on_the_web.discard(task)

    @contextmanager
    def speaking(self, game: int, speaker: Speaker) -> Iterator[bool]:
        """Let this game's next table message be the answer to an interaction. False if another was first."""
        try:
            yield self._speakers.setdefault(game, speaker) is speaker
        finally:
            if self._speakers.get(game) is speaker:
                del self._speakers[game]

    async def refresh(self, destination: Destination) -> None:
        await self._service.outbox.add(destination.game, Notice("refresh", destination.to))
        self._wake(destination, None)

    def answered(self, change: Change, user: User, *, asked: bool, in_dm: bool = False) -> None:
        """This person has the answer to their own tap, so they need not be called to what it shows."""
        table, places = change.table, [user] if asked or in_dm else []
        # Whom the channel calls must not depend on who holds an Event.
        if not change.secret and (not in_dm or (asked and not table.this_window.roll_call)):
            places.append(CHANNEL)
        for to in places:
            if lane := self._lanes.get(Destination(table.id, to)):
                lane.delivery.answered(user, table.changes, asked)
            if folded := self._folded.get(Destination(table.id, to)):
                folded[1].answered(user, table.changes, asked)

    def warn_of_trouble(self, game: int, warn: Callable[[], Awaitable[None]]) -> bool:
        """Call `warn` if what this game's channel is owed does not get through. False if it has no lane."""
        if lane := self._lanes.get(Destination(game, CHANNEL)):
            lane.on_trouble = warn
        return lane is not None

    def _wake(
        self, destination: Destination, line: Queue | None, *, first: bool = False, in_doubt: bool = False
    ) -> None:
        """Without a line to wait in, it goes at once."""
        if not (self._lanes or self._queue):
            self._moved_at = self._service.clock.now()
        folded = self._unfold(destination)
        if lane := self._lanes.get(destination):
            lane.scheduled &= line is not None
            lane.alarm.ring()
            return
        if parked := self._parked.pop(destination, None):
            self._queue[destination] = parked[1]
        elif destination not in self._queue:
            self._queue[destination] = folded or self._delivery(destination, in_doubt)
        if line:
            self._lines.join(line, destination, first=first)
            self._prepare_next()
        else:
            self._lines.leave(destination)
            self._open_lane(None, destination)

    def _open_lane(self, line: Queue | None, destination: Destination) -> None:
        task = asyncio.create_task(self._run(destination))
        self._lanes[destination] = _Lane(task, self._queue.pop(destination), line is not None, line)
        self._preparing.add(task)

    def _prepare_next(self) -> None:
        if self._queue and not self._preparing and (turn := self._lines.take()):
            self._open_lane(*turn)

    def _leave_line(self, lane: _Lane) -> None:
        line, lane.line = lane.line, None
        if line and line.tidying and line in self._lines:
            asyncio.get_running_loop().call_later(TIDYING_PAUSE, self._make_room, line)
        elif line:
            self._make_room(line)

    def _make_room(self, line: Queue) -> None:
        self._lines.done(line)
        self._prepare_next()

    def _make_way(self) -> None:
        """The running lane now only waits. However long that takes, it must hold up no other."""
        self._preparing.discard(asyncio.current_task())
        self._prepare_next()

    async def _run(self, destination: Destination) -> None:
        lane = self._lanes[destination]
        try:
            while True:
                if holds := [hold for hold, game in self._holds.items() if game == destination.game]:
                    self._make_way()
                    await asyncio.wait(holds, timeout=LONGEST_HOLD)
                try:
                    if not await self._insist(lane, destination.game) and not lane.alarm.rung:
                        return
                except Blocked as blocked:
                    await self._warn(lane)
                    if not lane.alarm.rung and lane.changed.isdisjoint(blocked.places):
                        self._parked[destination] = blocked.places, lane.delivery
                        return
        finally:
            del self._lanes[destination]
            self._leave_line(lane)
            self._make_way()

    async def _warn(self, lane: _Lane) -> None:
        warn, lane.on_trouble = lane.on_trouble, None
        if warn:
            with suppress(*UNDELIVERED):
                await warn()

    async def _insist(self, lane: _Lane, game: int) -> bool:
        """Deliver one notice, however long passing faults take to pass. Says whether more may be owed."""
        now = asyncio.get_running_loop().time
        began, pause, failed = now(), FIRST_BACK_OFF, False
        while True:
            lane.alarm.rung = False
            lane.changed.clear()
            try:
                more = await self._attempt(lane, failed)
                self._moved_at = self._service.clock.now()
                return more
            except Blocked:
                raise
            except Exception as error:
                failed, unexpected = True, not isinstance(error, (*UNDELIVERED, StorageFailed))
                text = "game %s: a notice failed (%s); next try in %s s"
                log.warning(text, game, cause(error), pause, exc_info=unexpected)
                if lasting := isinstance(error, UNDELIVERED) and now() - began >= LASTING:
                    await lane.delivery.report_trouble()  # Each time: new calls may be stuck behind it.
            self._leave_line(lane)
            self._make_way()
            if lasting:
                await self._warn(lane)
            await lane.alarm.sleep(pause)
            pause = min(2 * pause, LONGEST_BACK_OFF)

    async def _attempt(self, lane: _Lane, again: bool) -> bool:
        if again or lane.scheduled:
            async with self._room_for_repeats if again else self._scheduled_room:
                return await lane.delivery.next()
        self.at_work += 1
        self._preparing.add(lane.task)
        try:
            async with self._room:
                return await lane.delivery.next()
        finally:
            self.at_work -= 1
