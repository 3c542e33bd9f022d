"""The actions of a turn, taking them back, and ending it."""

import re

import pytest

from bot.features.events.playing import event
from bot.features.table.seat import show_hand
from bot.features.turn.actions import build, cure, retrieve, treat
from bot.features.turn.discarding import discard
from bot.features.turn.sharing import share_or_offer
from bot.features.turn.travel import go
from bot.host import requests
from engine.pieces import AIRLIFT, ONE_QUIET_NIGHT
from engine.world import COLOR_NAMES, bits
from tests.bot.features.scenes import BLUES, REDS, SEVEN, SIX, where
from tests.bot.features.table import ANA, BEN, id_of, labels, options, words
from tests.positions import c, player, position


def cards(*names):
    return bits(map(c, names))


async def test_a_double_click_treats_once(game):
    await game.begin_at(position(cubes={"Atlanta": 3}))
    button = id_of(await game.table_page(), "Treat")
    await game.tap(ANA, "Treat")
    assert "moved on" in await game.refused(game.send(ANA, button))
    assert (await game.state()).count(c("Atlanta"), 0) == 2


async def test_the_player_chooses_the_cards_of_a_cure(game):
    await game.begin_at(position(player("Scientist", hand=[*BLUES[:5], "Tokyo"]), player("Medic")))
    await game.choose(ANA, await game.run(ANA, cure), "Choose 4", "Milan", "Chicago", "Essen", "Madrid")
    state = await game.state()
    assert (state.is_cured(0), state.hands[0]) == (True, cards("London", "Tokyo"))
    assert "already cured" in await game.refused(game.run(ANA, cure, COLOR_NAMES.index("blue")))


async def test_ending_a_turn_warns_of_unused_actions_and_of_a_cure_in_hand(game):
    await game.begin_at(position(player("Medic", "Miami", BLUES[:5]), player("Scientist")))
    assert "Miami has none" in await game.refused(game.run(ANA, cure))
    await game.run(ANA, go, city=c("Atlanta"))
    warning = await game.tap(ANA, "End turn")
    assert "You hold a cure" in warning.text
    assert "3 left" in warning.text
    assert (await game.table()).turn == 1
    await game.press(ANA, warning, "End turn anyway")
    assert (await game.table()).turn == 2
    assert "nothing to undo" in await game.refused(game.run(ANA, requests.Undo()))


async def test_sharing_infers_the_card_and_waits_for_a_yes(game):
    await game.begin_at(
        position(player("Medic", hand=["Atlanta", "Lima"]), player("Scientist"), player("Researcher", "Lima"))
    )
    await game.run(ANA, share_or_offer, None, None)
    assert (await game.state()).hands[1] == 0
    await game.tap(BEN, "Yes")
    assert (await game.state()).hands[1] == cards("Atlanta")


async def test_one_yes_covers_several_cards(game):
    await game.begin_at(position(player("Scientist"), player("Researcher", hand=REDS)))
    page = await game.tap(ANA, "Share")
    page = await game.choose(ANA, page, "Choose", "Tokyo", "Seoul")
    await game.press(ANA, page, "Send the request")
    await game.tap(BEN, "Yes")
    state = await game.state()
    assert (state.hands[0], state.actions_left) == (cards("Tokyo", "Seoul"), 2)


async def test_an_offer_spares_the_wait_and_can_be_taken_back(game):
    giver = player("Researcher", hand=[*REDS, "Airlift"])
    await game.begin_at(position(player("Scientist"), giver, player("Medic")))
    assert "do not hold Lima" in await game.refused(game.run(BEN, share_or_offer, None, c("Lima")))
    assert "Only City cards" in await game.refused(game.run(BEN, share_or_offer, None, AIRLIFT))
    assert "may take ♦️ Tokyo" in await game.say(BEN, share_or_offer, 0, c("Tokyo"))

    async def in_advance():
        return await game.choose(BEN, await game.table_page(), "More", "Answer in advance")

    await game.press(BEN, await game.choose(BEN, await in_advance(), "Let a teammate", "Osaka"), "Scientist")
    await game.choose(BEN, await in_advance(), "Take an offer back", "Osaka")
    assert "handed ♦️ Tokyo to the Scientist" in await game.say(ANA, share_or_offer, None, c("Tokyo"))
    assert "asking the Researcher first" in await game.say(ANA, share_or_offer, None, c("Osaka"))


async def test_two_cards_for_a_full_hand_are_to_be_given_one_at_a_time(game):
    await game.begin_at(position(player("Researcher", hand=["Cairo", "Delhi"]), player("Medic", hand=SEVEN)))
    page = await game.tap(ANA, "Share")
    assert "give one at a time" in await game.refused(game.choose(ANA, page, "Choose", "Cairo", "Delhi"))


