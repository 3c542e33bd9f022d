"""The list of a person's games."""

import re

from bot.host import requests as r
from tests.bot.features.table import ANA, BEN, CLEO
from tests.positions import position


async def listed(client):
    return [int(game) for game in re.findall(r'href="/g/(\d+)"', await (await client.get("/")).text())]


async def test_the_games_that_wait_for_them_come_first_and_finished_ones_last(web):
    mine, theirs, lost, without = [web.game.elsewhere() for _ in range(4)]
    await mine.begin_at(position())
    await theirs.begin_at(position(), users=(BEN, ANA))
    await lost.begin_at(position(deck_size=0))
    await without.begin_at(position(), users=(BEN, CLEO))
    web.game.time.now += 1
    await theirs.submit(BEN, r.StateGoal("Go west"))
    await lost.submit(ANA, r.EndTurn(True))
    ana = await web.sign_in(ANA)
    assert await listed(ana) == [(await game.table()).id for game in (mine, theirs, lost)]
    page = await (await ana.get("/")).text()
    assert all(words in page for words in ("#games · Game Night", "your turn", ">Ben<", "Finished"))


async def test_it_says_so_when_games_are_missing_or_there_are_none(web):
    await web.game.begin_at(position())
    assert "in no game" in await (await (await web.sign_in(CLEO)).get("/")).text()
    web.discord.down = True
    assert "missing" in await (await (ana := await web.sign_in(ANA)).get("/")).text()
    assert await listed(ana) == []
