"""The list of finished games, and what each leads to."""

import re

import pytest

from bot.features.history.games import list_games
from bot.features.history.stats import show_stats
from bot.features.turn.actions import cure
from bot.host.options import DAY, HOUR
from engine.record import replay
from tests.bot.features.table import ANA, BEN, CLEO, DAN, ONLOOKER, labels, words
from tests.bot.features.teams import begin, lose, win

pytestmark = pytest.mark.usefixtures("short_games")


async def test_history_pages_and_gives_each_games_log_record_and_retry(game, monkeypatch):
    monkeypatch.setattr("bot.features.history.games.GAMES_A_PAGE", 2)
    assert "no finished game" in await game.say(ANA, list_games)
    tables = [await win(game, *team) for team in ((ANA, BEN), (ANA, BEN), (CLEO, DAN))]
    codes = [table.deal.code for table in (await lose(game, ANA, CLEO), *reversed(tables))]

    there = game.elsewhere()
    first = await there.run(ONLOOKER, list_games)
    assert re.findall("`(.{8})`", first.text) == codes[:2]
    assert "lost with 3 cures" in first.text
    older = await there.press(ONLOOKER, first, "Older")
    assert (re.findall("`(.{8})`", older.text), labels(older)[-1]) == (codes[2:], "⏮ Newest")
    assert re.findall("`(.{8})`", await there.say(ONLOOKER, list_games, DAN)) == [codes[1]]

    log = await there.press(ONLOOKER, await there.choose(ONLOOKER, first, "Log of", "1."), "Show it anyway")
    assert "Turn 2 of 3" in words(await there.press(ONLOOKER, log, "Later"))
    record = await there.choose(ONLOOKER, first, "Export", "1.")
    assert replay(await record.file.make()).final.ending == "cards"
    await there.choose(ONLOOKER, first, "Retry", "1.")
    assert ((await there.table()).deal.code, (await there.table()).people) == (codes[0], [ONLOOKER])

    stats = await game.say(ANA, show_stats)
    assert f"1. <@{ANA}> <@{BEN}>: 2 of 2 won\n2. <@{CLEO}> <@{DAN}>: 1 of 1 won\n" in stats
    assert "0 wins in a row, at best 2" in stats


async def test_history_is_by_the_end_of_each_game_and_marks_the_unranked(game):
    await begin(game, ANA, BEN)
    quick = await win(there := game.elsewhere(), CLEO, DAN)
    await win(there, CLEO, DAN, deal=quick.deal.code)
    await game.wait(2 * DAY)
    await game.run(ANA, cure)
    slow, again, first = (await game.say(ANA, list_games)).splitlines()[1:]
    assert f"<@{ANA}>" in slow
    assert int(re.search(r"<t:(\d+)", slow)[1]) == pytest.approx(game.time.now, abs=HOUR)
    assert ["unranked" in line for line in (slow, again, first)] == [False, True, False]
