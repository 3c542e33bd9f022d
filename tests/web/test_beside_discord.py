"""The whole bot under simcord, with its web table on."""

import asyncio
import re
import socket
import subprocess
import sys

import aiohttp
import discord
import pytest
from aiohttp.test_utils import unused_port

from bot.app import create_bot
from bot.config import Settings
from bot.features.drafts.preview import send
from bot.features.sign_in.sign_in import sign_in, with_the_web
from bot.ui.control_ids import pack
from bot.ui.page import Button, Link, Page
from engine import moves
from tests.bot.discord.places import said_in, table_in
from tests.bot.features.table import ANA, control_id
from tests.positions import c, player, position
from tests.simulated import choose, controls, dealing, labels, last, options, press, words
from tests.web.kit import until


@pytest.fixture
def settings(tmp_path):
    return Settings(database=tmp_path / "games.db", web_url=f"http://127.0.0.1:{unused_port()}")


@pytest.fixture
async def browser(settings, monkeypatch):
    monkeypatch.setattr("bot.discord.lookups.MOST_A_SECOND", 1000)
    jar, headers = aiohttp.CookieJar(unsafe=True), {"Origin": settings.web_url}
    async with aiohttp.ClientSession(settings.web_url, cookie_jar=jar, headers=headers) as session:
        yield session


def link_on(message):
    (url,) = [control["url"] for control in controls(message) if control.get("label") == "Open the table"]
    return url


async def become(browser, room, person):
    await browser.post("/sign-in", data={"token": await room.service.sign_ins.issue(person.id, "link")})


async def sees(browser, room, person, table):
    await become(browser, room, person)
    return {200: True, 404: False}[(await browser.get(f"/g/{table.id}")).status]


async def test_the_public_link_holds_no_secret_and_the_private_one_signs_in(room, browser, settings):
    await room.begin_at(position())
    message, table = room.table_message(), await room.table()
    assert link_on(message) == f"{settings.web_url}/g/{table.id}"
    assert (await browser.get(link_on(message))).status == 401
    answer = last(await press(room.people[0], message, "Sign in"))
    to, token = re.fullmatch(rf"{settings.web_url}/sign-in\?to=(.*)#(.*)", link_on(answer)).groups()
    assert answer.ephemeral and not any(token in f"{words(m)}{controls(m)}" for m in room.public())
    page = await browser.post("/sign-in", data={"token": token, "to": to})
    assert (page.status, str(page.url)) == (200, link_on(message))
    assert "player-2" in await page.text()
    assert b"player-2" not in b"".join(file.read_bytes() for file in settings.database.parent.iterdir())


async def test_once_its_people_are_signed_in_the_button_is_only_under_more(room, browser):
    await room.slash(room.people[0], "pandemic start")
    assert {"Open the table", "Sign in"} <= set(labels(room.table_message()))
    for person in room.people[:2]:
        await room.service.sign_ins.issue(person.id, "cookie")
    await press(room.people[1], room.table_message(), "Join")
    assert "Sign in" in labels(room.table_message()), "a lobby has no More"
    await press(room.people[0], room.table_message(), "Begin")
    message = room.table_message()
    assert "Sign in" not in labels(message) and "Sign in" in options(message, "More")
    answer = last(await choose(room.people[4], message, "More", "Sign in"))
    assert answer.ephemeral and "#" in link_on(answer)


async def test_a_full_message_has_the_link_in_its_text(web):
    await web.game.begin_at(position())
    web.service.web_url, table = web.url, await web.game.table()
    button = Button("Other", sign_in.press())
    full = await with_the_web(web.service, Page("Text", [[button] * 5] * 5, table))
    assert full.rows == [[button] * 5] * 5 and f"{web.url}/g/{table.id}" in full.text
    nearly = await with_the_web(web.service, Page("Text", [[button] * 4, *[[button] * 5] * 4], table))
    assert (nearly.text, type(nearly.rows[0][4])) == ("Text", Link)


