"""The pages that only show something."""

from bot.features.looks.board import show_odds
from bot.features.looks.log import read_log
from bot.features.turn.travel import go
from bot.host import requests
from tests.bot.features.scenes import dispatching
from tests.bot.features.table import ANA, BEN, options, words
from tests.positions import c, position


async def test_every_entry_of_the_more_menu_answers_in_private(game):
    await game.begin_at(position())
    said = [
        await game.refused(game.choose(ANA, await game.table_page(), "More", entry))
        for entry in options(await game.table_page(), "More")
    ]
    assert len(set(said)) == len(said) == 11
    assert not any("means nothing" in text for text in said)


async def test_the_log_pages_by_turn(game):
    await game.begin_at(position(draws=["Essen", "Milan"]))
    assert "Nothing has happened" in await game.say(BEN, read_log)
    await game.run(ANA, go, city=c("Paris"))
    await game.run(ANA, requests.EndTurn())
    await game.run(BEN, go, city=c("Miami"))
    page = await game.run(BEN, read_log, turn=50)
    assert "__Turn 2 of 2__\nThe Researcher drove to Miami." in words(page)
    page = await game.press(BEN, page, "◀ Earlier")
    assert "drew 🔵 Essen and 🔵 Milan" in words(page)


async def test_odds_after_the_end_say_so(game):
    await game.begin_at(dispatching(deck_size=1))
    await game.end_turn(ANA)
    assert "game is over" in await game.say(ANA, show_odds)
