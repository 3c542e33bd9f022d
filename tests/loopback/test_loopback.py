"""The loopback Discord enforces what it says, as discord.py sees it."""

import asyncio
from contextlib import contextmanager
from signal import SIGKILL, SIGTERM
from types import SimpleNamespace

import aiohttp
import discord
import pytest
from discord import ui
from discord.gateway import DiscordWebSocket
from discord.http import Route

from benchmarks.loopback.launch import point_at
from benchmarks.loopback.model import BOT, PATIENCE
from benchmarks.loopback.people import CannotDo
from benchmarks.loopback.process import BotProcess
from benchmarks.loopback.server import Loopback, until
from tests.loopback.tiny_bot import board, create_bot

SEND = "POST /channels/{channel}/messages"


@pytest.fixture
async def table(monkeypatch):
    """A server with one channel and one player, and no bot yet."""
    monkeypatch.setattr("benchmarks.loopback.interactions.ACK_SECONDS", PATIENCE)
    monkeypatch.setattr(Route, "BASE", Route.BASE)
    monkeypatch.setattr(DiscordWebSocket, "DEFAULT_GATEWAY", DiscordWebSocket.DEFAULT_GATEWAY)
    async with Loopback() as server:
        point_at(server.url)
        world = server.world
        guild = world.add_guild()
        channel, player = world.add_channel(guild), world.add_user("player", guild)
        yield SimpleNamespace(
            server=server, world=world, people=server.people, guild=guild, channel=channel, player=player
        )


@pytest.fixture
async def bot(table):
    async def without_pause(shard_id, *, initial):
        """discord.py waits five seconds before a second IDENTIFY."""

    table.server.rates.buckets[SEND] = (50, 1)
    async with create_bot() as bot:
        bot.before_identify_hook = without_pause
        await bot.login(table.server.gateway.token)
        connection = asyncio.create_task(bot.connect())
        await asyncio.wait_for(bot.wait_until_ready(), PATIENCE)
        await until(lambda: bot.get_channel(table.channel.id))  # It may be ready before its server has come.
        yield bot
    await connection


@contextmanager
def refused(code):
    with pytest.raises(discord.HTTPException) as error:
        yield
    assert error.value.code == code


async def received(bot, sent):
    """The bot's side of an interaction that was just sent."""
    return sent, await bot.wait_for("interaction", timeout=PATIENCE)


def broken(table):
    return [violation.limit for violation in table.server.violations]


def view(*items):
    result = ui.View(timeout=None)
    for item in items:
        result.add_item(item)
    return result


async def test_a_command_is_answered_with_a_file_and_a_button(table, bot):
    other = table.world.add_user("other", table.guild)
    sent = table.people.slash(table.player, table.channel, "table show", {"city": "Lima", "to": other})
    message = (await sent.answer()).message
    assert await sent.acknowledged()
    assert 0 < sent.ack_seconds <= sent.age
    assert (message.now.text, message.pinged) == (f"Lima for <@{other.id}>", {other.id})
    await table.people.click(other, message, "Tap").answer()
    assert message.now.text == "other tapped"
    assert [(file.filename, file.size) for file in message.now.attachments] == [("board.png", 200_000)]
    assert [request.counted for request in table.server.requests[-3:]] == [True, False, False]
    with pytest.raises(CannotDo, match="city"):
        table.people.slash(table.player, table.channel, "table show")


async def test_autocomplete_takes_25_choices(table, bot):
    sent = table.people.autocomplete(table.player, table.channel, "table show", "city", "x" * 25)
    assert await sent.acknowledged()
    assert len(sent.choices) == 25
    table.people.autocomplete(table.player, table.channel, "table show", "city", "x" * 26)
    assert await until(lambda: broken(table)) == ["size"]


async def test_an_interaction_is_acknowledged_once_and_in_time_and_its_token_expires(table, bot):
    sent, first = await received(bot, table.people.slash(table.player, table.channel, "idle"))
    _, again = await received(bot, table.people.redeliver(sent))
    await first.response.defer()
    with refused(40060):
        await again.response.defer()
    sent.backdate(15 * 60)
    with refused(50027):
        await first.edit_original_response(content="Too late")
    sent, late = await received(bot, table.people.slash(table.player, table.channel, "idle"))
    sent.backdate(PATIENCE - 0.05)
    assert not await sent.acknowledged()
    with refused(10062):
        await late.response.defer()
    assert broken(table) == ["acknowledgment", "token", "deadline"]