async def test_a_person_sees_the_games_whose_channel_they_can_see(room, browser):
    await room.begin_at(position())
    table, (_, ben, cleo, dan, _) = await room.table(), room.people
    channel, hidden = room.env.bot.get_channel(table.channel), discord.PermissionOverwrite(view_channel=False)
    for person in (ben, cleo):
        await channel.set_permissions(await channel.guild.fetch_member(person.id), overwrite=hidden)
    await room.env.settle()
    stranger = room.env.create_user("stranger")
    assert [await sees(browser, room, each, table) for each in (dan, cleo, stranger, ben)] == [1, 0, 0, 0]
    assert str(table.id) not in await (await browser.get("/")).text()


async def test_somebody_who_leaves_the_server_loses_sight_within_ten_minutes(room, browser):
    await room.begin_at(position())
    table, onlooker = await room.table(), room.people[4]
    assert await sees(browser, room, onlooker, table)
    room.guild.remove_member(onlooker)
    await room.env.advance_time(600)
    assert (await browser.get(f"/g/{table.id}")).status == 404


async def test_a_private_thread_of_the_bot_s_is_for_those_who_are_seated_or_invited(room, browser):
    ana, ben = room.people[:2]
    await room.slash(ana, "pandemic start")
    await press(ben, room.table_message(), "Join")
    game = (await room.table()).id
    await press(ana, room.table_message(), "Daily deal")
    table = await room.service.load(game)
    assert table.private
    assert [await sees(browser, room, each, table) for each in (ana, room.people[4], ben)] == [1, 0, 1]
    for command, status in (("pandemic join", 200), ("pandemic leave", 404)):
        await ben.slash(room.channel.threads[0], command)
        assert (await browser.get(f"/g/{table.id}")).status == status


async def test_anybody_else_s_private_thread_is_for_its_members(room, browser):
    ana, ben, cleo = room.people[:3]
    channel = room.env.bot.get_channel(room.channel.id)
    thread = await channel.create_thread(name="ours", type=discord.ChannelType.private_thread)
    for person in (ana, ben):
        await thread.add_user(discord.Object(person.id))
    await room.env.settle()
    await ana.slash(room.channel.threads[0], "pandemic start")
    table = await table_in(room, thread)
    assert [await sees(browser, room, each, table) for each in (ana, ben, cleo)] == [1, 1, 0]


async def test_a_port_that_is_taken_leaves_the_web_off_and_discord_on(room, errors, settings):
    with socket.create_server(("127.0.0.1", 0)) as other:
        taken = settings.model_copy(update={"web_port": other.getsockname()[1]})
        await room.env.restart_bot(create_bot(taken))
    assert "cannot listen" in errors.pop().getMessage()
    await room.begin_at(position())
    assert not {"Open the table", "Sign in"} & {*labels(room.table_message())}


def test_without_its_address_the_web_is_not_even_imported():
    code = "import sys, bot.cli.run; sys.exit('bot.web' in sys.modules or 'jinja2' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


async def tap(browser, room, game, tag, *arguments):
    """On the web. It returns once the courier has sent what it does not fold."""
    table = await room.service.load(game)
    control = control_id(game, table.decision, tag, arguments)
    answer = await browser.post(f"/g/{game}/tap", data={"control": control})
    assert answer.status == 200 and "Refused" not in answer.headers, await answer.text()
    await room.env.bot._courier.drain()


def drive(city):
    return "do", *pack([moves.Drive(0, c(city))])


def requests_since(room, first):
    return [entry.method for entry in room.env.http_requests[first:] if entry.method != "GET"]


