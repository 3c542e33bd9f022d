import pytest

from engine.world import CITY_NAMES
from tests.positions import c, player, position
from tests.simulated import choose, labels, last, options, press, words

SIX = ["Atlanta", "Paris", "Lima", "Tokyo", "St. Petersburg", "Ho Chi Minh City"]


async def where(room, seat=0):
    return CITY_NAMES[(await room.state()).pawns[seat]]


async def test_names_work_as_people_type_them(room):
    typed = {
        "sao paulo": "São Paulo",
        "BOGOTA": "Bogotá",
        "st petersburg": "St. Petersburg",
        "ho chi minh": "Ho Chi Minh City",
        "nyc": "New York",
        "hongkong": "Hong Kong",
        "  joh ": "Johannesburg",
        "Essen · 1 action, spends Atlanta": "Essen",
    }
    await room.begin_at(position(player("Medic", hand=["Atlanta"]), player("Scientist")))
    for text, city in typed.items():
        await room.slash(room.people[0], "move", city=text, by="charter")
        assert await where(room) == city
        await room.slash(room.people[0], "undo")


async def test_a_move_that_cannot_be_made_says_why_and_moves_nothing(room):
    await room.begin_at(position(player("Medic"), player("Scientist")))
    ana, ben, *_, onlooker = room.people
    for person, given, reason in [
        (ana, {"city": "Chicgo"}, "Did you mean Chicago"),
        (ana, {"city": "san"}, "San Francisco or Santiago"),
        (ana, {"city": "@everyone"}, "no such city"),
        (ana, {"city": "atlanta"}, "already in Atlanta"),
        (ana, {"city": "karachi"}, "Karachi is 7 actions away without a card"),
        (ana, {"city": "karachi", "by": "drive"}, "7 drives away, and you have 4 actions left"),
        (ana, {"city": "paris", "by": "direct"}, "does not hold Paris"),
        (ana, {"city": "paris", "by": "shuttle"}, "Paris has none"),
        (ana, {"city": "miami", "pawn": "scientist"}, "Only the Dispatcher"),
        (ana, {"city": "miami", "pawn": "wizard"}, "Medic or Scientist"),
        (ben, {"city": "miami"}, "It is the Medic's turn"),
        (onlooker, {"city": "miami"}, "no seat"),
    ]:
        assert reason in await room.refused(room.slash(person, "move", **given))


async def test_a_free_route_is_taken_at_once_and_the_medic_clears_on_the_way(room):
    await room.begin_at(
        position(player("Medic"), player("Scientist"), cubes={"Chicago": 2, "Paris": 1}, cured=["blue"])
    )
    answer = last(await room.slash(room.people[0], "move", city="san francisco"))
    assert not answer.ephemeral
    assert "drove to Chicago, clearing 2 🔵" in answer.content
    assert (await where(room), (await room.state()).actions_left) == ("San Francisco", 2)
    await room.slash(room.people[0], "undo")
    assert (await where(room), (await room.state()).count(c("Chicago"), 0)) == ("Atlanta", 2)


async def test_a_card_is_never_spent_unasked(room):
    await room.begin_at(position(player("Medic", hand=["Paris", "Atlanta"]), player("Scientist")))
    ana = room.people[0]
    ways = last(await room.slash(ana, "move", city="paris"))
    assert ways.ephemeral
    assert await where(room) == "Atlanta"
    assert {label[3:] for label in labels(ways)} == {
        "Drive: 4 actions, no card",
        "Direct flight: 1 action, spends Paris",
        "Charter flight: 1 action, spends Atlanta",
    }
    await press(ana, ways, next(label for label in labels(ways) if "Direct" in label))
    assert (await where(room), (await room.state()).hands[0]) == ("Paris", 1 << c("Atlanta"))
    assert "End turn" in labels(ways)


async def test_a_shuttle_is_free_but_one_may_insist_on_the_road(room):
    await room.begin_at(position(player("Medic"), player("Scientist"), stations=["Atlanta", "Los Angeles"]))
    assert "shuttled to Los Angeles" in await room.say(room.people[0], "move", city="la")
    assert "drove to Chicago → Atlanta" in await room.say(room.people[0], "move", city="atlanta", by="drive")


