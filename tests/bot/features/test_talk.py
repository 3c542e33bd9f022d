"""Talking with teammates and computers, by tapping."""

from bot.features.lobby.lobby import start_lobby
from bot.features.looks.log import read_log
from bot.features.plans.plans import try_plan
from bot.features.table.seat import show_hand
from bot.features.turn.travel import go
from bot.host import requests
from engine.advisor.talk import Claim
from tests.bot.features.table import ANA, BEN, labels, options, words
from tests.positions import c, player, position
from tests.simulated import dealing

LAST_CURE = {"cured": ["yellow", "black", "red"]}


async def with_a_computer(game, state, **settings):
    """The first seat is the person's."""
    await game.run(ANA, start_lobby, {"hands": "open" if state.open_hands else "private", **settings})
    await game.tap(ANA, "Add computer")
    with dealing(state):
        await game.tap(ANA, "Begin")


async def table_talk(game, person, opener):
    page = await game.choose(person, await game.table_page(), "More", "Table talk")
    return await game.press(person, page, opener)


async def test_each_kind_of_claim_is_tapped_out_and_stands_on_the_table_until_it_is_met(game):
    seats = player("Medic", hand=["Paris"]), player("Scientist", "Miami"), player("Dispatcher")
    await game.begin_at(position(*seats, cubes={"Lima": 2}))
    await game.press(BEN, await table_talk(game, BEN, "I am collecting"), "🔵 blue")
    whom = await game.choose(BEN, await table_talk(game, BEN, "Meet me"), "⭐ yellow", "Miami")
    await game.press(BEN, whom, "Medic")
    await game.choose(BEN, await table_talk(game, BEN, "Keep that card"), "The Medic's", "Paris")
    cities = await table_talk(game, BEN, "Leave a city")
    assert options(cities, "⭐ yellow") == ["⭐ Lima"]
    await game.choose(BEN, cities, "⭐ yellow", "Lima")
    said = "I am collecting 🔵 blue. Medic, meet me in Miami. Medic, keep 🔵 Paris. Leave Lima to me."
    assert f"📣 **Scientist:** {said}" in words(await game.table_page())
    assert words(await game.table_page()).count("📣") == 1

    await game.run(ANA, go, city=c("Miami"))
    page = await game.choose(BEN, await game.table_page(), "More", "Table talk")
    await game.choose(BEN, page, "Take back", "Leave Lima")
    assert "**Scientist:** I am collecting 🔵 blue. Medic, keep 🔵 Paris.\n" in words(await game.table_page())
    assert "meet me in Miami" in await game.say(ANA, read_log)


async def test_private_cards_are_not_among_those_to_keep(game):
    await game.begin_at(position(player("Medic"), player("Scientist", hand=["Lima"]), open_hands=False))
    page = await game.choose(ANA, await game.table_page(), "More", "Table talk")
    assert labels(page) == ["I am collecting…", "Meet me in…"]


async def test_the_computers_line_leads_to_the_win_and_shrinks_as_it_is_followed(game):
    seats = player("Scientist", hand=["Essen", "London", "Madrid"]), player("Medic", "Chicago", ["Chicago"])
    await with_a_computer(game, position(*seats, **LAST_CURE))
    line = "🤖 The computer needs you to take 🔵 Chicago from the Medic, who waits in Chicago"
    assert line in (await game.table_page()).text
    assert (await game.table_page()).text.count("needs you") == 1
    await game.run(ANA, go, city=c("Miami"))
    await game.run(ANA, go, city=c("Bogota"))
    assert "needs you" not in (await game.table_page()).text
    assert "Show the way" not in labels(await game.table_page())
    await game.run(ANA, requests.Undo())
    await game.run(ANA, requests.Undo())
    before = await game.table()
    preview = await game.tap(ANA, "Show the way")
    assert (preview.public, bool(preview.file), await game.table()) == (False, True, before)
    await game.press(ANA, preview, "Send the request")
    assert (await game.state()).ending == "won"


async def test_the_line_never_depends_on_a_private_card(game):
    seats = player("Scientist", hand=["Essen", "London", "Madrid", "Milan"]), player("Medic")
    await with_a_computer(game, position(*seats, open_hands=False, **LAST_CURE))
    assert "cure 🔵" not in (await game.table_page()).text
    telling = await game.press(ANA, await game.run(ANA, show_hand), "Tell the table")
    await game.press(ANA, telling, "Tell all")
    assert "needs you to cure 🔵 blue in Atlanta" in (await game.table_page()).text


async def test_a_computer_comes_to_the_meeting_that_a_person_taps(game):
    await with_a_computer(game, position(player("Scientist", "Lima"), player("Medic")))
    await game.choose(ANA, await table_talk(game, ANA, "Meet me"), "⭐ yellow", "Bogotá")
    await game.end_turn(ANA)
    table = await game.table()
    assert (table.position.pawns[1], table.claims) == (c("Bogotá"), [Claim("meet", 0, c("Bogotá"), 1)])
    assert "meet the Scientist in Bogotá" in (await game.tap(ANA, "My hand")).text


async def test_a_refused_card_is_not_asked_for_on_the_next_round(game):
    seats = player("Medic", hand=["Atlanta"]), player("Scientist", hand=["Essen", "London"])
    draws = ["Lima", "Lagos", "Tokyo", "Osaka", "Cairo", "Delhi"]
    await with_a_computer(game, position(*seats, draws=draws, active=2, **LAST_CURE))
    assert "take 🔵 Atlanta from you" in (await game.table_page()).text
    await game.tap(ANA, "No")
    assert "give 🔵 Atlanta" not in (await game.table_page()).text
    await game.end_turn(ANA)
    assert ((await game.table()).turn, (await game.table()).consent) == (4, None)


async def test_a_suggestion_with_a_discard_is_weighed(game):
    full = ["Cairo", "Tokyo", "Lima", "Essen", "Milan", "London", "Madrid"]
    seats = player("Researcher", hand=["Paris"]), player("Medic", hand=full)
    await with_a_computer(game, position(*seats, active=2), computers="show-plan")

    async def suggest(steps):
        await game.press(ANA, await game.run(ANA, try_plan, steps, turn="this"), "Suggest")

    await suggest("take paris, discard essen, miami, bogota, lima")
    assert "The Medic said no to the Researcher" in (await game.table_page()).text
    await suggest("take paris, discard lima, cure")
    state = await game.state()
    assert state.cured and state.player_discard >> c("Lima") & 1


async def test_suggest_is_not_offered_for_a_computer_that_plays_at_once(game):
    seats = player("Medic", hand=["Atlanta"]), player("Scientist", hand=["Essen", "London", "Madrid"])
    await with_a_computer(game, position(*seats, active=2, **LAST_CURE))
    assert (await game.table()).consent
    assert not [label for label in labels(await game.table_page()) if "Suggest" in label]
    assert labels(await game.run(ANA, try_plan, "chicago", turn="this")) == []
