"""The game survives each of Discord's faults, and goes on when the cause ends."""

import asyncio
from math import inf

import pytest
from discord import Permissions

from benchmarks.loopback.interactions import TOKEN_SECONDS
from benchmarks.loopback.model import BOT
from benchmarks.loopback.server import until
from benchmarks.players.read_messages import control, tables
from tests.loopback.running_bot import LONGER_THAN_A_RETRY, PATIENCE, is_refused, opening, reply

pytestmark = pytest.mark.asyncio(loop_scope="module")
MUTED = Permissions(view_channel=True)


def asking(channel, verb="pass"):
    return [message for message in channel.history() if control(message.now, verb)]


@pytest.mark.parametrize("failure", [429, 500, 503, "reset"])
async def test_a_passing_fault_loses_and_repeats_nothing(host, failure):
    async def post(after):
        game = await host.game()
        fault = host.faults.fail(game.posts, failure, after=after)
        await game.end_turn()
        await game.delivered()
        assert (fault.struck, len(game.calls(1))) == (1, 1)

    async def edit(after):
        game = await host.game()
        fault = host.faults.fail(game.edits, failure, after=after)
        await reply(game.slash(0, "treat"))
        await game.delivered()
        assert (fault.struck, len(tables(game.channel))) == (1, 1)

    async def answer(after):
        game = await host.game()
        board = game.slash(1, "board")
        fault = host.faults.fail(board.payload["token"], failure, after=after)
        await reply(board)
        await game.delivered()
        assert (fault.struck, len(tables(game.channel))) == (1, 2)
        assert game.table.now.attachments[0].size > 0

    # With `after`, the request takes effect before it seems to fail.
    await asyncio.gather(*(story(after) for story in (post, edit, answer) for after in (False, True)))


async def test_a_prompt_that_belongs_to_the_answer_comes_although_the_acknowledgment_seemed_to_fail(host):
    game = await host.game(opening(["Forecast"], []))
    await game.end_turn()
    await game.delivered()
    click = game.press(0, "event")
    host.faults.fail(f"{click.payload['token']}/callback", "reset", after=True)
    await until(lambda: any(a.message.only_for and control(a.version, "arrange") for a in click.answers))


async def test_a_table_deleted_between_two_attempts_is_posted_again(host):
    game = await host.game()
    slow = host.faults.hold(game.posts, 1, after=True)
    host.faults.fail(game.posts, 503, after=True)
    await game.end_turn()
    host.world.delete_message((await until(lambda: game.calls(1)))[0])
    slow.end()
    await game.delivered()
    assert [message.deleted for message in game.calls(1)] == [True, False]


async def test_a_deleted_table_message_comes_back_with_the_next_move(host):
    game = await host.game()
    await is_refused(game.treat())
    await game.delivered()
    host.world.delete_message(game.table)
    await reply(game.slash(0, "treat"))
    await game.delivered()
    assert game.table.now.attachments[0].size > 0


async def test_an_interaction_that_arrives_too_late_to_be_answered_changes_nothing(host):
    game = await host.game()
    with game.people.delayed(2 * PATIENCE):
        late = [game.slash(0, "treat"), game.treat()]
    await until(lambda: host.log.count(f"game {game.id}: an answer was not delivered") == len(late))
    assert await game.cubes() == 3
    assert not await is_refused(game.slash(0, "treat"))


async def test_a_move_whose_answer_expires_still_reaches_the_table(host):
    game = await host.game()
    treat = game.slash(0, "treat")
    treat.backdate(2 * PATIENCE)
    await game.until(lambda table: table.state.actions_left == 3)
    await game.delivered()
    assert not treat.answers


async def test_the_table_is_still_edited_when_a_borrowed_token_has_expired(host):
    game = await host.game()
    await is_refused(click := game.treat())
    await game.delivered()
    click.backdate(TOKEN_SECONDS)
    await reply(game.slash(0, "treat"))
    await game.delivered()
    assert len(tables(game.channel)) == 1
    assert game.table.now.attachments[0].size > 0


async def test_an_archived_thread_is_reopened_by_the_next_board(host):
    game = await host.game(thread=True)
    host.world.set_thread(game.channel, archived=True)
    await is_refused(game.treat())
    await game.delivered()
    assert not game.channel.archived