async def test_the_first_follow_up_only_fills_in_the_placeholder(table, bot):
    sent, interaction = await received(bot, table.people.slash(table.player, table.channel, "idle"))
    await interaction.response.defer()
    for _ in range(2):
        await interaction.followup.send(interaction.user.mention, ephemeral=True)
    seen = [(answer.message.only_for, answer.message.pinged) for answer in sent.answers]
    assert seen == [(None, set()), (table.player, {table.player.id})]
    assert len(table.channel.history()) == 1


async def test_after_a_deferred_choice_in_a_dm_the_original_is_the_clicked_message(table, bot):
    user = await bot.fetch_user(table.player.id)
    await user.send(
        "Pick",
        file=board(),
        view=view(ui.Select(custom_id="menu", options=[discord.SelectOption(label="a")])),
    )
    (message,) = table.player.dm.messages
    _, interaction = await received(bot, table.people.choose(table.player, message, "menu", "a"))
    await interaction.response.defer()
    await interaction.edit_original_response(content=interaction.data["values"][0], attachments=[], view=None)
    assert (message.now.text, message.now.attachments, message.now.controls) == ("a", (), [])
    assert (await interaction.original_response()).id == message.id
    await interaction.delete_original_response()
    assert table.player.dm.history() == []


async def test_only_allowed_mentions_in_a_new_message_ping(table, bot):
    channel, text = bot.get_channel(table.channel.id), f"@everyone <@{table.player.id}> <@7>"
    await channel.send(text)
    await channel.send(text, allowed_mentions=discord.AllowedMentions(everyone=False, users=[table.player]))
    await (await channel.send(embed=discord.Embed(description=text))).edit(content=text)
    pinged = [message.pinged for message in table.channel.messages]
    assert pinged == [{"everyone", table.player.id, 7}, {table.player.id}, set()]


@pytest.mark.parametrize("failure", [503, "reset"])
async def test_a_nonce_makes_a_retry_safe_after_a_lost_answer(table, bot, failure):
    channel = bot.get_channel(table.channel.id)
    table.server.faults.fail("POST /channels", failure)
    table.server.faults.fail("POST /channels", failure, after=True)
    for posted in (0, 1):
        with pytest.raises((discord.DiscordServerError, aiohttp.ClientOSError)):
            await channel.send("Your turn", nonce="turn-1")
        assert len(table.channel.messages) == posted
    retry = await channel.send("Your turn", nonce="turn-1")
    assert [message.id for message in table.channel.messages] == [retry.id]
    await retry.delete()
    with refused(10008):
        await channel.send("Your turn", nonce="turn-1")
    table.server.bot_routes.nonce_seconds = 0
    assert (await channel.send("Your turn", nonce="turn-1")).id != retry.id


async def test_each_size_limit_is_exact(table, bot):
    channel = bot.get_channel(table.channel.id)
    limits = [
        (2000, lambda n: {"content": "x" * n}),
        (25, lambda n: {"content": "x", "nonce": "n" * n}),
        (4096, lambda n: {"embed": discord.Embed(description="x" * n)}),
        (6000, lambda n: {"embeds": [discord.Embed(description="x" * size) for size in (3000, n - 3000)]}),
        (80, lambda n: {"view": view(ui.Button(label="x" * n))}),
        (100, lambda n: {"view": view(ui.Button(label="x", custom_id="x" * n))}),
        (1, lambda n: {"view": view(*(ui.Button(label="x", custom_id="same") for _ in range(n)))}),
        (
            25,
            lambda n: {
                "view": view(ui.Select(options=[discord.SelectOption(label=str(i)) for i in range(n)]))
            },
        ),
        (1024, lambda n: {"file": board(1, "x" * n)}),
        (10 * 2**20, lambda n: {"file": board(n)}),
    ]
    for most, message in limits:
        await channel.send(**message(most))
        with pytest.raises(discord.HTTPException):
            await channel.send(**message(most + 1))
    assert broken(table) == ["size"] * len(limits)


async def test_the_headers_keep_discord_py_within_a_bucket_and_it_retries_a_429(table, bot):
    table.server.rates.buckets[SEND] = (2, 0.2)
    table.server.faults.fail("POST /channels", 429)
    for _ in range(3):
        await bot.get_channel(table.channel.id).send("Hello")
    sent = [request for request in table.server.requests if request.route == SEND]
    assert [request.status for request in sent] == [429, 200, 200, 200]
    assert table.channel.messages[2].now.at - sent[1].at >= 0.2


