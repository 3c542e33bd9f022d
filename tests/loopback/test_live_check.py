"""`pandemic-bot doctor --live`, on the loopback Discord only."""

import asyncio
import os
from types import SimpleNamespace

import discord
import pytest
from discord.gateway import DiscordWebSocket
from discord.http import Route
from typer.testing import CliRunner

from benchmarks.loopback import payloads
from benchmarks.loopback.launch import point_at
from benchmarks.loopback.model import BOT
from benchmarks.loopback.server import Loopback, until
from bot.app import create_bot
from bot.cli import app
from bot.config import Settings


@pytest.fixture
async def loopback(tmp_path, monkeypatch):
    """With the commands synced, as after the bot's first start."""
    monkeypatch.chdir(tmp_path)
    for name in [name for name in os.environ if name.upper().startswith("PANDEMIC_")]:
        monkeypatch.delenv(name)
    for owner, name in ((Route, "BASE"), (DiscordWebSocket, "DEFAULT_GATEWAY")):
        monkeypatch.setattr(owner, name, getattr(owner, name))
    async with Loopback() as loopback:
        point_at(loopback.url)
        monkeypatch.setenv("DISCORD_TOKEN", loopback.gateway.token)
        async with create_bot(Settings(database=tmp_path / "first.db")) as bot:
            await bot.login(loopback.gateway.token)
        loopback.requests.clear()
        yield loopback
        assert not loopback.violations


@pytest.fixture
def channel(loopback):
    return loopback.world.add_channel(loopback.world.add_guild())


async def doctor(*arguments):
    command = ["doctor", *map(str, arguments)]
    result = await asyncio.to_thread(CliRunner().invoke, app, command, catch_exceptions=False)
    assert os.environ["DISCORD_TOKEN"] not in result.output
    return result


async def fixes(channel=None):
    result = await doctor("--live", *(["--channel", channel] if channel else []))
    found = [line for line in result.stdout.splitlines() if line.startswith("FIX")]
    assert result.exit_code == bool(found)
    return "\n".join(found)


def without(*flags):
    return discord.Permissions(BOT.value & ~discord.Permissions(**dict.fromkeys(flags, True)).value)


async def test_all_is_well_and_a_board_is_posted_edited_and_deleted(loopback, channel):
    assert await fixes(channel.id) == ""
    (message,) = channel.messages
    first, second = (version.attachments for version in message.versions)
    assert len(first) == len(second) == 1
    assert first[0].id != second[0].id
    assert (message.deleted, message.pinged, loopback.gateway.identifies) == (True, frozenset(), 0)


async def test_without_a_channel_it_only_reads_and_without_live_it_contacts_nobody(loopback, channel):
    assert (await doctor()).exit_code == 0
    assert (await doctor("--channel", channel.id)).exit_code == 2
    assert (await doctor("--live", "--channel", "#general")).exit_code == 2
    assert not loopback.requests
    assert await fixes() == ""
    assert {request.route.split()[0] for request in loopback.requests} == {"GET"}


@pytest.mark.parametrize(
    "form", ["<#{}>", "https://discord.com/channels/1/{}", "https://discord.com/channels/1/{}/2"]
)
async def test_a_channel_can_be_named_as_it_is_copied(channel, form):
    assert (await fixes(form.format(channel.id)), len(channel.messages)) == ("", 1)


@pytest.mark.parametrize(
    ("changes", "cure"),
    [
        ({"interactions_endpoint_url": "https://example.com"}, "clear it on the General Information page"),
        ({"bot_require_code_grant": True}, "turn off Requires OAuth2 Code Grant"),
        ({"integration_types_config": {"1": {}}}, "check Guild Install"),
    ],
)
async def test_a_setting_of_the_application_that_stops_the_bot(loopback, channel, changes, cure):
    loopback.world.application = changes
    assert cure in await fixes()


@pytest.mark.parametrize(("installs", "verdict"), [([0], "?"), ([0, 1], "FIX"), (None, "FIX")])
async def test_user_install_matters_when_commands_allow_it(loopback, channel, installs, verdict):
    loopback.world.application = {"integration_types_config": {"0": {}, "1": {}}}
    for command in loopback.world.commands.values():
        command["integration_types"] = installs
    (line,) = [
        line for line in (await doctor("--live")).stdout.splitlines() if "uncheck User Install" in line
    ]
    assert line.startswith(verdict)


async def test_commands_that_are_old_or_missing(loopback, channel):
    commands = loopback.world.commands
    commands["pandemic"]["options"].pop()
    del commands["odds"]
    assert "differ from this release's: /odds, /pandemic." in await fixes()
    commands.clear()
    assert "Start the bot once" in await fixes()


async def test_a_bot_in_no_server_gets_its_invite_link(loopback):
    assert f"client_id={loopback.world.bot.id}" in await fixes()


async def test_a_rejected_token(loopback, monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", "aB3-" * 8)
    found = await fixes()
    assert "Discord rejected the token" in found
    assert "Client Secret" in found


async def test_missing_permissions_are_named_and_nothing_is_posted(loopback, channel):
    thread = loopback.world.add_thread(channel)
    channel.granted = without("send_messages", "attach_files")
    assert (await fixes(channel.id)).endswith("allow the bot Send Messages and Attach Files.")
    channel.granted = without("send_messages_in_threads")
    assert (await fixes(thread.id)).endswith("allow the bot Send Messages in Threads.")
    channel.granted = without("view_channel")
    assert "cannot see that channel" in await fixes(channel.id)
    assert not channel.messages + thread.messages
    channel.granted = without("send_messages")
    assert await fixes(thread.id) == ""


async def test_places_where_no_game_can_be_played(loopback, channel, monkeypatch):
    thread = loopback.world.add_thread(channel)
    loopback.world.set_thread(thread, archived=True, locked=True)
    assert "thread is locked" in await fixes(thread.id)
    assert "no such channel" in await fixes(channel.guild.id)
    as_text = payloads.channel
    monkeypatch.setattr(payloads, "channel", lambda *place: as_text(*place) | {"type": 15})
    assert "a forum's post" in await fixes(channel.id)


@pytest.mark.parametrize(
    ("method", "code", "said", "left"),
    [
        ("POST", 400001, "could not be posted. Uploads are restricted", 0),
        ("PATCH", 0, "could not be edited", 0),
        ("DELETE", 0, "delete it yourself", 1),
    ],
)
async def test_a_step_that_discord_refuses_is_named(loopback, channel, method, code, said, left):
    loopback.faults.fail(f"{method} /channels", 403).code = code
    assert said in await fixes(channel.id)
    assert len(channel.history()) == left


async def test_it_gives_up_on_a_hanging_request_and_still_deletes_its_board(loopback, channel, monkeypatch):
    limits = []

    def timeout(seconds):
        """Its time is up once the request hangs, however long the machine takes to get there."""
        assert seconds < 60
        limits.append((asyncio.get_running_loop(), limit := asyncio.timeout(seconds)))
        return limit

    monkeypatch.setattr("bot.cli.live.asyncio", SimpleNamespace(timeout=timeout))
    hanging = loopback.faults.hold("PATCH /channels")
    checking = asyncio.create_task(fixes(channel.id))
    await until(lambda: hanging.struck)
    ((loop, limit),) = limits
    loop.call_soon_threadsafe(limit.reschedule, 0)
    assert "did not answer" in await checking
    assert (hanging.struck, channel.history()) == (1, [])
    hanging.end()
