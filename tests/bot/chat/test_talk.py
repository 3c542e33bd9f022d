"""Talking with teammates and computers, by tapping."""

from engine.advisor.talk import Claim
from tests.positions import c, player, position
from tests.simulated import choose, dealing, labels, last, options, press, words

LAST_CURE = {"cured": ["yellow", "black", "red"]}
CHAIN = {"Washington": 3, "Montréal": 3, "New York": 3}


async def with_a_computer(room, state, **settings):
    """The first seat is the person's."""
    ana = room.people[0]
    await room.slash(ana, "pandemic start", hands="open" if state.open_hands else "private", **settings)
    await press(ana, room.table_message(), "Add computer")
    with dealing(state):
        await press(ana, room.table_message(), "Begin")
    return ana


async def table_talk(room, person, opener):
    page = last(await choose(person, room.table_message(), "More", "Table talk"))
    return last(await press(person, page, opener))


async def test_each_kind_of_claim_is_tapped_out_and_stands_on_the_table_until_it_is_met(room):
    seats = player("Medic", hand=["Paris"]), player("Scientist", "Miami"), player("Dispatcher")
    await room.begin_at(position(*seats, cubes={"Lima": 2}))
    ana, ben = room.people[:2]
    await press(ben, await table_talk(room, ben, "I am collecting"), "🔵 blue")
    whom = last(await choose(ben, await table_talk(room, ben, "Meet me"), "⭐ yellow", "Miami"))
    await press(ben, whom, "Medic")
    await choose(ben, await table_talk(room, ben, "Keep that card"), "The Medic's", "Paris")
    cities = await table_talk(room, ben, "Leave a city")
    assert options(cities, "⭐ yellow") == ["⭐ Lima"]
    await choose(ben, cities, "⭐ yellow", "Lima")
    said = "I am collecting 🔵 blue. Medic, meet me in Miami. Medic, keep 🔵 Paris. Leave Lima to me."
    assert f"📣 **Scientist:** {said}" in words(room.table_message())
    assert words(room.table_message()).count("📣") == 1

    await room.slash(ana, "move", city="miami")
    page = last(await choose(ben, room.table_message(), "More", "Table talk"))
    await choose(ben, page, "Take back", "Leave Lima")
    assert "**Scientist:** I am collecting 🔵 blue. Medic, keep 🔵 Paris.\n" in words(room.table_message())
    assert "meet me in Miami" in await room.say(ana, "log")


async def test_private_cards_are_not_among_those_to_keep(room):
    await room.begin_at(position(player("Medic"), player("Scientist", hand=["Lima"]), open_hands=False))
    page = last(await choose(room.people[0], room.table_message(), "More", "Table talk"))
    assert labels(page) == ["I am collecting…", "Meet me in…"]


async def test_the_computers_line_leads_to_the_win_and_shrinks_as_it_is_followed(room):
    seats = player("Scientist", hand=["Essen", "London", "Madrid"]), player("Medic", "Chicago", ["Chicago"])
    ana = await with_a_computer(room, position(*seats, **LAST_CURE))
    line = "🤖 The computer needs you to take 🔵 Chicago from the Medic, who waits in Chicago"
    assert line in room.table_message().content
    assert room.table_message().content.count("needs you") == 1
    await room.slash(ana, "move", city="miami")
    await room.slash(ana, "move", city="bogota")
    assert "needs you" not in room.table_message().content
    assert "Show the way" not in labels(room.table_message())
    await room.slash(ana, "undo")
    await room.slash(ana, "undo")
    before = await room.table()
    preview = last(await press(ana, room.table_message(), "Show the way"))
    assert (preview.ephemeral, len(preview.attachments), await room.table()) == (True, 1, before)
    await press(ana, preview, "Send the request")
    assert (await room.state()).ending == "won"


async def test_the_line_never_depends_on_a_private_card(room):
    seats = player("Scientist", hand=["Essen", "London", "Madrid", "Milan"]), player("Medic")
    ana = await with_a_computer(room, position(*seats, open_hands=False, **LAST_CURE))
    assert "cure 🔵" not in room.table_message().content
    telling = last(await press(ana, last(await room.slash(ana, "hand")), "Tell the table"))
    await press(ana, telling, "Tell all")
    assert "needs you to cure 🔵 blue in Atlanta" in room.table_message().content