SHUT_OUT = {
    "locked thread": (
        lambda world, game: world.set_thread(game.channel, archived=True, locked=True),
        lambda world, game: world.set_thread(game.channel, archived=True, locked=False),
    ),
    "lost permissions": (
        lambda world, game: world.set_bot_permissions(game.channel, MUTED),
        lambda world, game: world.set_bot_permissions(game.channel, BOT),
    ),
    "removal from the server": (
        lambda world, game: world.remove_bot(game.guild),
        lambda world, game: world.return_bot(game.guild),
    ),
}


@pytest.mark.parametrize(("shut", "reopen"), SHUT_OUT.values(), ids=SHUT_OUT)
async def test_shut_out_the_bot_stops_asking_and_stops_the_clock_until_it_is_let_in(host, shut, reopen):
    game = await host.game(thread=True)
    slow = host.faults.hold(game.posts)
    await game.end_turn()
    await until(lambda: slow.struck)
    shut(host.world, game)
    slow.end()
    await game.until(lambda table: table.frozen_at is not None)
    await host.let_pass(LONGER_THAN_A_RETRY)
    assert len([request for request in game.requests() if request.status == 403]) <= 2
    assert not game.calls(1)
    reopen(host.world, game)
    await game.delivered()
    assert len(game.calls(1)) == 1
    await game.until(lambda table: table.frozen_at is None)


async def test_permissions_that_return_while_a_refusal_is_on_its_way_are_not_missed(host):
    game = await host.game()
    host.world.set_bot_permissions(game.channel, MUTED)
    slow = host.faults.hold(game.posts, after=True)
    await game.end_turn()
    await until(lambda: slow.struck)
    host.world.set_bot_permissions(game.channel, BOT)
    await reply(game.slash(1, "piles"))
    slow.end()
    await until(lambda: game.calls(1))


async def test_a_game_whose_channel_is_deleted_goes_on_in_another(host):
    game = await host.game()
    await reply(game.slash(0, "treat"))
    host.world.delete_channel(game.channel)
    await game.until(lambda table: table.status == "shelved")
    await until(lambda: not host.sql("SELECT 1 FROM outbox WHERE game = ?", game.id))
    game.channel = host.world.add_channel(game.guild)
    await reply(game.slash(0, "pandemic resume"))
    await reply(game.slash(0, "treat"))
    await game.delivered()
    assert await game.cubes() == 1


async def test_with_closed_dms_the_channel_asks_for_my_hand_and_dms_return_when_they_open(host):
    game = await host.game(opening([], ["Forecast"], open_hands=False))
    game.users[1].dms_open = False
    await game.end_turn()
    await game.delivered()
    (call,) = [message for message in game.channel.history() if message.pinged]
    assert call.pinged == {user.id for user in game.users}
    assert len(game.requests(game.dms(1))) == 1
    game.users[1].dms_open = True
    assert control((await reply(game.press(1, "hand", on=call))).version, "pass")
    for command in ("pandemic pause", "pandemic resume"):
        await reply(game.slash(0, command))
    await until(lambda: asking(game.dms(1)))
    await game.until(lambda table: not table.dms_closed)


async def test_a_failing_dm_holds_up_nobody_else_and_the_channel_is_asked_in_its_place(host):
    game = await host.game(opening([], ["Forecast"], ["Airlift"], open_hands=False))
    fault = host.faults.fail(f"POST /channels/{game.dms(1).id}/", 503, inf)
    await game.end_turn()
    await until(lambda: asking(game.dms(2)))
    await until(lambda: [message for message in game.channel.history() if game.users[1].id in message.pinged])
    assert not game.dms(1).messages
    fault.end()
    await game.delivered()
    assert len(asking(game.dms(1))) == 1


async def test_a_channel_that_hangs_holds_up_neither_its_dms_nor_another_game(host):
    stuck, other = await host.game(opening(open_hands=False)), await host.game()
    slow = host.faults.hold(f"/channels/{stuck.channel.id}/")
    await stuck.end_turn()
    await until(lambda: slow.struck and stuck.dms(0).messages)
    await other.end_turn()
    await other.delivered()
    assert not stuck.calls(1)


