"""Events and their windows."""

from bot.host import requests
from bot.host.options import HOUR
from engine import moves
from tests.bot.features.scenes import holding
from tests.bot.features.table import ANA, BEN, id_of, labels
from tests.positions import c, player, position


async def test_an_old_pass_button_does_not_answer_a_later_window(game):
    await game.begin_at(holding("Airlift"))
    await game.end_turn(ANA)
    button = id_of(await game.table_page(), "Pass")
    await game.run(BEN, requests.Pass())
    refusal = await game.refused(game.send(BEN, button))
    assert "moved on" in refusal
    assert "before the Infect step" in refusal


async def test_starting_to_play_an_event_extends_the_window(game):
    await game.begin_at(holding("Government Grant"))
    await game.end_turn(ANA)
    await game.wait(11 * HOUR)
    cities = await game.tap(BEN, "Play Government Grant")
    await game.wait(11 * HOUR)
    await game.choose(BEN, cities, "🔳 black", "Cairo")
    assert (await game.state()).has_station(c("Cairo"))


async def test_a_window_offers_to_pass_until_it_matters_first_and_says_what_the_event_could_do(game):
    seats = player("Medic"), player("Scientist", hand=["One Quiet Night"])
    await game.begin_at(position(*seats, cubes={"Lima": 3}, infections=["Tokyo"], outbreaks=7))
    await game.end_turn(ANA)
    table = await game.table_page()
    assert labels(table)[0] == "Pass until it matters"
    own = await game.tap(BEN, "My hand")
    assert "Skips the coming Infect step (2 cards), in which ⭐ Lima could break out" in own.text
    for _ in range(2):
        await game.tap(BEN, "Pass")
    assert "only next turn's step is canceled" in (await game.tap(BEN, "My hand")).text


async def test_a_forecast_takes_three_taps(game):
    top = ["Lima", "Tokyo", "Paris", "Cairo", "Delhi", "Essen"]
    seats = player("Medic"), player("Scientist", hand=["Forecast"])
    await game.begin_at(position(*seats, infections=top, cubes={"Lima": 3, "Tokyo": 2}))
    await game.end_turn(ANA)
    page = await game.tap(BEN, "Play Forecast")
    page = await game.press(BEN, page, "Safest first")
    await game.press(BEN, page, "Put back")
    log = await game.service.games.log(await game.table())
    assert moves.Arrange(tuple(map(c, [*top[2:], "Tokyo", "Lima"]))) in [entry.move for entry in log]
