"""Private threads, slow and restricted uploads, and other corners, as Discord documents them."""

import asyncio
from math import inf
from types import SimpleNamespace
from unittest.mock import Mock

import discord
import pytest

from benchmarks.loopback.interactions import DEFER_REPLY, DEFER_UPDATE
from benchmarks.loopback.model import BOT
from benchmarks.loopback.server import until
from benchmarks.players.read_messages import control, tables
from bot.discord import permissions
from bot.discord.inbound import responder
from tests.loopback.running_bot import Game, is_refused, reply

pytestmark = pytest.mark.asyncio(loop_scope="module")


def warning(interaction):
    return next((each.version.content for each in interaction.answers if "⚠️" in each.version.content), None)


async def test_in_a_private_thread_the_bot_says_how_to_let_it_in_and_goes_on_when_it_is(host):
    world = host.world
    thread = world.add_private_thread(world.add_channel(guild := world.add_guild()))
    game = Game(host, None, thread, [world.add_user(name, guild) for name in ("ana", "ben")])
    lobby = (await reply(game.slash(0, "pandemic start"))).message
    game.id = await host.games.in_channel(thread.id)
    await is_refused(game.press(1, "join", on=lobby))
    await game.until(lambda table: len(table.people) == 2)
    begin = game.press(0, "begin", on=lobby)
    assert f"mention me in it: <@{world.bot.id}>" in await until(lambda: warning(begin))
    assert (await game.stored()).frozen_at is not None

    for command in ("pandemic status", "hand", "board", "cure"):
        asked = game.slash(1, command)
        assert "private thread" in await until(lambda asked=asked: warning(asked))
    assert "cannot post" in (await reply(game.slash(1, "games"))).version.text

    world.add_bot_to(thread)
    await until(lambda: tables(thread))
    await game.delivered()
    await game.until(lambda table: table.frozen_at is None and all(wait.told for wait in table.waits))


async def test_whoever_moves_during_an_outage_is_told_why_no_board_comes(host):
    game = await host.game()
    host.faults.fail(game.edits, 503, inf)
    treat = game.slash(0, "treat")
    assert "Discord may have a fault" in await until(lambda: warning(treat))


async def test_the_chat_of_a_voice_channel_needs_connect():
    def lack(kind, allowed):
        return permissions.missing(SimpleNamespace(channel=Mock(spec=kind), app_permissions=allowed))

    assert "**Connect**" in lack(discord.VoiceChannel, BOT)
    assert "**Connect**" in lack(discord.StageChannel, BOT)
    assert not lack(discord.VoiceChannel, BOT | discord.Permissions(connect=True))
    assert not lack(discord.TextChannel, BOT)


@pytest.mark.parametrize(
    ("command", "options"),
    [("odds", {}), ("plan", {"steps": "treat"}), ("board", {"zoom": "Europe"}), ("board", {})],
)
async def test_a_command_is_acknowledged_before_its_picture_is_uploaded(host, command, options):
    game = await host.game()
    asked = game.slash(0, command, **options)
    answer = await reply(asked)
    assert (asked.callback, len(answer.version.attachments)) == (DEFER_REPLY, 1)
    assert (answer.message.only_for is None) == (command == "board" and not options)


@pytest.mark.parametrize(("command", "public"), [("hint", False), ("pandemic stats", True)])
async def test_a_command_is_acknowledged_before_it_thinks_or_counts(host, command, public):
    asked = (await host.game(hints=True)).slash(0, command)
    answer = await reply(asked)
    assert (asked.callback, answer.message.only_for is None) == (DEFER_REPLY, public)
    assert answer.version.embeds


async def test_a_deferral_that_fails_after_its_request_has_ended_leaves_no_stray_error(monkeypatch):
    monkeypatch.setattr(responder, "DEFER_AFTER", 0)
    deferring, failing = [], asyncio.Event()

    async def defer(**_):
        deferring.append(asyncio.current_task())
        await failing.wait()
        raise ConnectionResetError

    answering = responder.Responder(Mock(message=None, response=Mock(defer=defer)))
    guard = asyncio.create_task(answering.guard_the_deadline())
    (task,) = await until(lambda: deferring)
    guard.cancel()
    failing.set()
    await asyncio.wait([task])
    assert task.exception() is None


async def test_a_menu_is_acknowledged_before_its_picture_is_uploaded(host):
    game = await host.game()
    zoom = (await reply(game.slash(0, "board", zoom="Europe"))).message
    (menu,) = zoom.now.controls
    again = game.people.choose(game.users[0], zoom, menu["custom_id"], menu["options"][0]["value"])
    assert (await reply(again)).message is zoom
    assert again.callback == DEFER_UPDATE


async def test_the_commands_come_only_with_the_bot_and_name_their_places(host):
    commands = host.world.commands
    assert {tuple(command["integration_types"]) for command in commands.values()} == {(0,)}
    assert {tuple(command["contexts"]) for command in commands.values()} == {(0,), (0, 1)}
    in_dms = {name for name, command in commands.items() if 1 in command["contexts"]}
    assert in_dms == {"pandemic", "rules", "games", "preferences"}


async def test_where_uploads_are_restricted_the_game_goes_on_in_words(host):
    game = await host.game()
    game.guild.uploads_restricted = True
    assert not await is_refused(game.treat())
    await game.delivered()
    assert not game.table.now.attachments, "the old picture would show a cube too many"
    await game.end_turn()
    await game.delivered()
    assert game.calls(1) == [game.table]
    assert "Lima" in game.table.now.embeds[0]["fields"][-1]["value"]
    assert not (await game.stored()).unreachable
    assert not [request for request in game.requests() if request.status == 403], "once is enough"
    for command in ("odds", "board"):
        assert "restricts uploads" in (await reply(game.slash(1, command))).version.text


@pytest.mark.parametrize("pressed", [False, True])
async def test_a_table_that_is_too_old_for_another_edit_is_posted_anew_at_once(host, pressed):
    game = await host.game()
    old, treat = game.table, game.treat() if pressed else game.slash(0, "treat")
    fault = host.faults.fail(f"{game.edits}|PATCH .*{treat.payload['token']}", 429, inf)
    fault.code = 30046
    assert not await is_refused(treat)
    await until(lambda: game.table is not old)
    await game.delivered()
    assert fault.struck == 1
    assert control(game.table.now, "undo")


@pytest.mark.parametrize("unheard", [False, True])
async def test_a_paused_game_whose_forum_is_deleted_resumes_elsewhere_at_once(host, unheard):
    game = await host.game(thread=True)
    await reply(game.slash(0, "pandemic pause"))
    await until(lambda: control(game.table.now, "resume"))
    host.world.set_thread(game.channel, archived=True)
    if unheard:
        game.channel.deleted = True
    else:
        host.world.delete_channel(game.channel.parent)
        await game.until(lambda table: table.status == "shelved")
    game.channel = host.world.add_channel(game.guild)
    assert not await is_refused(game.slash(0, "pandemic resume"))
    await reply(game.slash(0, "treat"))
    assert await game.cubes() == 2


async def test_a_game_in_a_thread_that_is_only_archived_stays_where_it_is(host):
    game = await host.game(thread=True)
    host.world.set_thread(game.channel, archived=True)
    game.channel = host.world.add_channel(game.guild)
    assert await is_refused(game.slash(0, "pandemic resume"))
    assert (await game.stored()).status == "playing"