async def test_a_lasting_outage_stops_the_window_clock_and_is_retried_ever_more_slowly(host):
    game = await host.game(opening([], ["Forecast"]))
    fault = host.faults.fail(game.posts, 503, inf)
    await game.end_turn()
    (wait,) = (await game.until(lambda table: table.frozen_at is not None)).waits
    assert wait.due is None
    await until(lambda: fault.struck >= 2)
    fault.end()
    table = await game.until(lambda table: table.frozen_at is None)
    first, second, third, *_ = (each.at for each in game.requests() if each.route.startswith("POST"))
    assert second - first >= 1
    assert third - second >= 2
    assert table.waits[0].due > wait.closes + 1
    assert [message for message in asking(game.channel) if message.pinged]


async def test_notices_keep_their_order_and_superseded_ones_are_dropped(host):
    game = await host.game(opening([], ["Forecast"]))
    slow = host.faults.hold(game.edits)
    await reply(game.slash(0, "treat"))
    await until(lambda: slow.struck)
    for command in ("treat", "treat", "undo", "treat"):
        await reply(game.slash(0, command))
    await reply(game.slash(0, "move", city="Miami"))
    await reply(game.slash(0, "end"))
    slow.end()
    await game.delivered()
    edit, post = "PATCH /channels/{channel}/messages/{message}", "POST /channels/{channel}/messages"
    assert [request.route for request in game.requests()] == [edit, post, edit.replace("PATCH", "DELETE")]
    assert [message for message in game.channel.history() if message.pinged] == [game.table]
    assert [len(message.versions) for message in tables(game.channel)] == [2, 1]


async def test_a_prompt_that_was_answered_before_it_went_out_calls_nobody(host):
    game = await host.game(opening([], ["Forecast"]))
    slow = host.faults.hold(game.edits)
    await reply(game.slash(0, "treat"))
    await until(lambda: slow.struck)
    await game.end_turn()
    await reply(game.slash(1, "pass", until="turn"))
    slow.end()
    await game.delivered()
    assert not [message for message in game.channel.messages if message.pinged]
    assert control(game.table.now, "end")


async def test_a_hand_that_changes_while_its_first_message_is_in_doubt_is_still_one_message(host):
    game = await host.game(opening(["Paris", "Lima"], [], open_hands=False))
    slow = host.faults.hold(f"POST /channels/{game.dms(0).id}/", 1, after=True)
    host.faults.fail(f"POST /channels/{game.dms(0).id}/", "reset", after=True)
    await reply(game.slash(0, "move", city="Paris", by="direct"))
    await until(lambda: slow.struck)
    await reply(game.slash(0, "move", city="Lima", by="direct"))
    slow.end()
    await game.delivered()
    (hand,) = game.dms(0).messages
    assert "Lima" in hand.versions[0].text
    assert "Lima" not in hand.now.text


async def test_a_message_that_discord_will_never_take_is_replaced_by_a_plain_call(host, logs_an_error):
    game = await host.game()
    host.faults.fail(game.posts, 400)
    await game.end_turn()
    (call,) = await until(lambda: [message for message in game.channel.history() if message.pinged])
    assert call.pinged == {game.users[1].id}
    assert "/board" in call.now.content
    assert [request.status for request in game.requests() if request.route.startswith("POST")] == [400, 200]


async def test_a_tap_while_the_gateway_is_dropped_is_served_when_it_resumes(host):
    game, gateway = await host.game(), host.discord.gateway
    logins = gateway.identifies
    gateway.drop()
    assert not await is_refused(game.slash(0, "treat"))
    await game.delivered()
    assert gateway.identifies == logins


async def test_after_a_lost_session_deadlines_run_again_and_a_removal_meanwhile_is_noticed(host):
    game, lost = await host.game(opening([], ["Forecast"]), window=1), await host.game()
    await game.end_turn()
    host.discord.gateway.drop(resumable=False)
    host.world.remove_bot(lost.guild)
    await until(lambda: game.calls(1))
    await lost.until(lambda table: table.unreachable)
    departed = host.sql("SELECT guild FROM departures WHERE guild IN (?, ?)", game.guild.id, lost.guild.id)
    assert departed == [(lost.guild.id,)]
