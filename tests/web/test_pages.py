"""Open pages: when they are woken, and when they end."""

import asyncio
import gzip
from contextlib import AsyncExitStack
from random import Random

import pytest

from bot.host import requests as r
from bot.host.options import DAY, MINUTE
from bot.web.pages import OpenPage
from tests.bot.features.table import ANA, BEN, ONLOOKER
from tests.positions import position
from tests.web.kit import Stream, until


@pytest.fixture(autouse=True)
async def begun(web):
    await web.game.begin_at(position())


async def ends_closed(stream):
    return (await stream.rest())[-1].name == "closed"


async def test_a_move_reaches_every_open_page_and_a_page_that_leaves_is_forgotten(web, monkeypatch):
    monkeypatch.setattr("bot.web.pages.KEEP_ALIVE", 0.05)
    async with web.live(await web.sign_in(BEN)) as ben, web.live(await web.sign_in(ONLOOKER)) as olga:
        await web.game.submit(ANA, r.EndTurn(True))
        assert await ben.next() and await olga.next()
    await until(lambda: not web.site.pages)


async def test_signing_out_closes_that_device_s_pages_only(web):
    phone, desk = await web.sign_in(ANA), await web.sign_in(ANA)
    async with web.live(phone) as on_phone, web.live(desk) as on_desk:
        assert (await phone.post("/sign-out")).status == 401
        assert await ends_closed(on_phone)
        assert (await desk.get("/")).status == 200
        await until(lambda: len(web.site.pages) == 1)
        await desk.post("/sign-out", data={"everywhere": ""})
        assert await ends_closed(on_desk)


async def test_forget_me_closes_an_onlooker_s_page_and_ends_the_sign_in(web):
    async with web.live(olga := await web.sign_in(ONLOOKER)) as stream:
        await web.service.forget(ONLOOKER)
        assert await ends_closed(stream)
    assert (await olga.get("/")).status == 401


async def test_discord_is_asked_again_within_ten_minutes_and_not_at_each_request(web, monkeypatch):
    monkeypatch.setattr("bot.web.pages.KEEP_ALIVE", 0.05)
    olga, path = await web.sign_in(ONLOOKER), await web.path()
    async with web.live(olga) as stream:
        web.discord.shut_out.add(ONLOOKER)
        web.game.time.now += 8 * MINUTE
        assert ((await olga.get(path)).status, web.discord.visits) == (200, 1)
        web.game.time.now += 2 * MINUTE
        assert await ends_closed(stream)
    assert (await olga.get(path)).status == 404


async def test_a_page_closes_when_its_sign_in_is_thirty_days_old(web, monkeypatch):
    monkeypatch.setattr("bot.web.pages.KEEP_ALIVE", 0.05)
    async with web.live(await web.sign_in(BEN)) as stream:
        web.game.time.now += 30 * DAY
        assert await ends_closed(stream)


async def test_losing_the_seat_that_let_somebody_in_closes_the_page_at_once(web):
    async with web.live(await web.sign_in(BEN)) as stream:
        web.discord.shut_out.add(BEN)
        await web.game.submit(BEN, r.Leave("computer"))
        assert await ends_closed(stream)


async def test_while_discord_does_not_answer_nothing_is_shown_and_the_page_may_come_back(web, monkeypatch):
    monkeypatch.setattr("bot.web.pages.KEEP_ALIVE", 0.05)
    async with web.live(ben := await web.sign_in(BEN)) as stream:
        web.discord.down = True
        web.game.time.now += 10 * MINUTE
        assert "closed" not in [event.name for event in await stream.rest()]
    assert (await ben.get(await web.path())).status == 503
    web.discord.down = False
    web.game.time.now += 5
    assert (await ben.get(await web.path())).status == 200


async def test_pages_are_limited_for_each_person_and_in_all(web, monkeypatch):
    monkeypatch.setattr("bot.web.pages.MOST_PAGES_EACH", 1)
    monkeypatch.setattr("bot.web.pages.MOST_PAGES", 2)
    ana, ben, olga = [await web.sign_in(user) for user in (ANA, BEN, ONLOOKER)]
    live = f"{await web.path()}/live"
    async with web.live(ana):
        assert (await ana.get(live)).status == 429
        async with web.live(ben):
            assert (await olga.get(live)).status == 503


async def test_a_reader_who_does_not_read_is_dropped_and_holds_up_nobody(web, monkeypatch):
    monkeypatch.setattr("bot.web.pages.SLOWEST_READ", 0.2)
    async with web.live(await web.sign_in(ONLOOKER)), web.live(await web.sign_in(BEN)) as ben:
        (stuck,) = [page for page in web.site.pages._open if page.user == ONLOOKER]
        transport, held = stuck.request.transport, []

        async def flood():
            while True:
                await stuck.send("table", Random(0).randbytes(50_000).hex())
                held.append(transport.get_write_buffer_size())

        flooding = asyncio.create_task(flood())
        await web.game.submit(ANA, r.EndTurn(True))
        assert await ben.next()
        await asyncio.wait([flooding])
        assert flooding.exception() and transport.is_closing()
        assert max(held) < 200_000


async def test_a_restart_ends_the_streams_and_keeps_the_sign_ins(web):
    async with web.live(ben := await web.sign_in(BEN)) as stream:
        await web.restart()
        assert "closed" not in [event.name for event in await stream.rest()]
    assert (await ben.get(await web.path())).status == 200


async def test_updates_are_compressed_for_a_browser_that_takes_that(web):
    ben, live = await web.sign_in(BEN), f"{await web.path()}/live"
    packed = await ben.get(live, auto_decompress=False)
    async with ben.get(live, headers={"Accept-Encoding": "identity"}) as plain:
        stream = Stream(plain)
        await stream.next()
        await ben.post("/sign-out")
        await stream.rest()
    assert gzip.decompress(body := await packed.read()) == stream.received
    assert len(body) < len(stream.received) / 4


async def test_a_large_audience_is_drawn_in_turns_and_holds_up_no_other_game(web, monkeypatch):
    await (other := web.game.elsewhere()).begin_at(position())
    quiet, drawn, send = (await other.table()).id, [], OpenPage.send

    async def sending(page, *event):
        drawn.append(page.game)
        await send(page, *event)

    monkeypatch.setattr(OpenPage, "send", sending)
    async with AsyncExitStack() as stack:
        olga = await web.sign_in(ONLOOKER)
        for path in [await web.path()] * 10 + [f"/g/{quiet}"]:
            await (await stack.enter_async_context(web.live(olga, path))).next()
        async with web.site.pages._turn:
            for game in (web.game, other):
                await game.submit(ANA, r.EndTurn(True))
        await until(lambda: len(drawn) == 22)
    assert drawn[11:].index(quiet) == 1
