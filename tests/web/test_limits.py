"""Past a limit the web refuses, and its trouble stays its own."""

import asyncio

import aiohttp
import pytest

from bot.host import requests as r
from bot.host.options import MINUTE
from bot.web.limits import MOST_BODY_BYTES
from tests.bot.features.table import ANA, BEN, CLEO
from tests.positions import position
from tests.web.kit import served, until


async def statuses(client, times):
    return [(await client.get("/sign-in")).status for _ in range(times)]


async def test_requests_are_limited_for_each_person_for_all_and_apart_for_strangers(web, monkeypatch):
    for limit, most in {"REQUESTS_PER_MINUTE_EACH": 2, "REQUESTS_PER_MINUTE": 3}.items():
        monkeypatch.setattr(f"bot.web.limits.{limit}", most)
    monkeypatch.setattr("bot.web.limits.STRANGERS_PER_MINUTE", 1)
    ana, ben = await web.sign_in(ANA), await web.sign_in(BEN)
    assert await statuses(await web.client(), 5) == [200, 503, 503, 503, 503]
    assert await statuses(ana, 5) == [200, 200, 429, 429, 429]
    assert await statuses(ben, 2) == [200, 503]
    web.game.time.now += MINUTE
    assert await statuses(ana, 1) == [200]


async def test_requests_under_way_are_limited_and_open_pages_are_not_among_them(web, monkeypatch):
    monkeypatch.setattr("bot.web.limits.MOST_UNDER_WAY_EACH", 1)
    monkeypatch.setattr("bot.web.limits.MOST_UNDER_WAY", 2)
    await web.game.begin_at(position())
    path, (ana, ben, cleo) = await web.path(), [await web.sign_in(user) for user in (ANA, BEN, CLEO)]
    async with web.live(ana):
        assert (await ana.get(path)).status == 200
    asked, answer, visit = [], asyncio.Event(), web.discord.visit

    async def slowly(user, table):
        asked.append(user)
        await answer.wait()
        return await visit(user, table)

    web.discord.visit = slowly
    waiting = asyncio.gather(ben.get(path), cleo.get(path))
    await until(lambda: len(asked) == 2)
    assert [(await client.get(path)).status for client in (ben, ana)] == [429, 503]
    answer.set()
    assert [each.status for each in await waiting] == [200, 200]


@pytest.mark.parametrize(
    ("body", "kind", "status"),
    [
        (b"token=" + b"x" * MOST_BODY_BYTES, "application/x-www-form-urlencoded", 413),
        (b"token=\xff", "application/x-www-form-urlencoded", 400),
        (b"token=x", "application/x-www-form-urlencoded; charset=none", 400),
        (b"--x", "multipart/form-data; boundary=x", 400),
        (b"{}", "application/json", 401),
    ],
    ids=["too long", "not text", "no such encoding", "a file", "no form"],
)
async def test_a_bad_body_is_refused_and_is_no_error(web, body, kind, status):
    answer = await (await web.client()).post("/sign-in", data=body, headers={"Content-Type": kind})
    assert answer.status == status


async def test_a_body_that_does_not_arrive_is_given_up(web, monkeypatch):
    monkeypatch.setattr("bot.web.guard.SLOWEST_BODY", 0.05)
    reader, writer = await asyncio.open_connection("127.0.0.1", web.port)
    writer.write(
        f"POST /sign-in HTTP/1.1\r\nHost: a\r\nOrigin: {web.url}\r\nContent-Length: 9\r\n\r\n".encode()
    )
    assert b" 413 " in await reader.readline()
    writer.close()


async def test_connections_are_limited_so_that_the_bot_can_still_open_files(tmp_path, monkeypatch):
    monkeypatch.setattr("bot.web.server.room_for_connections", lambda: 1)
    async with served(tmp_path / "games.db") as web:
        first, second = await web.client(), await web.client()
        assert await statuses(first, 1) == [200]
        with pytest.raises(aiohttp.ClientConnectionError):
            await statuses(second, 1)


async def test_a_page_that_fails_is_logged_and_the_game_goes_on(web, errors, monkeypatch):
    await web.game.begin_at(position())
    async with web.live(ben := await web.sign_in(BEN)) as stream:
        await stream.next()
        monkeypatch.setattr(web.site.access, "load", None)
        await web.game.submit(ANA, r.EndTurn(True))
        with pytest.raises(aiohttp.ClientPayloadError):
            await stream.rest()
    assert (await ben.get(await web.path())).status == 500
    assert ((await web.game.table()).turn, len(errors), len(web.site.pages)) == (2, 2, 0)
    errors.clear()
