"""The real bot under simcord, with a channel and some people in it."""

from contextlib import asynccontextmanager

import msgspec
import simcord

from bot.app import create_bot
from bot.config import Settings
from bot.host.change import Change, Setting
from bot.host.requests import Asker, Tick


def controls(message):
    """A message's buttons and menus, as Discord's dictionaries."""
    rows = [row if isinstance(row, dict) else row.to_dict() for row in message.components]
    return [control for row in rows for control in row["components"]]


def labels(message):
    return [control.get("label") or control["placeholder"] for control in controls(message)]


def words(message):
    """Everything that a message says, without its controls."""
    parts = [message.content]
    for embed in message.embeds:
        parts += [embed.title, embed.description, embed.footer.text]
        parts += [text for field in embed.fields for text in (field.name, field.value)]
    return "\n".join(part for part in parts if part)


def answers(result):
    return [message for message in (result.response, *result.followups) if message]


def last(result):
    """The latest message that an interaction was answered with."""
    return answers(result)[-1]


def _find(message, start):
    found = [c for c in controls(message) if (c.get("label") or c["placeholder"]).startswith(start)]
    assert found, f"no control {start!r} among {labels(message)}"
    return min(found, key=lambda control: len(control.get("label", "")))


async def press(person, message, label):
    """Press the button whose label starts so."""
    result = await person.click(message, custom_id=_find(message, label)["custom_id"])
    assert result.acknowledged
    return result


async def choose(person, message, placeholder, *options):
    """In the menu whose placeholder starts so, choose the options whose labels contain these texts."""
    menu = _find(message, placeholder)
    values = [next(o["value"] for o in menu["options"] if text in o["label"]) for text in options]
    result = await person.select(message, values, custom_id=menu["custom_id"])
    assert result.acknowledged
    return result


class Room:
    def __init__(self, env, settings):
        self.env, self.settings = env, settings
        self.guild = env.create_guild()
        self.channel = self.guild.create_text_channel("games")
        self.people = [self.guild.add_member(env.create_user(f"player-{n}")) for n in range(1, 6)]

    @property
    def service(self):
        return self.env.bot.service

    async def table(self):
        return await self.service.load(await self.service.games.in_channel(self.channel.id))

    def public(self):
        return [message for message in self.channel.history() if not message.flags.ephemeral]

    def table_message(self):
        """The latest lobby, table or closing message."""
        marks = ("**Turn ", "is forming", "The team wins", "is lost", "was abandoned")
        return next(m for m in reversed(self.public()) if m.embeds and any(x in m.content for x in marks))

    async def slash(self, person, name, **options):
        result = await person.slash(self.channel, name, **options)
        assert result.acknowledged
        return result

    async def begin(self, seats=2, **options):
        await self.slash(self.people[0], "pandemic start", **options)
        for person in self.people[1:seats]:
            await press(person, self.table_message(), "Join")
        await press(self.people[0], self.table_message(), "Begin")

    async def begin_at(self, state, **options):
        """A game that stands at the start of a turn in this position. Seat n is `people[n]`'s."""
        await self.begin(len(state.roles), hands="open" if state.open_hands else "private", **options)
        service = self.service
        table = msgspec.structs.replace(await self.table(), start=state, current=state, waits=[])
        setting = Setting(service.clock.now(), service.clock.unix_time(), service.rng, {})
        await service.games.save(Change(table, Asker(), setting, reseated=True), None)
        await service.submit(table.id, Asker(), Tick())
        await self.slash(self.people[0], "board")

    def close_dms(self):
        self.env.inject_error("POST", "/users/@me/channels", status=403, code=50007, times=None)

    async def restart(self):
        await self.env.restart_bot(create_bot(self.settings))


@asynccontextmanager
async def simulated(folder):
    settings = Settings(database=folder / "games.db")
    async with simcord.run(create_bot(settings), shard_count=1) as env:
        yield Room(env, settings)
