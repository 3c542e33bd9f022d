"""A person's hand, and what they answer in advance."""

from bot.features.table.seat import show_hand
from bot.host import requests
from tests.bot.features.scenes import holding
from tests.bot.features.table import ANA, BEN, labels, words
from tests.positions import c, player, position


async def test_a_hand_is_sorted_by_color_and_shows_progress_and_the_power(game):
    await game.begin_at(
        position(player("Scientist", hand=["Tokyo", "Paris", "Airlift", "Essen"]), player("Medic"))
    )
    hand = await game.run(ANA, show_hand)
    assert "🔵 `2/4` Essen, Paris\n♦️ `1/4` Tokyo\n⚡ Airlift\n*" in words(hand)
    assert "Play Airlift" in labels(hand)


async def test_standing_orders_are_carried_out_at_the_next_epidemic(game):
    events = ("One Quiet Night", "Resilient Population")
    await game.begin_at(holding(*events, draws=["Epidemic", "Essen"], bottom=["Seoul"]))
    for label in ("Play One Quiet Night", "Do not play One", "Play One Quiet Night", "Play Resilient"):
        await game.press(
            BEN, await game.choose(BEN, await game.table_page(), "More", "Answer in advance"), label
        )
    assert "You will play One Quiet Night" in await game.say(BEN, show_hand)
    await game.end_turn(ANA)
    await game.run(BEN, requests.Pass())
    table = await game.table()
    assert (table.turn, table.state.hands[1]) == (2, 0)
    assert c("Seoul") not in [*table.state.infection_deck, *table.state.infection_discard]
