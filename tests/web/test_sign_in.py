"""Links, cookies, and what is refused at the door."""

import asyncio
import logging
import re

import pytest

from bot.host.options import DAY, MINUTE
from bot.runtime.after_restore import catch_up
from bot.runtime.servers import Servers
from bot.store.restore import restore
from bot.store.schema import back_up
from bot.store.sign_ins import MOST_EACH
from tests.bot.features.table import ANA, BEN, ONLOOKER
from tests.bot.store.service_driver import sql
from tests.positions import position
from tests.web.kit import served


async def link_for(web, user):
    return await web.service.sign_ins.issue(user, "link")


async def follow(web, token, to="/", client=None):
    client = client or await web.client()
    return await client.post("/sign-in", data={"token": token, "to": to}, allow_redirects=False)


async def test_a_link_is_traded_for_a_cookie_and_leads_to_its_game(web):
    await web.game.begin_at(position())
    client, path = await web.client(), await web.path()
    outside = await client.get(path)
    assert (outside.status, "Sign in" in await outside.text()) == (401, True)
    answer = await follow(web, await link_for(web, ANA), path, client)
    assert answer.headers["Location"] == path
    cookie = answer.cookies["pandemic"]
    assert (cookie["httponly"], cookie["samesite"], int(cookie["max-age"])) == (True, "Lax", 30 * DAY)
    assert (await client.get(path)).status == 200
    web.game.time.now += 30 * DAY
    assert (await client.get(path)).status == 401


async def test_over_https_the_cookie_is_secure(tmp_path):
    async with served(tmp_path / "games.db", url="https://pandemic.example.org") as web:
        assert (await follow(web, await link_for(web, ANA))).cookies["__Host-pandemic"]["secure"]


async def test_a_link_works_once_even_for_several_at_the_same_moment(web):
    token = await link_for(web, ANA)
    answers = [*await asyncio.gather(*(follow(web, token) for _ in range(5))), await follow(web, token)]
    assert sorted(answer.status for answer in answers) == [303, *[401] * 5]


async def test_a_link_lasts_ten_minutes_and_is_no_cookie(web):
    early, late = await link_for(web, ANA), await link_for(web, ANA)
    assert (await (await web.client(pandemic=early)).get("/")).status == 401
    web.game.time.now += 10 * MINUTE - 1
    assert (await follow(web, early)).status == 303
    web.game.time.now += 1
    assert (await follow(web, late)).status == 401


async def test_a_used_link_still_leads_on_where_somebody_is_signed_in(web):
    assert (await follow(web, "used", "/g/1", await web.sign_in(ANA))).headers["Location"] == "/g/1"


@pytest.mark.parametrize("to", ["https://example.org", "//example.org", "/g/1\n", ""])
async def test_a_link_leads_nowhere_else(web, to):
    assert (await follow(web, await link_for(web, ANA), to)).headers["Location"] == "/"


async def test_no_token_is_stored_or_logged(web, caplog):
    caplog.set_level(logging.DEBUG, "bot")
    caplog.set_level(logging.DEBUG, "aiohttp")
    link = await link_for(web, ANA)
    cookie = (await follow(web, link)).cookies["pandemic"].value
    await (await web.client(pandemic=cookie)).get("/")
    kept = b"".join(file.read_bytes() for file in web.file.parent.iterdir()) + caplog.text.encode()
    assert link.encode() not in kept and cookie.encode() not in kept


async def test_sign_ins_are_few_for_each_person_and_erased_when_they_have_run_out(web):
    for _ in range(MOST_EACH + 2):
        token = await link_for(web, ANA)
        web.game.time.now += 1
    assert sql(web.file, "SELECT count(*) FROM sign_ins") == [(MOST_EACH,)]
    assert (await follow(web, token)).status == 303
    web.game.time.now += DAY
    await Servers(web.service).erase_expired()
    assert sql(web.file, "SELECT kind FROM sign_ins") == [("cookie",)]


async def test_a_restore_ends_every_sign_in(web):
    ana, link = await web.sign_in(ANA), await link_for(web, BEN)
    back_up(web.file, copy := web.file.with_name("copy"))
    await web.running.aclose()
    restore(copy, web.file, web.file.with_name("aside"))
    await web.start()
    await catch_up(web.service, web.file)
    assert ((await ana.get("/")).status, (await follow(web, link)).status) == (401, 401)


@pytest.mark.parametrize("origin", ["https://example.org", "null", "", "http://127.0.0.1:1"])
async def test_what_changes_something_must_come_from_our_own_page(web, origin):
    ana = await web.sign_in(ANA)
    assert (await ana.post("/sign-out", headers={"Origin": origin})).status == 403
    assert (await ana.get("/")).status == 200


async def test_nobody_can_switch_players_outside_the_demo(web):
    client = await web.client()
    assert (await client.post("/switch", data={"player": ANA})).status == 404
    assert (await client.get("/demo")).status == 404
    assert "switch" not in await (await client.get("/")).text()


async def test_a_hidden_game_looks_like_none(web):
    await web.game.begin_at(position())
    web.discord.shut_out.add(ONLOOKER)
    olga, path = await web.sign_in(ONLOOKER), await web.path()
    paths = (path, f"{path}/live", "/g/1", "/g/x", "/g/²", f"/g/{2**63}", "/g/" + "9" * 5000, "/nothing")
    answers = [await olga.get(each) for each in paths]
    assert len({(answer.status, await answer.text()) for answer in answers}) == 1
    assert answers[0].status == 404


async def test_every_answer_has_the_policy_and_static_files_are_cached_by_their_hash(web):
    client = await web.client()
    page = await client.get("/sign-in")
    script = await client.get(re.search(r'"(/static/sign-in.js[^"]*)', await page.text())[1])
    for answer in (page, script, await client.get("/"), await client.get("/static/none")):
        policy = answer.headers["Content-Security-Policy"]
        assert policy.startswith("default-src 'self';") and not re.search(r"unsafe|http|\*", policy)
    assert (page.headers["Cache-Control"], page.headers["Content-Encoding"]) == ("no-store", "gzip")
    assert "immutable" in script.headers["Cache-Control"] and script.content_type == "text/javascript"
    again = await client.get("/static/sign-in.js", headers={"If-None-Match": script.headers["ETag"]})
    assert (again.status, again.headers["Cache-Control"]) == (304, "no-cache")