async def test_the_operations_expert_chooses_the_card_that_pays(room):
    await room.begin_at(position(player("Operations Expert", hand=["Lima", "Tokyo"]), player("Scientist")))
    question = last(await room.slash(room.people[0], "move", city="cairo", by="operations"))
    await choose(room.people[0], question, "Choose the card", "Tokyo")
    assert (await where(room), (await room.state()).hands[0]) == ("Cairo", 1 << c("Lima"))


async def test_the_dispatcher_names_a_pawn_by_role_or_mention_and_waits_for_a_yes(room):
    await room.begin_at(position(player("Dispatcher", "Cairo", ["Lima"]), player("Medic")))
    ana, ben = room.people[:2]
    assert "is asking the Medic first" in await room.say(ana, "move", city="lima", by="direct", pawn="med")
    prompt = room.public()[-1]
    assert "may the Dispatcher fly the Medic to Lima (direct flight, spends ⭐ Lima)?" in prompt.content
    assert room.pinged(prompt) == [1]
    assert "question is for the Medic" in await room.refused(press(ana, prompt, "Yes"))
    await press(ben, prompt, "No")
    assert (await where(room, 1), (await room.state()).hands[0]) == ("Atlanta", 1 << c("Lima"))

    await room.slash(ana, "move", city="cairo", pawn=ben.mention)
    await press(ana, room.table_message(), "Withdraw")
    assert (await room.table()).consent is None

    await room.slash(ben, "preferences", move_my_pawn=True)
    assert "sent the Medic to Cairo" in await room.say(ana, "move", city="cairo", pawn="medic")
    assert "drove to Algiers" in await room.say(ana, "move", city="algiers", pawn="me")


async def test_autocomplete_offers_what_is_in_reach_with_its_cost(room):
    await room.begin_at(position(player("Dispatcher", hand=["Karachi"]), player("Medic", "Sydney")))
    ana, ben = room.people[:2]
    nearest = await room.complete(ana, "move", "city")
    assert len(nearest) == 25
    assert nearest[0] == "Chicago · 1 action, no card"
    assert await room.complete(ana, "move", "city", "kara") == ["Karachi · 1 action, spends Karachi"]
    assert await room.complete(ana, "move", "city", "atl", pawn="medic") == ["Atlanta · 1 action, no card"]
    assert await room.complete(ana, "move", "pawn") == ["Dispatcher · in Atlanta", "Medic · in Sydney"]
    assert await room.complete(ana, "move", "city", by="direct") == ["Karachi · 1 action, spends Karachi"]
    assert await room.complete(ana, "move", "city", "syd", by="drive") == ["Sydney · 3 actions, no card"]
    assert await room.complete(ana, "move", "city", by="dispatch") == ["Sydney · 1 action, no card"]
    assert await room.complete(ana, "move", "city", by="charter") == []
    assert await room.complete(ben, "move", "city") == []


async def test_picking_a_far_city_goes_by_color(room):
    await room.begin_at(position(player("Medic", hand=["Atlanta"]), player("Scientist")))
    cities = last(await press(room.people[0], room.table_message(), "Fly or go far"))
    assert [len(options(cities, menu)) for menu in labels(cities)[:4]] == [11, 12, 12, 12]
    ways = last(await choose(room.people[0], cities, "🔳 black", "Delhi"))
    assert "Fly to Delhi (charter flight, spends 🔵 Atlanta)" in words(ways)


@pytest.mark.parametrize("command", ["build", "event government-grant"])
async def test_the_player_chooses_which_station_moves(room, command):
    builder = player("Medic", "Johannesburg", ["Johannesburg", "Government Grant"])
    await room.begin_at(position(builder, player("Scientist"), stations=SIX))
    ana, given = room.people[0], {} if command == "build" else {"city": "johannesburg"}
    assert len(await room.complete(ana, command, "from")) == 6
    assert "Cairo has no station" in await room.refused(
        room.slash(ana, command, **given, **{"from": "cairo"})
    )
    question = last(await room.slash(ana, command, **given))
    assert {label.split(" ", 1)[1] for label in labels(question)} == set(SIX)
    await press(ana, question, "⭐ Lima")
    state = await room.state()
    assert (state.has_station(c("Johannesburg")), state.has_station(c("Lima"))) == (True, False)


async def test_a_builder_without_the_card_is_not_asked_for_a_station(room):
    await room.begin_at(position(player("Medic", "Cairo"), player("Scientist"), stations=SIX))
    assert "does not hold Cairo" in await room.refused(room.slash(room.people[0], "build"))