async def test_a_client_that_ignores_the_limits_gets_429(table, monkeypatch):
    monkeypatch.setattr("benchmarks.loopback.rates.monotonic", lambda: 1)
    table.server.rates.global_limit = 6
    url, headers = (
        f"{Route.BASE}/channels/{table.channel.id}/messages",
        {"Authorization": "Bot loopback-token"},
    )
    async with aiohttp.ClientSession(headers=headers) as session:
        answers = [await (await session.post(url, json={"content": "x"})).json() for _ in range(7)]
    assert [answer.get("global") for answer in answers] == [None] * 5 + [False, True]
    assert broken(table) == ["rate", "rate"]


async def test_an_archived_thread_takes_no_edit_and_a_locked_one_no_message(table, bot):
    thread = table.world.add_thread(table.channel)
    place = await until(lambda: bot.get_channel(thread.id))
    message = await place.send("First")
    table.world.set_thread(thread, archived=True)
    await until(lambda: bot.get_channel(thread.id) is None)
    with refused(50083):
        await message.edit(content="Edited")
    await place.send("This reopens it")
    await message.edit(content="Edited")
    table.world.set_thread(thread, archived=True, locked=True)
    with refused(160005):
        await place.send("Locked out")
    table.world.delete_channel(table.channel)
    with refused(10003):
        await place.send("Gone with its parent")


async def test_permissions_members_and_servers_can_be_lost(table, bot):
    channel, user = bot.get_channel(table.channel.id), await bot.fetch_user(table.player.id)
    table.world.set_bot_permissions(table.channel, BOT & ~discord.Permissions(attach_files=True))
    with refused(50013):
        await channel.send(file=board())
    await until(lambda: not channel.permissions_for(channel.guild.me).attach_files)
    table.player.dms_open = False
    with refused(50007):
        await user.send("Your hand")
    table.world.remove_member(table.player, table.guild)
    with refused(10007):
        await channel.guild.fetch_member(user.id)
    table.world.remove_bot(table.guild)
    await bot.wait_for("guild_remove", timeout=PATIENCE)
    with refused(50001):
        await channel.send("Hello")
    table.world.return_bot(table.guild)
    await bot.wait_for("guild_join", timeout=PATIENCE)
    await channel.send("Back again")
    assert broken(table) == []


@pytest.mark.parametrize("resumable", [True, False])
async def test_only_a_resumed_session_gets_what_it_missed(table, bot, resumable):
    gateway = table.server.gateway
    gateway.drop(resumable=resumable)
    missed = table.people.slash(table.player, table.channel, "table show", {"city": "Lima"})
    await until(lambda: gateway.connected)
    await table.people.slash(table.player, table.channel, "table show", {"city": "Paris"}).answer()
    if resumable:
        await missed.answer()
    assert (gateway.identifies, gateway.resumes, len(missed.answers)) == (
        (1, 1, 1) if resumable else (2, 0, 0)
    )


async def test_the_gateway_and_the_token_can_be_refused(table):
    table.server.gateway.drop(refuse_for=60)
    async with aiohttp.ClientSession() as session:
        with pytest.raises(aiohttp.WSServerHandshakeError):
            await session.ws_connect(table.server.gateway.url)
    table.server.gateway.reject_token()
    async with create_bot() as bot:
        with pytest.raises(discord.LoginFailure):
            await bot.login(table.server.gateway.token)


async def test_a_killed_process_comes_back_to_its_old_button(table, tmp_path):
    async with BotProcess(table.server, tmp_path / "games.db", launcher="tests.loopback.tiny_bot") as process:
        answer = await table.people.slash(
            table.player, table.channel, "table show", {"city": "Lima"}
        ).answer()
        assert await process.kill() == -SIGKILL
        await process.start()
        await table.people.click(table.player, answer.message, "Tap").answer()
        assert await process.terminate() == -SIGTERM
    assert table.server.gateway.identifies == 2


@pytest.mark.parametrize(
    "address",
    ["http://example.invalid", "http://127.0.0.1@example.invalid", "ftp://127.0.0.1", "", "http://["],
)
def test_the_launcher_takes_only_a_loopback_url(address):
    before = Route.BASE
    with pytest.raises(ValueError, match="not a loopback URL"):
        point_at(address)
    assert before == Route.BASE
