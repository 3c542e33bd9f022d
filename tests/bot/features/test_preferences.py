"""A person's preferences, and being forgotten."""

from bot.features.preferences.forgetting import forget
from bot.features.preferences.preferences import change_preferences
from bot.features.table.seat import show_hand
from bot.features.turn.travel import go
from bot.host import requests
from bot.host.preferences import Preferences
from tests.bot.features.scenes import holding
from tests.bot.features.table import ANA, BEN, id_of, options, words
from tests.positions import c, position


async def test_an_open_window_follows_a_change_of_how_often_one_is_asked(game):
    await game.begin_at(holding("Airlift"))
    await game.end_turn(ANA)
    await game.press(BEN, await game.run(BEN, change_preferences), "Ask only when it matters")
    assert (await game.table()).turn == 2


async def test_changing_that_keeps_a_question_that_still_matters(game):
    await game.begin_at(holding("Resilient Population", draws=["Epidemic", "Essen"], open_hands=False))
    await game.end_turn(ANA)
    await game.run(BEN, requests.Pass())
    prompt = await game.run(BEN, show_hand)
    posted_earlier = id_of(prompt, "Pass").replace(":pass:0:", ":prefer:01:")
    prompt = await game.send(BEN, posted_earlier)
    assert "in all your games: ask me only when it matters" in prompt.text
    cities = await game.press(BEN, prompt, "Play Resilient Population")
    assert options(cities, "⭐ yellow") == ["⭐ Lagos"]


async def test_forget_me_asks_once_and_then_removes_the_person(game):
    await game.begin_at(position())
    await game.run(ANA, change_preferences, dm_turns=True)
    await game.run(ANA, go, city=c("Miami"))
    question = await game.run(ANA, forget)
    assert ANA in (await game.table()).people
    await game.press(ANA, question, "Forget me")
    table = await game.table()
    assert str(ANA) not in repr([table, await game.service.games.log(table)]) + words(await game.table_page())
    assert await game.service.people.preferences([ANA]) == {ANA: Preferences()}