@pytest.mark.parametrize("events", [["Airlift", "Forecast"], ["Airlift", "Forecast", "One Quiet Night"]])
async def test_the_planner_retrieves_an_event(game, events):
    await game.begin_at(position(player("Contingency Planner"), player("Medic"), player_discard=events))
    page = await (game.tap(ANA, "Retrieve") if events[2:] else game.table_page())
    assert {label for label in labels(page) if "Store" in label} == {f"Store ⚡ {name}" for name in events}
    await game.press(ANA, page, "Store ⚡ Forecast")
    assert "Forecast (stored)" in words(await game.table_page())
    assert "still stored" in await game.refused(game.run(ANA, retrieve))


async def test_a_free_route_is_taken_at_once_and_the_medic_clears_on_the_way(game):
    await game.begin_at(
        position(player("Medic"), player("Scientist"), cubes={"Chicago": 2, "Paris": 1}, cured=["blue"])
    )
    answer = await game.run(ANA, go, city=c("San Francisco"))
    assert answer.public
    assert "drove to Chicago, clearing 2 🔵" in answer.text
    assert (await where(game), (await game.state()).actions_left) == ("San Francisco", 2)
    await game.run(ANA, requests.Undo())
    assert (await where(game), (await game.state()).count(c("Chicago"), 0)) == ("Atlanta", 2)


async def test_a_card_is_never_spent_unasked(game):
    await game.begin_at(position(player("Medic", hand=["Paris", "Atlanta"]), player("Scientist")))
    ways = await game.run(ANA, go, city=c("Paris"))
    assert not ways.public
    assert await where(game) == "Atlanta"
    assert {label[3:] for label in labels(ways)} == {
        "Drive: 4 actions, no card",
        "Direct flight: 1 action, spends Paris",
        "Charter flight: 1 action, spends Atlanta",
    }
    ways = await game.press(ANA, ways, next(label for label in labels(ways) if "Direct" in label))
    assert (await where(game), (await game.state()).hands[0]) == ("Paris", 1 << c("Atlanta"))
    assert "End turn" in labels(ways)


async def test_a_shuttle_is_free_but_one_may_insist_on_the_road(game):
    await game.begin_at(position(player("Medic"), player("Scientist"), stations=["Atlanta", "Los Angeles"]))
    assert "shuttled to Los Angeles" in await game.say(ANA, go, city=c("Los Angeles"))
    assert "drove to Chicago → Atlanta" in await game.say(ANA, go, city=c("Atlanta"), by="drive")


async def test_the_operations_expert_chooses_the_card_that_pays(game):
    await game.begin_at(position(player("Operations Expert", hand=["Lima", "Tokyo"]), player("Scientist")))
    question = await game.run(ANA, go, city=c("Cairo"), by="operations")
    await game.choose(ANA, question, "Choose the card", "Tokyo")
    assert (await where(game), (await game.state()).hands[0]) == ("Cairo", 1 << c("Lima"))


async def test_picking_a_far_city_goes_by_color(game):
    await game.begin_at(position(player("Medic", hand=["Atlanta"]), player("Scientist")))
    cities = await game.tap(ANA, "Fly or go far")
    assert [len(options(cities, menu)) for menu in labels(cities)[:4]] == [11, 12, 12, 12]
    ways = await game.choose(ANA, cities, "🔳 black", "Delhi")
    assert "Fly to Delhi (charter flight, spends 🔵 Atlanta)" in words(ways)


async def test_a_builder_without_the_card_is_not_asked_for_a_station(game):
    await game.begin_at(position(player("Medic", "Cairo"), player("Scientist"), stations=SIX))
    assert "does not hold Cairo" in await game.refused(game.run(ANA, build))


async def test_a_turn_can_be_ended_while_a_teammate_discards(game):
    state = position(player("Medic", hand=["Atlanta"]), player("Scientist", hand=SEVEN))
    await game.begin_at(state, prompts="when-it-matters", consent="standing")
    await game.run(ANA, share_or_offer, None, None)
    await game.press(ANA, await game.tap(ANA, "End turn"), "End turn anyway")
    await game.run(BEN, discard, card=c("Lima"))
    assert (await game.table()).turn == 2


async def test_an_undo_names_its_move_and_gives_back_an_offer_and_an_order(game):
    seats = player("Medic"), player("Scientist", hand=["Atlanta", "One Quiet Night"])
    await game.begin_at(position(*seats, cubes={"Atlanta": 1}))
    await game.choose(BEN, await game.run(BEN, share_or_offer, None, None), "Let a teammate", "Atlanta")
    await game.press(
        BEN, await game.press(BEN, await game.run(BEN, show_hand), "Answer in advance"), "Play One"
    )
    before = (await game.table()).players[1]
    for person, *asked in (
        (ANA, share_or_offer, None, None),
        (BEN, event, ONE_QUIET_NIGHT),
        (ANA, treat),
        (ANA, treat),
    ):
        await game.run(person, *asked)
        await game.run(person, requests.Undo())
    assert ((await game.table()).players[1], len(before.offers), len(before.orders)) == (before, 1, 1)
    assert re.search(
        r"Taken back: The Medic treated [^\n]*Atlanta[^\n]*\(×2\)", (await game.table_page()).text
    )
