"""A table in a thread that the bot makes: without the permission, once archived, and under faults."""

import pytest
from discord import Permissions

from benchmarks.loopback.model import BOT
from bot.chat.permissions import INVITED_WITH
from tests.loopback.hosted import reply, soon

pytestmark = pytest.mark.asyncio(loop_scope="module")


class Server:
    def __init__(self, host, granted=INVITED_WITH):
        self.host, self.world, self.people = host, host.world, host.discord.people
        guild = self.world.add_guild()
        self.channel = self.world.add_channel(guild)
        self.world.set_bot_permissions(self.channel, granted)
        self.ana, self.ben = (self.world.add_user(name, guild) for name in ("ana", "ben"))

    @property
    def threads(self):
        return [each for each in self.channel.guild.channels if each.parent]

    async def say(self, user, command, channel=None, **options):
        return (await reply(self.people.slash(user, channel or self.channel, command, options))).message

    async def delivered(self):
        owed = "SELECT 1 FROM outbox JOIN games ON games.id = game WHERE guild = ?"
        await soon(lambda: not self.host.sql(owed, self.channel.guild.id))

    async def open(self):
        await self.say(self.ana, "pandemic start", thread=True)
        await self.delivered()


async def test_without_the_permission_the_game_is_played_in_the_channel_until_it_is_granted(host):
    server = Server(host, BOT)
    asked = server.people.slash(server.ana, server.channel, "pandemic start", {"thread": True})
    await soon(
        lambda: any("Create Public Threads" in m.now.content for m in server.channel.history(server.ana))
    )
    assert asked.callback
    (lobby,) = server.channel.history()
    assert ("is forming" in lobby.now.content, server.threads) == (True, [])
    assert not [
        each for each in host.discord.requests if each.path == f"/channels/{server.channel.id}/threads"
    ]

    server.world.set_bot_permissions(server.channel, INVITED_WITH)
    refusal = await server.say(server.ben, "pandemic start")
    await reply(server.people.click(server.ben, refusal, "Start in a thread"))
    await server.delivered()
    (thread,) = server.threads
    assert [message.pinged for message in thread.history()] == [{server.ben.id}]


async def test_an_archived_threads_table_is_listed_and_joined_and_so_reopened(host):
    server = Server(host)
    await server.open()
    (thread,), (card,) = server.threads, server.channel.history()
    server.world.set_thread(thread, archived=True)
    assert f"<#{thread.id}>" in (await server.say(server.ben, "pandemic tables")).now.content
    await reply(server.people.click(server.ben, card, "Join"))
    await server.delivered()
    assert not thread.archived
    assert all(f"<@{server.ben.id}>" in each.now.content for each in (card, *thread.history()))


async def test_an_archived_thread_that_people_made_is_looked_up_for_the_list(host):
    server = Server(host)
    thread = server.world.add_thread(server.channel)
    await server.say(server.ana, "pandemic start", thread)
    await server.delivered()
    server.world.set_thread(thread, archived=True)
    assert f"<#{thread.id}>" in (await server.say(server.ben, "pandemic join")).now.content


async def test_a_card_that_cannot_be_written_stops_no_game_and_catches_up(host):
    server = Server(host)
    await server.open()
    (thread,), (card,) = server.threads, server.channel.history()
    server.world.delete_message(card)
    server.world.set_bot_permissions(server.channel, INVITED_WITH & ~Permissions(send_messages=True))
    await server.say(server.ben, "pandemic join", thread)
    await server.delivered()
    table = await host.games.load(await host.games.in_channel(thread.id))
    assert (server.channel.history(), len(table.people), table.unreachable) == ([], 2, False)

    server.world.set_bot_permissions(server.channel, INVITED_WITH)
    await server.say(server.ben, "pandemic begin", thread)
    await server.delivered()
    (card,) = server.channel.history()
    assert "Turn 1" in card.now.content
