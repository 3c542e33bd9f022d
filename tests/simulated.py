"""The real bot under simcord, with a channel and some people in it."""

import re
from contextlib import asynccontextmanager
from random import Random
from unittest.mock import patch

import simcord
from simcord.results import ResponseMessage

from benchmarks.loopback.sizes import check_choices
from bot.app import create_bot
from bot.config import Settings

OPTIONS = {"shard_count": 1, "settle_timeout": 20}


def controls(message):
    """A message's buttons and menus, as Discord's dictionaries."""
    rows = [row if isinstance(row, dict) else row.to_dict() for row in message.components]
    return [control for row in rows for control in row["components"]]


def labels(message):
    return [control.get("label") or control["placeholder"] for control in controls(message)]


def words(message):
    """Everything that a message says, without its controls."""
    parts = [
        re.sub(
            r"</([a-z -]+):\d+>(?: `([^`]+)`)?",
            lambda m: f"`/{' '.join(filter(None, m.groups()))}`",
            message.content,
        )
    ]
    for embed in message.embeds:
        parts += [embed.title, embed.description, embed.footer.text]
        parts += [text for field in embed.fields for text in (field.name, field.value)]
    return "\n".join(part for part in parts if part)


def answers(result):
    """Without the pressed message, which simcord counts as the response to a silent acknowledgment."""
    silent = result.deferred and result.response and not result.response.ephemeral
    return [message for message in (None if silent else result.response, *result.followups) if message]


def last(result):
    """The latest message that an interaction was answered with."""
    return answers(result)[-1]


def _find(message, start):
    found = [c for c in controls(message) if (c.get("label") or c["placeholder"]).startswith(start)]
    assert found, f"no control {start!r} among {labels(message)}"
    return min(found, key=lambda control: len(control.get("label", "")))


def options(message, placeholder):
    return [option["label"] for option in _find(message, placeholder)["options"]]


def id_of(message, label):
    return _find(message, label)["custom_id"]


def values_of(message, placeholder, texts):
    """Of the options whose labels contain these texts."""
    menu = _find(message, placeholder)
    found = [[option["value"] for option in menu["options"] if text in option["label"]] for text in texts]
    assert all(found), f"not all of {texts} are among {options(message, placeholder)}"
    assert menu["min_values"] <= len(texts) <= menu["max_values"]
    return [each[0] for each in found]


async def press(person, message, label):
    """Press the button whose label starts so."""
    result = await person.click(message, custom_id=id_of(message, label))
    assert result.acknowledged
    return result


async def choose(person, message, placeholder, *texts):
    """In the menu whose placeholder starts so, choose the options whose labels contain these texts."""
    values = values_of(message, placeholder, texts)
    result = await person.select(message, values, custom_id=id_of(message, placeholder))
    assert result.acknowledged
    return result


async def end_turn(room, person):
    return await press(person, last(await room.slash(person, "end")), "End turn anyway")


def dealing(state):
    """While this lasts, Begin deals this position."""
    return patch("bot.host.lobby.deal", return_value=state)


class Room:
    def __init__(self, env, settings):
        self.env, self.settings = env, settings
        self.guild = env.create_guild()
        self.channel = self.guild.create_text_channel("games")
        self.people = [self.guild.add_member(env.create_user(f"player-{n}")) for n in range(1, 6)]
        self.service.rng = Random(0)
        self.notified = {}
        """By message, deleted ones too. simcord's own list follows edits, which notify nobody."""
        commit = env.backend.commit_message

        def noting(message, **how):
            self.notified[message.id] = list(message.ping_user_ids)
            return commit(message, **how)

        env.backend.commit_message = noting

    @property
    def service(self):
        return self.env.bot.service

    async def table(self):
        return await self.service.load(await self.service.games.in_channel(self.channel.id))

    async def state(self):
        return (await self.table()).state

    def _stored(self, channel):
        return list(self.env.backend.messages.get(channel, {}).values())

    def public(self):
        return [ResponseMessage(self.env, m) for m in self._stored(self.channel.id) if not m.is_ephemeral]

    def stands(self, message):
        return message.id in self.env.backend.messages.get(message.channel_id, {})

    def dms(self, person):
        stored = self._stored(self.env.backend.dm_channels.get(person.id))
        return [ResponseMessage(self.env, message) for message in stored if not message.is_ephemeral]

    def pinged(self, message):
        """The people whom a channel message notified, by their places in `people`."""
        return [n for n, person in enumerate(self.people) if person.id in self.notified[message.id]]

    def highlighted(self, message):
        ids = self.env.backend.get_message(message.channel_id, message.id).ping_user_ids
        return [n for n, person in enumerate(self.people) if person.id in ids]

    def pings_after(self, message):
        return [self.pinged(m) for m in self.public() if m.id > message.id and self.pinged(m)]

    def file_of(self, message):
        (attachment,) = message.attachments
        return self.env.backend.cdn.get(attachment.url)

    def table_message(self):
        """The latest lobby, table or closing message."""
        marks = ("-# Turn ", "is forming", "The team wins", "is lost", "was abandoned")
        return next(m for m in reversed(self.public()) if m.components and any(x in m.content for x in marks))

    def story(self):
        """What the latest finished turn's message has been left with."""
        return next(
            m.content for m in reversed(self.public()) if m.content.startswith("**Turn ") and not m.components
        )

    async def slash(self, person, name, **options):
        result = await person.slash(self.channel, name, **options)
        assert result.acknowledged
        return result

    async def say(self, person, name, **options):
        """The words that a command is answered with."""
        return words(last(await self.slash(person, name, **options)))

    async def refused(self, asking):
        """The words of a refusal: it is for the asker alone, and changes neither the game nor the channel."""
        before = await self.table(), [words(message) for message in self.public()]
        (answer,) = answers(await asking)
        assert answer.ephemeral
        assert (await self.table(), [words(message) for message in self.public()]) == before
        return words(answer)

    async def complete(self, person, name, option, typed="", **filled):
        choices = await person.autocomplete(self.channel, name, option, typed, **filled)
        check_choices(choices)
        return [choice["name"] for choice in choices]

    async def send_control(self, person, name, values=None, channel=None):
        """What a client sends for a control, whether or not a message has it now."""
        data = {"custom_id": name, "component_type": 2}
        if values is not None:
            data |= {"component_type": 3, "values": values}
        result = await person._dispatch_interaction(3, channel or self.channel, data)
        assert result.acknowledged
        return result

    async def begin(self, seats=2, **options):
        await self.slash(self.people[0], "pandemic start", **options)
        for person in self.people[1:seats]:
            await press(person, self.table_message(), "Join")
        await press(self.people[0], self.table_message(), "Begin")

    async def begin_at(self, state, **options):
        """A game that stands at the start of a turn in this position. Seat n is `people[n]`'s."""
        with dealing(state):
            await self.begin(len(state.roles), hands="open" if state.open_hands else "private", **options)

    def close_dms(self):
        self.env.inject_error("POST", "/users/@me/channels", status=403, code=50007, times=None)

    async def restart(self):
        rng, settle = self.service.rng, self.env._settle_internal
        # simcord gives a starting bot five seconds, which a new worker on a busy machine may not make.
        with patch.object(self.env, "_settle_internal", lambda timeout=None, **more: settle(**more)):
            await self.env.restart_bot(create_bot(self.settings))
        self.service.rng = rng


@asynccontextmanager
async def simulated(folder):
    settings = Settings(database=folder / "games.db")
    async with simcord.run(create_bot(settings), **OPTIONS) as env:
        yield Room(env, settings)
