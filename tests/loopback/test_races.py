"""Requests that reach the real process together have one consistent outcome, and everyone gets an answer."""

import asyncio

import pytest

from benchmarks.loopback.server import until
from benchmarks.players.read_messages import control
from bot.discord.inbound.admission import BUSY, MOST_OPEN_INTERACTIONS, MOST_OPEN_INTERACTIONS_EACH
from bot.discord.permissions import INVITED_WITH
from engine.pieces import FORECAST, ONE_QUIET_NIGHT
from tests.loopback.running_bot import is_refused, opening, reply
from tests.positions import c

pytestmark = pytest.mark.asyncio(loop_scope="module")


async def refusals(*interactions):
    return [await is_refused(interaction) for interaction in interactions]


def holds(table, seat, card):
    return bool(table.state.hands[seat] >> card & 1)


async def test_a_double_click_treats_once(host):
    game = await host.game()
    assert sorted(await refusals(game.treat(), game.treat())) == [False, True]
    await game.delivered()
    assert await game.cubes() == 2


async def test_a_double_click_ends_one_turn(host):
    game = await host.game()
    page = await game.ready_to_end()
    for click in [game.press(0, "end", on=page), game.press(0, "end", on=page)]:
        await reply(click)
    await game.delivered()
    assert (await game.stored()).turn == 2
    assert len(game.calls(1)) == 1


async def test_a_redelivered_command_counts_once_whether_it_was_carried_out_or_refused(host):
    game = await host.game()
    refused = game.slash(1, "treat")
    assert await is_refused(refused)
    treat = game.slash(0, "treat")
    game.people.redeliver(treat)
    assert not await is_refused(treat)
    game.people.redeliver(treat)
    await game.end_turn()
    game.people.redeliver(refused)
    assert not await is_refused(game.slash(1, "move", city="Miami"))
    await game.delivered()
    assert await game.cubes() == 2
    assert len(treat.answers) == len(refused.answers) == 1


async def test_two_holders_pass_at_once_and_the_game_goes_on_one_step(host):
    game = await host.game(opening([], ["One Quiet Night"], ["Forecast"]))
    await game.end_turn()
    await game.delivered()
    for click in [game.press(1, "pass", 0), game.press(2, "pass", 0)]:
        assert not await is_refused(click)
    await game.delivered()
    table = await game.stored()
    assert (table.state.phase, table.state.infected) == ("infect", 0)
    assert [wait.seat for wait in table.waits] == [1, 2]


@pytest.mark.parametrize("order", [(1, 2), (2, 1)])
async def test_two_holders_play_at_once_and_only_a_refused_card_stays(host, order):
    cards = {1: ONE_QUIET_NIGHT, 2: FORECAST}
    game = await host.game(opening([], ["One Quiet Night"], ["Forecast"]))
    await game.end_turn()
    await game.delivered()
    clicks = {seat: game.press(seat, "event", cards[seat]) for seat in order}
    await until(lambda: all(click.callback for click in clicks.values()))
    await game.delivered()
    table = await game.stored()
    played = {seat: click.original is click.clicked for seat, click in clicks.items()}
    assert played[2], "One Quiet Night does not outdate another holder's button"
    assert {seat: not holds(table, seat, card) for seat, card in cards.items()} == played
    assert (table.state.quiet_night, table.state.forecaster) == (played[1], 2)


@pytest.mark.parametrize("event_first", [True, False])
async def test_an_event_racing_end_turn_is_never_passed_over(host, event_first):
    game = await host.game(opening([], ["Government Grant"]))
    page = await game.ready_to_end()
    asks = [
        lambda: game.press(0, "end", on=page),
        lambda: game.slash(1, "event government-grant", city="Lima"),
    ]
    end, event = [ask() for ask in asks] if not event_first else [ask() for ask in asks[::-1]][::-1]
    ended = "nothing was changed" not in (await reply(end)).message.now.content
    assert not await is_refused(event)
    await game.delivered()
    table = await game.stored()
    assert table.state.has_station(c("Lima"))
    assert (table.turn, table.state.actions_left) == (2 if ended else 1, 4)


