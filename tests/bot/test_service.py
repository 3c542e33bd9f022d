"""Requests that race, repeat or exceed a limit."""

import asyncio

import pytest

from bot.host import requests as r
from bot.host.options import DAY
from bot.service import NoGame
from bot.store.games import AlreadyDone, ChannelTaken
from engine import moves
from engine.refusal import Refusal
from tests.bot.host.table_driver import A, B, C, drive, sitting
from tests.bot.store.service_driver import dump, opened, sql


async def race(*attempts):
    """The kinds of error, with None for each attempt that succeeded."""
    outcomes = await asyncio.gather(*attempts, return_exceptions=True)
    return [type(outcome) if isinstance(outcome, Exception) else None for outcome in outcomes]


async def test_a_redelivered_interaction_is_applied_once_even_after_a_restart(tmp_path):
    async with opened(tmp_path / "pandemic.db") as shop:
        game = await shop.place(sitting([], [], cubes={"Atlanta": 3}))
        assert await race(*(shop.do(game, A, moves.Treat(0), 77) for _ in range(2))) == [None, AlreadyDone]
    async with opened(shop.path) as shop:
        await shop.service.people.erase_expired(DAY - 1, shop.unix_time)
        with pytest.raises(AlreadyDone):
            await shop.do(game, A, moves.Treat(0), 77)
        assert len(await shop.log(game)) == 1


async def test_two_starts_in_one_channel_open_one_lobby(shop):
    assert await race(shop.lobby(A, channel=7), shop.lobby(B, channel=7)) == [None, ChannelTaken]
    assert sql(shop.path, "SELECT user FROM seats") == [(A,)]


async def test_two_holders_answering_at_once_both_count(shop):
    game = await shop.place(sitting([], ["Airlift"], ["Forecast"]))
    pressed = (await shop.do(game, A, r.EndTurn(True))).table.decision
    passes = (shop.service.submit(game, r.Asker(user, decision=pressed), r.Pass()) for user in (B, C))
    assert await race(*passes) == [None, None]
    assert [entry.move for entry in await shop.log(game)] == [moves.Draw()]


async def test_a_refusal_writes_nothing_and_listeners_hear_only_what_is_on_disk(shop):
    game, heard = await shop.place(sitting([], [])), []
    shop.service.listeners.append(lambda _: heard.append(sql(shop.path, "SELECT count(*) FROM log")))
    before = dump(shop.path)
    assert await race(shop.do(game, B, drive("Miami"), 77), shop.do(1, A, r.Pause())) == [Refusal, NoGame]
    assert dump(shop.path) == before
    await shop.do(game, A, drive("Miami"))
    assert heard == [[(1,)]]


async def test_a_shelved_game_frees_its_channel_and_resumes_only_where_there_is_room(shop, monkeypatch):
    shelved = await shop.begun(channel=7)
    await shop.do(shelved, None, r.Reach("gone"))
    await shop.lobby(channel=7)
    with pytest.raises(ChannelTaken):
        await shop.do(shelved, A, r.Resume(7))
    with monkeypatch.context() as patch, pytest.raises(Refusal, match="the limit"):
        patch.setattr("bot.service.GAMES_PER_SERVER", 1)
        await shop.do(shelved, A, r.Resume(8))
    await shop.do(shelved, A, r.Resume(8))
    assert await shop.service.games.in_channel(8) == shelved


async def test_a_server_has_a_limit_on_games_that_are_going(shop, monkeypatch):
    monkeypatch.setattr("bot.service.GAMES_PER_SERVER", 2)
    first = await shop.lobby(A)
    assert await race(shop.lobby(), shop.lobby(), shop.lobby(guild=9)) == [None, Refusal, None]
    await shop.do(first, A, r.Abandon())
    await shop.lobby()


async def test_time_that_the_bot_was_down_counts_against_nobody(tmp_path):
    async with opened(tmp_path / "pandemic.db") as shop:
        shop.service.clock.start()
        shop.unix_time += 100
        await shop.tell(await shop.begun())
    async with opened(shop.path) as shop:
        shop.unix_time += 9 * DAY
        shop.service.clock.start()
        assert await shop.service.games.next_deadline() - shop.service.clock.now() == DAY
