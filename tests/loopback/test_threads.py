"""A table in a thread that the bot makes: without the permission, once archived, and under faults."""

import pytest
from discord import Permissions

from benchmarks.loopback.model import BOT, MEMBER
from benchmarks.loopback.server import until
from benchmarks.players.read_messages import tables
from bot.discord.permissions import INVITED_WITH
from tests.loopback.running_bot import reply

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
        await until(lambda: not self.host.sql(owed, self.channel.guild.id))

    async def open(self, **options):
        await self.say(self.ana, "pandemic start", **options or {"thread": True})
        await self.delivered()


async def test_without_the_permission_the_game_is_played_in_the_channel_until_it_is_granted(host):
    server = Server(host, BOT)
    asked = server.people.slash(server.ana, server.channel, "pandemic start", {"thread": True})
    await until(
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


async def test_every_archived_thread_that_people_made_is_listed(host):
    server = Server(host)
    threads = [server.world.add_thread(server.channel) for _ in range(11)]
    for number, thread in enumerate(threads):
        await server.say((server.ana, server.ben)[number % 2], "pandemic start", thread)
    await server.delivered()
    for thread in threads:
        server.world.set_thread(thread, archived=True)
    listed = (await server.say(server.ben, "pandemic join")).now.content
    assert (f"<#{threads[-1].id}>" in listed, "Page 1 of 2" in listed) == (True, True)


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


async def test_a_daily_deals_thread_is_private_and_lets_a_newcomer_in_though_it_is_archived(host):
    server = Server(host)
    await server.open(deal="daily")
    (thread,), (card,) = server.threads, server.channel.history()
    assert (thread.private, thread.invitable, thread.members) == (True, False, {server.ana.id})
    cleo = server.world.add_user("cleo", server.channel.guild)
    await server.say(server.ana, "pandemic invite", thread, player=cleo)
    await server.delivered()
    server.world.set_thread(thread, archived=True)
    await reply(server.people.click(server.ben, card, "Join"))
    await server.delivered()
    assert thread.members == {server.ana.id, server.ben.id, cleo.id}
    await server.say(server.ana, "pandemic begin", thread)
    await server.delivered()
    assert (thread.members, len(tables(thread))) == ({server.ana.id, server.ben.id}, 1)


async def test_a_thread_whose_answer_is_lost_gets_its_table(host):
    server = Server(host)
    path = f"POST /channels/{server.channel.id}/threads"
    slow = host.faults.hold(path, after=True)
    host.faults.fail(path, 503, after=True)
    asked = server.people.slash(server.ana, server.channel, "pandemic start", {"thread": True})
    await until(lambda: slow.struck)
    await server.say(server.ben, "games")  # By now the gateway has told of the thread.
    slow.end()
    await reply(asked)
    await server.delivered()
    (thread,) = server.threads
    assert "is forming" in thread.history()[0].now.content


async def test_whoever_cannot_write_in_threads_is_not_sent_to_one(host):
    server = Server(host)
    muted = server.world.add_user(
        "cleo", server.channel.guild, MEMBER & ~Permissions(send_messages_in_threads=True)
    )
    for options in ({"thread": True}, {"deal": "daily"}):
        refusal = await server.say(muted, "pandemic start", **options)
        assert ("You lack **Send Messages in Threads**" in refusal.now.content, server.threads) == (True, [])
    await server.open()
    (card,) = server.channel.history()
    for message in (card, *server.threads[0].history()):
        refusal = await reply(server.people.click(muted, message, "Join"))
        assert "You lack **Send Messages in Threads**" in refusal.version.content
    assert "is forming" in (await server.say(muted, "pandemic start", deal="daily", thread=False)).now.content


@pytest.mark.parametrize("archived", [False, True])
@pytest.mark.parametrize("heard", [False, True], ids=["found by a refusal", "announced"])
async def test_a_locked_thread_is_named_wherever_its_game_is_shown_and_the_game_can_move(
    host, archived, heard
):
    server = Server(host)
    await server.open()
    (thread,), (card,) = server.threads, server.channel.history()
    await server.say(server.ben, "pandemic join", thread)
    await server.say(server.ben, "pandemic begin", thread)
    await server.delivered()
    game = await host.games.in_channel(thread.id)
    if heard:
        server.world.set_thread(thread, archived=archived, locked=True)
    else:
        slow = host.faults.hold(f"POST /channels/{thread.id}/messages")
        server.people.slash(server.ben, thread, "pandemic abandon")
        await until(lambda: slow.struck)
        thread.archived, thread.locked = archived, True
        slow.end()
    await until(lambda: "is locked" in card.now.content)
    assert (await host.games.load(game)).frozen_at is not None
    for command in ("games", "pandemic tables"):
        assert "locked" in (await server.say(server.ana, command)).now.text

    await server.say(server.ana, "pandemic resume")
    await server.delivered()
    table = await host.games.load(game)
    assert (table.channel, table.on_hold, table.frozen_at, card.deleted) == (
        server.channel.id,
        False,
        None,
        True,
    )
    assert server.ben.id in tables(server.channel)[-1].pinged
