"""What the server makes of a tap, whatever a browser sends."""

import asyncio

import pytest

from bot.host.lobby import NewLobby
from bot.host.options import Options
from bot.host.player import Player
from bot.ui.control_ids import pack
from bot.web.table.markdown import as_html
from engine import moves
from tests.bot.features.table import ANA, BEN, control_id
from tests.positions import c, player, position


async def tap(web, client, control):
    return await client.post(
        f"{await web.path()}/tap",
        data={
            "control": control,
        },
    )


async def control(web, tag, arguments=()):
    table = await web.game.table()
    return control_id(table.id, table.decision, tag, arguments)


async def test_a_tap_on_an_old_position_changes_nothing_twice(web):
    await web.game.begin_at(position(player("Scientist", "Paris"), player("Medic"), cubes={"Paris": 3}))
    ana, treat = await web.sign_in(ANA), await control(web, "do", pack([moves.Treat(0)]))
    answers = await asyncio.gather(tap(web, ana, treat), tap(web, ana, treat))
    assert [answer.status for answer in answers] == [200, 200]
    await web.restart()
    late = await tap(web, ana, treat)
    assert "Refused" in late.headers and "3 actions left" in await late.text()
    assert (await web.game.state()).count(c("Paris"), 0) == 2


async def test_a_lobby_s_tap_that_is_sent_twice_counts_once(web):
    await web.game.run(ANA, NewLobby(Options(), [Player(ANA)]))
    ana, add = await web.sign_in(ANA), await control(web, "seat", (1,))
    await asyncio.gather(tap(web, ana, add), tap(web, ana, add))
    assert len((await web.game.table()).players) == 2


@pytest.mark.parametrize("sent", ["", "pb:", "pb:1:1:do:zz:0", "city", "x" * 5000])
async def test_a_tap_that_means_nothing_is_refused_with_the_game_in_view(web, sent):
    await web.game.begin_at(position())
    before = await web.game.table()
    answer = await tap(web, await web.sign_in(ANA), await control(web, sent) if sent == "city" else sent)
    assert (answer.status, answer.headers["Refused"]) == (200, "1")
    assert 'id="city-0"' in await answer.text() and await web.game.table() == before


async def test_out_of_turn_a_city_only_tells_of_itself(web):
    await web.game.begin_at(
        position(player("Scientist"), player("Medic", hand=["Chicago"]), cubes={"Chicago": 2})
    )
    ben = await web.sign_in(BEN)
    assert ":do:" not in await (await ben.get(await web.path())).text()
    text = await (await tap(web, ben, await control(web, "city", (c("Chicago"),)))).text()
    assert "Here: 2 blue cubes. The Medic holds its card." in text


def test_only_the_parts_of_a_page_become_html():
    text = "**<@1>** `<@1> <b>` <i> <t:0:R> [a](javascript:alert(1))\n-# small"
    assert as_html(text, {1: "<Ana>"}, 2) == (
        '<p><strong><bdi class="person">&lt;Ana&gt;</bdi></strong> '
        "<code>&lt;@1&gt; &lt;b&gt;</code> &lt;i&gt; "
        '<time datetime="1970-01-01T00:00:00+00:00" data-style="R">1970-01-01 00:00 UTC</time> '
        '[a](javascript:alert(1))</p><p class="small">small</p>'
    )
