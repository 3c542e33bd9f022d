"""What a page may not give away: hidden cards and a deal that is still to be played. And words stay text."""

import re
from contextlib import AsyncExitStack
from html import unescape

import pytest
from msgspec.structs import replace

from bot.host import requests as r
from bot.host.lobby import NewLobby
from bot.host.options import Options
from bot.host.player import Player
from bot.ui.control_ids import ControlId
from bot.web.pages import OpenPage
from engine import moves
from tests.bot.discord.test_privacy import BLUES, MIXED, twin
from tests.bot.features.table import ANA, BEN, CLEO, ONLOOKER, control_id
from tests.positions import c, position
from tests.web.kit import served, until

MOVING_ON = ("do", "end", "pass", "endpass")


def controls_on(html):
    return list(dict.fromkeys(re.findall(r"pb:[\w:]+", html)))


async def tap(web, client, control):
    return await client.post(f"{await web.path()}/tap", data={"control": control})


async def whole(response):
    headers = {name: value for name, value in response.headers.items() if name != "Date"}
    return response.status, headers, await response.read()


def in_step(web, monkeypatch):
    """Pages get to draw after every change, as on an idle machine. Gives their updates so far."""
    drawing, sent = set(), []
    changed, send, submit = OpenPage.changed, OpenPage.send, web.service.submit

    async def waiting(page):
        drawing.discard(page)
        return await changed(page)

    async def sending(page, *event):
        sent.append((page.user, page.request.query_string))
        await send(page, *event)

    async def submitting(*arguments, **named):
        change = await submit(*arguments, **named)
        await until(lambda: not drawing)
        return change

    web.service.listeners.append(lambda _: drawing.update(web.site.pages._open))
    monkeypatch.setattr(OpenPage, "changed", waiting)
    monkeypatch.setattr(OpenPage, "send", sending)
    monkeypatch.setattr(web.service, "submit", submitting)
    return sent


async def pry(web, client):
    """The page, the list of games, whatever a control on the page opens, and the controls on that."""
    path = await web.path()
    received = [await whole(await client.get(each)) for each in ("/", f"{path}?odds", path)]
    tried, pages = set(), [received[-1]]
    for _ in range(2):
        fresh = {}
        for control in (each for page in pages for each in controls_on(page[2].decode())):
            tag, arguments = ControlId.read(control).press
            kind = (tag, arguments) if tag in ("more", "card", "city") else tag
            if kind not in tried and tag not in MOVING_ON:
                fresh[kind] = control
        tried |= set(fresh)
        pages = [await whole(await tap(web, client, control)) for control in fresh.values()]
        received += pages
    return received


async def watch(file, state, closed_dms):
    """Everything that the Medic and an onlooker receive, until the Scientist's turn has begun."""
    async with served(file) as web, AsyncExitStack() as stack:
        monkeypatch = stack.enter_context(pytest.MonkeyPatch.context())
        monkeypatch.setattr("bot.web.pages.KEEP_ALIVE", 3600)
        monkeypatch.setattr("bot.web.limits.REQUESTS_PER_MINUTE_EACH", 6000)
        await web.game.begin_at(state, hints=False)
        if closed_dms:
            await web.game.submit(None, r.DmFailed(BEN))
        clients, path = [await web.sign_in(user) for user in (CLEO, ONLOOKER)], await web.path()
        sent = in_step(web, monkeypatch)
        lives = [client.get(f"{path}/live{query}") for client in clients for query in ("", "?odds")]
        streams = [await stack.enter_async_context(live) for live in lives]
        await until(lambda: len(sent) == len(streams))
        received = []

        async def step(user, request):
            await web.game.submit(user, request)
            received.append(sorted(sent))

        await step(ANA, r.Play((moves.Treat(0),)))
        await step(BEN, r.Prepare(1, (moves.Drive(1, c("Chicago")),)))
        await step(ANA, r.EndTurn(True))
        received += [await pry(web, client) for client in clients]
        while (table := await web.game.table()).turn == 1:
            await step(BEN if table.waits_on(BEN) else table.person(table.waits[0]), r.Pass())
        received += [await pry(web, client) for client in clients]
        for client in clients:
            await client.post("/sign-out")
        return received, [await whole(stream) for stream in streams]


