"""Games in the channels and threads of a simulated server."""

from simcord.results import ResponseMessage

from tests.simulated import labels, last, press, words


def cards(room):
    return [message for message in room.public() if message.content.startswith("**Pandemic** in")]


def said_in(room, thread):
    stored = room.env.backend.messages.get(thread.id, {}).values()
    return [ResponseMessage(room.env, message) for message in stored if not message.is_ephemeral]


async def table_in(room, channel):
    return await room.service.load(await room.service.games.in_channel(channel.id))


async def set_lock(room, thread, locked):
    await room.env.bot.http.edit_channel(thread.id, locked=locked)
    await room.env.settle()


class Place:
    """A channel or a thread."""

    def __init__(self, room, channel):
        self.room, self.channel = room, channel

    async def table(self):
        return await table_in(self.room, self.channel)

    async def slash(self, person, name, /, **given):
        right_here = {"thread": False} if name == "pandemic start" else {}
        return await person.slash(self.channel, name, **right_here | given)

    async def say(self, person, name, **given):
        return words(last(await self.slash(person, name, **given)))

    def message(self, label):
        return next(m for m in reversed(said_in(self.room, self.channel)) if label in labels(m))

    @property
    def closing(self):
        return self.message("Retry this deal")

    async def begin(self, first, second, **given):
        await self.slash(first, "pandemic start", **given)
        await self.slash(second, "pandemic join")
        await self.slash(first, "pandemic begin")

    async def end_turns(self, *people):
        for person in people:
            await press(person, last(await self.slash(person, "end")), "End turn anyway")

    async def win(self, first, second, **given):
        await self.begin(first, second, **given)
        await self.slash(first, "cure")
        return await self.table()


async def lost(room, **given):
    ana, ben = room.people[:2]
    place = Place(room, room.channel)
    await place.begin(ana, ben, **given)
    await place.end_turns(ana, ben, ana)
    return await room.table()