@pytest.mark.parametrize("pause", [0, 3600], ids=["with pauses", "briskly"])
@pytest.mark.parametrize("thread", [False, True], ids=["in a channel", "in a thread"])
async def test_a_turn_on_the_web_costs_at_most_three_requests(room, browser, monkeypatch, pause, thread):
    monkeypatch.setattr("bot.discord.outbound.folding.FIRST_PAUSE", pause)
    ana, ben = room.people[:2]
    hand = ["Lima", "Paris", "Tokyo", "Cairo", "Essen", "Osaka", "Lagos"]
    await ana.slash(room.channel, "pandemic start", thread=thread)
    place = room.channel.threads[0] if thread else room.channel
    await ben.slash(place, "pandemic join")
    with dealing(position(player("Medic", hand=hand[:6]), player("Scientist"), draws=["Lagos", "Milan"])):
        await ana.slash(place, "pandemic begin")
    game, first = (await table_in(room, place)).id, len(room.env.http_requests)
    await become(browser, room, ana)
    for step in (
        *map(drive, ["Chicago", "Atlanta"] * 2),
        ("end", 0, 1),
        ("do", *pack([moves.Discard(0, c("Lima"))])),
    ):
        await tap(browser, room, game, *step)
        await asyncio.sleep(0.01)
        await room.env.bot._courier.drain()
    assert (await room.service.load(game)).turn == 2
    assert len(requests_since(room, first)) == (3 if thread or not pause else 2)
    assert room.pinged(said_in(room, place)[-1]) == [1]
    assert await room.service.outbox.destinations() == []


async def test_a_folded_edit_goes_out_when_somebody_uses_discord_or_a_teammate_is_asked(room, browser):
    await room.begin_at(position(player("Medic", hand=["Chicago"]), player("Scientist", "Chicago")))
    game, (ana, ben, *_) = (await room.table()).id, room.people
    await become(browser, room, ana)
    await tap(browser, room, game, *drive("Chicago"))
    assert "Chicago" not in room.table_message().content
    await press(ben, room.table_message(), "My hand")
    assert "drove to Chicago" in room.table_message().content
    await tap(
        browser, room, game, send.tag, *send.press(None, False, (moves.Give(c("Chicago"), 1),)).arguments
    )
    assert room.pinged(room.table_message()) == [1]


async def test_a_prompt_that_answers_a_tap_on_the_web_owes_no_ping(room, browser, monkeypatch):
    monkeypatch.setattr("bot.discord.outbound.folding.FIRST_PAUSE", 0)
    hand = ["Lima", "Paris", "Tokyo", "Cairo", "Essen", "Osaka"]
    await room.begin_at(position(player("Medic", hand=hand), player("Scientist")))
    before = room.table_message()
    await become(browser, room, room.people[0])
    await tap(browser, room, (await room.table()).id, "end", 0, 1)
    await until(lambda: "discard" in room.table_message().content)
    await room.env.bot._courier.drain()
    assert room.pings_after(before) == []
    assert [(wait.duty, wait.told) for wait in (await room.table()).waits] == [("discard", True)]


async def test_no_link_is_handed_out_on_the_web(web):
    await web.game.begin_at(position())
    web.service.web_url, table = web.url, await web.game.table()
    ana, control = await web.sign_in(ANA), control_id(table.id, table.decision, "signin")
    assert "Refused" in (await ana.post(f"/g/{table.id}/tap", data={"control": control})).headers


async def test_the_web_can_open_a_rematch_and_move_it_to_a_private_thread(room, browser):
    await room.begin_at(position(deck_size=0))
    await become(browser, room, room.people[0])
    await tap(browser, room, (await room.table()).id, "end", 0, 1)
    lost = await room.table()
    rematch = control_id(lost.id, lost.decision, "rematch")
    answer = await browser.post(f"/g/{lost.id}/tap", data={"control": rematch})
    game = int(answer.headers["Location"].removeprefix("/g/"))
    await tap(browser, room, game, "daily", 1)
    (thread,) = room.channel.threads
    assert (await table_in(room, thread)).id == game
    assert link_on(said_in(room, thread)[-1]).endswith(f"/g/{game}")