@pytest.mark.parametrize("closed_dms", [False, True])
async def test_twin_games_send_a_teammate_and_an_onlooker_the_same_bytes_and_updates(
    tmp_path, errors, closed_dms
):
    one = twin(BLUES, ["Airlift", "Tokyo"], ["Osaka", "Paris"])
    other = twin(MIXED, ["Airlift", "Moscow"], ["Madrid", "Riyadh"])
    cards, cities = other.player_deck, other.infection_deck
    other = replace(other, player_deck=cards[:2] + cards[:1:-1], infection_deck=cities[:2] + cities[:1:-1])
    answers, streams = await watch(tmp_path / "one.db", one, closed_dms)
    assert (answers, streams) == await watch(tmp_path / "other.db", other, closed_dms)
    assert all(body.count(b"event: screen") >= 4 for _, _, body in streams)
    assert all(b"Waiting for Event decisions" in body for _, _, body in streams)
    assert len(answers[-1]) > 60 and {status for status, _, _ in answers[-1]} == {200}


def hands_on(html):
    return re.search(r'<section id="hands".*?</section>', html, re.S)[0]


async def test_whoever_loses_their_seat_loses_its_cards_from_an_open_page(web):
    await web.game.begin_at(twin(BLUES, ["Tokyo"], []))
    async with web.live(await web.sign_in(BEN)) as stream:
        assert "Tokyo" in hands_on((await stream.next()).data)
        await web.game.submit(BEN, r.Leave())
        assert "Tokyo" not in hands_on((await stream.next()).data)


async def test_a_moderator_is_an_onlooker_here(web):
    await web.game.begin_at(position())
    web.game.server.moderators.add(ONLOOKER)
    table = await web.game.table()
    answer = await tap(
        web, await web.sign_in(ONLOOKER), control_id(table.id, table.decision, "abandon", (1,))
    )
    assert "Refused" in answer.headers and await web.game.table() == table


async def test_a_control_of_another_game_shows_nothing_of_it(web):
    await web.game.begin_at(position())
    await (other := web.game.elsewhere()).begin_at(position())
    theirs = await other.table()
    answer = await tap(web, await web.sign_in(ONLOOKER), control_id(theirs.id, theirs.decision, "text"))
    assert "not yours" in await answer.text()


async def test_an_onlooker_is_asked_before_the_page_spoils_a_deal(web):
    await web.game.context(ANA).submit(NewLobby(Options(), [Player(ANA), Player(BEN)], daily=True))
    await web.game.submit(ANA, r.Begin())
    olga = await web.sign_in(ONLOOKER)
    async with web.live(olga) as stream:
        pages = [await (await olga.get(await web.path())).text(), (await stream.next()).data]
    assert not any('class="card"' in page or 'class="city' in page for page in pages)
    (anyway,) = [each for each in controls_on(pages[0]) if ":anyway:" in each]
    assert 'class="card"' in await (await tap(web, olga, anyway)).text()


async def test_names_and_goals_stay_text(web):
    words = '<img src=x> "**a**" [b](https://example.org)'
    web.discord.names[ANA] = words
    web.discord.place = lambda _: words
    await web.game.begin_at(position())
    await web.game.submit(ANA, r.StateGoal(f"{words} <@{ONLOOKER}>"))
    ben = await web.sign_in(BEN)
    for path in (await web.path(), "/"):
        page = await (await ben.get(path)).text()
        assert "<img src=x>" in unescape(page)
        assert not re.search(r'<img src=x|<strong>a<|href="https://example|Olga', page)
