"""What becomes of games when the bot loses a server or a channel, or gets it back."""

from contextlib import suppress

from bot.host.requests import Asker, Reach, ThreadLock
from bot.service import Service
from engine.refusal import Refusal


class Servers:
    def __init__(self, service: Service) -> None:
        self._service = service

    async def left(self, guild: int) -> None:
        await self._service.people.note_departure(guild, self._service.clock.unix_time())
        await self._service.tell(await self._service.games.live_in_guild(guild), Reach("blocked"))

    async def joined(self, guild: int) -> None:
        await self._service.tell(await self._service.games.live_in_guild(guild), Reach("open"))
        # Last, so that after a crash `reconcile` does it all again.
        await self._service.people.note_return(guild)

    async def channel_deleted(self, channel: int) -> None:
        await self._service.directory.forget_channel(channel)
        game = await self._service.games.in_channel(channel)
        await self._service.tell([game] if game else [], Reach("gone"))

    async def thread_seen(self, thread: int, locked: bool) -> None:
        with suppress(Refusal):
            table = await self._service.load(await self._service.games.in_channel(thread))
            if table.locked != locked and table.status not in ("finished", "abandoned"):
                await self._service.submit(table.id, Asker(), ThreadLock(thread, locked))

    async def reconcile(self, present: set[int]) -> None:
        """Catch up with the servers that removed or added the bot while it was down."""
        people = self._service.people
        for guild in await people.guilds() - present:
            await self.left(guild)
        for guild in await people.departed() & present:
            await self.joined(guild)
        await self.erase_expired()

    async def erase_expired(self) -> None:
        clock = self._service.clock
        await self._service.sign_ins.erase_expired()
        await self._service.people.erase_expired(clock.now(), clock.unix_time())