async def test_an_answer_racing_its_deadline_is_either_played_or_refused(host):
    async def race(seconds):
        """So long after the window's clock has started; with None, once it has run out."""
        game = await host.game(opening([], ["One Quiet Night"]), window=1)
        await game.end_turn()
        await game.until(lambda table: table.turn == 2 or (seconds and table.waits[0].due))
        await asyncio.sleep(seconds or 0)
        message, seen, offer = next(
            (message, seen, offer)
            for message in game.channel.messages
            for seen in message.versions
            if (offer := control(seen, "event", ONE_QUIET_NIGHT))
        )
        played = not await is_refused(game.people.click(game.users[1], message, offer, seen=seen))
        table = await game.until(lambda table: table.turn == 2)
        await game.delivered()
        assert holds(table, 1, ONE_QUIET_NIGHT) != played
        assert (await game.remarks()).count("missed") == (not played)
        assert bool(table.state.infection_discard) != played
        assert len(game.calls(1)) == (not played)  # Their own tap needs no ping.
        return played

    played = await asyncio.gather(*map(race, (0.5, 0.9, 0.96, 0.98, 1, None)))
    assert not played[-1]


async def test_two_starts_in_one_channel_open_one_lobby(host):
    guild = host.world.add_guild()
    channel, users = host.world.add_channel(guild), [host.world.add_user(name, guild) for name in "ab"]
    starts = [host.discord.people.slash(user, channel, "pandemic start") for user in users]
    assert sorted(await refusals(*starts)) == [False, True]
    assert len(channel.history()) == 1
    assert host.sql("SELECT count(*) FROM games WHERE channel = ?", channel.id) == [(1,)]


async def test_a_second_tap_while_discord_makes_the_thread_opens_no_second_one(host):
    game = await host.game()
    game.channel.granted = INVITED_WITH
    offer = (await reply(game.slash(0, "pandemic start"))).message
    slow = host.faults.hold(f"POST /channels/{game.channel.id}/threads")
    taps = [game.press(0, "thread", on=offer) for _ in range(2)]
    await until(lambda: slow.struck)
    await reply(game.slash(0, "piles"))  # So the bot has got both taps.
    slow.end()
    answers = [(await reply(tap)).version.content for tap in taps]
    assert sum("just asked for a thread" in answer for answer in answers) == 1
    assert [each.parent for each in game.guild.channels].count(game.channel) == 1


async def test_two_people_ask_for_the_board_at_once_and_one_table_keeps_its_controls(host):
    game = await host.game()
    for asked in [game.slash(0, "board"), game.slash(1, "board")]:
        await reply(asked)
    await game.delivered()
    assert [message for message in game.channel.history() if message.now.controls] == [game.table]


async def test_one_persons_slow_requests_do_not_make_the_bot_busy_but_everyones_do(host):
    game = await host.game()
    slow = host.faults.hold("/callback")

    def look(user, times):
        return [game.people.slash(user, game.channel, "piles") for _ in range(times)]

    flood = look(game.users[1], MOST_OPEN_INTERACTIONS)
    await until(lambda: slow.struck == len(flood))
    crowd = [
        host.world.add_user("onlooker", game.guild)
        for _ in range(MOST_OPEN_INTERACTIONS - MOST_OPEN_INTERACTIONS_EACH)
    ]
    looks = [asked for user in crowd for asked in look(user, 1)]
    await until(lambda: slow.struck == len(flood) + len(looks))
    treat = game.slash(0, "treat")
    await until(lambda: slow.struck > len(flood) + len(looks))
    slow.end()
    assert sum([bool((await reply(asked)).version.embeds) for asked in flood]) == MOST_OPEN_INTERACTIONS_EACH
    assert all([(await reply(asked)).version.embeds for asked in looks])
    assert (await reply(treat)).version.content == BUSY()
    assert await game.cubes() == 3