async def test_a_computer_comes_to_the_meeting_that_a_person_taps(room):
    ana = await with_a_computer(room, position(player("Scientist", "Lima"), player("Medic")))
    await choose(ana, await table_talk(room, ana, "Meet me"), "⭐ yellow", "Bogotá")
    await press(ana, last(await room.slash(ana, "end")), "End turn anyway")
    table = await room.table()
    assert (table.position.pawns[1], table.claims) == (c("Bogotá"), [Claim("meet", 0, c("Bogotá"), 1)])
    assert "meet the Scientist in Bogotá" in room.table_message().content


async def test_a_refused_card_is_not_asked_for_on_the_next_round(room):
    seats = player("Medic", hand=["Atlanta"]), player("Scientist", hand=["Essen", "London"])
    draws = ["Lima", "Lagos", "Tokyo", "Osaka", "Cairo", "Delhi"]
    ana = await with_a_computer(room, position(*seats, draws=draws, active=2, **LAST_CURE))
    assert "take 🔵 Atlanta from the Medic" in room.table_message().content
    await press(ana, room.table_message(), "No")
    assert "give 🔵 Atlanta" not in room.table_message().content
    await press(ana, last(await room.slash(ana, "end")), "End turn anyway")
    assert ((await room.table()).turn, (await room.table()).consent) == (4, None)


async def test_a_shown_plan_hears_suggestions_and_survives_a_restart(room):
    state = position(player("Scientist"), player("Medic"), cubes=CHAIN, outbreaks=6, active=2)
    ana = await with_a_computer(room, state, computers="show-plan")
    assert "🤖 The Medic plans to drive to" in room.table_message().content
    assert room.pinged(room.table_message()) == [0]
    assert labels(room.table_message()) == ["Go ahead", "Preview", "Suggest…", "My hand", "More…"]
    await room.restart()
    said = last(await press(ana, await table_talk(room, ana, "I am collecting"), "♦️ red"))
    assert labels(said) == []
    draft = last(await press(ana, room.table_message(), "Suggest"))
    await press(ana, last(await choose(ana, draft, "Go to", "Santiago")), "Suggest this plan")
    assert (
        "The Medic said no to the Scientist: its own plan does more to keep" in room.table_message().content
    )
    assert (await room.state()).actions_left == 4

    await press(ana, last(await room.slash(ana, "plan", steps="washington, treat", turn="this")), "Suggest")
    assert "Why: as the Scientist suggested, to keep Washington from" in room.table_message().content
    assert (await room.state()).actions_left == 2
    await press(ana, room.table_message(), "Go ahead")
    assert (await room.table()).turn == 2


async def test_a_suggestion_with_a_discard_is_weighed(room):
    full = ["Cairo", "Tokyo", "Lima", "Essen", "Milan", "London", "Madrid"]
    seats = player("Researcher", hand=["Paris"]), player("Medic", hand=full)
    ana = await with_a_computer(room, position(*seats, active=2), computers="show-plan")

    async def suggest(steps):
        await press(ana, last(await room.slash(ana, "plan", steps=steps, turn="this")), "Suggest")

    await suggest("take paris, discard essen, miami, bogota, lima")
    assert "The Medic said no to the Researcher" in room.table_message().content
    await suggest("take paris, discard lima, cure")
    state = await room.state()
    assert state.cured and state.player_discard >> c("Lima") & 1


async def test_suggest_is_not_offered_for_a_computer_that_plays_at_once(room):
    seats = player("Medic", hand=["Atlanta"]), player("Scientist", hand=["Essen", "London", "Madrid"])
    ana = await with_a_computer(room, position(*seats, active=2, **LAST_CURE))
    assert (await room.table()).consent
    assert not [label for label in labels(room.table_message()) if "Suggest" in label]
    assert labels(last(await room.slash(ana, "plan", steps="chicago", turn="this"))) == []
