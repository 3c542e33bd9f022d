"""Who is pinged or sent a DM, and who is spared that."""

import pytest

from bot.host.options import MINUTE
from engine.world import members
from tests.bot.features.scenes import SEVEN, dispatching, holding
from tests.positions import c, player, position
from tests.simulated import choose, end_turn, labels, last, options, press, words


def calls_since(room, message):
    people = {person.id: n for n, person in enumerate(room.people)}
    return [[people[u] for u in users] for at, users in room.notified.items() if at > message.id and users]


async def test_a_tie_for_the_start_can_be_yielded(room):
    await room.begin_at(position(player("Medic", hand=["Chicago"]), player("Scientist", hand=["Lima"])))
    await press(room.people[0], room.table_message(), "Let the Scientist start")
    assert (await room.state()).active == 1
    assert room.pinged(room.table_message()) == [1]


async def test_one_consent_covers_a_plan_and_waits_for_everyone_in_it(room):
    await room.begin_at(position(player("Dispatcher"), player("Medic"), player("Scientist")))
    ana, ben, cleo = room.people[:3]
    steps = "medic to chicago, scientist to miami"
    await press(ana, last(await room.slash(ana, "plan", steps=steps)), "Commit")
    assert room.pinged(room.public()[-1]) == [1, 2]
    answer = last(await press(ben, last(await room.slash(ben, "hand")), "Yes"))
    assert "Waiting for the Scientist" in answer.content
    await press(cleo, room.table_message(), "Yes")
    assert (await room.state()).pawns[1:] == (c("Chicago"), c("Miami"))


async def test_a_dispatchers_four_steps_take_one_request_and_no_return_visit(room):
    await room.begin_at(dispatching())
    ana, ben, cleo = room.people[:3]
    first = room.table_message()
    page = last(await press(ana, first, "Move a teammate"))
    await press(ana, page, "Medic")
    await choose(ana, page, "🔵 blue", "Chicago")
    assert ((await room.table()).consent, "One request goes to the Medic." in words(page)) == (None, True)
    await choose(ana, page, "Move the Medic to", "Montréal")
    await press(ana, page, "Move the Scientist")
    await choose(ana, page, "Move the Scientist to", "Miami")
    await press(ana, page, "Treat")
    assert "Medic in Montréal" in page.attachments[0].description
    await press(ana, page, "…and end my turn")
    assert "then end their turn?" in room.table_message().content
    await press(cleo, room.table_message(), "Yes")
    await press(ben, room.table_message(), "Yes")
    table = await room.table()
    assert (table.turn, table.state.pawns) == (2, (c("Atlanta"), c("Montreal"), c("Miami")))
    assert calls_since(room, first) == [[1, 2]]


async def test_an_eighth_card_is_discarded_in_the_visit_of_its_yes_and_the_turn_then_ends(room):
    await room.begin_at(
        position(player("Medic", hand=["Atlanta"]), player("Scientist", hand=SEVEN), open_hands=False)
    )
    ana, ben = room.people[:2]
    first = room.table_message()
    plan = last(await room.slash(ana, "plan", steps="give atlanta"))
    await press(ana, last(await press(ana, plan, "…and end my turn")), "End turn anyway")
    await press(ben, last(await press(ben, room.table_message(), "Yes")), "Discard ⭐ Lima")
    assert ((await room.table()).turn, calls_since(room, first)) == (2, [[1]])


@pytest.mark.parametrize("open_hands", [True, False])
async def test_a_draft_that_gives_an_eighth_card_goes_on_without_a_return_visit(room, open_hands):
    seats = player("Researcher", hand=["Atlanta", "Lagos"]), player("Scientist", hand=SEVEN)
    await room.begin_at(position(*seats, cubes={"Atlanta": 2}, open_hands=open_hands))
    ana, ben = room.people[:2]
    first = room.table_message()
    page = last(await choose(ana, first, "More", "Draft"))
    await press(ana, page, "Give 🔵 Atlanta to")
    assert not any("Scientist" in label for label in labels(page) + options(page, "Go and"))
    await press(ana, page, "Treat")
    await choose(ana, page, "Go to", "Los Angeles")
    assert "2. Once the Scientist has discarded, treat" in words(page)
    await press(ana, page, "…and end my turn")
    answer = await press(ben, room.table_message(), "Yes")
    assert "Then the Researcher's plan goes on." in words(room.table_message())
    await press(ben, room.table_message() if open_hands else last(answer), "Discard ⭐ Lima")
    assert (await room.state()).pawns[0] == c("Los Angeles")
    assert ((await room.table()).turn, calls_since(room, first)) == (2, [[1]])


async def test_all_holders_are_asked_at_once_and_again_after_an_event(room):
    players = (
        player("Medic"),
        player("Scientist", hand=["One Quiet Night"]),
        player("Researcher", hand=["Airlift"]),
    )
    await room.begin_at(position(*players))
    ana, ben, cleo = room.people[:3]
    await end_turn(room, room.people[0])
    prompt = room.public()[-1]
    assert room.pinged(prompt) == [1, 2]
    assert "<t:" in prompt.content
    assert "No Event window is waiting for you" in await room.refused(press(ana, prompt, "Pass"))
    assert "do not hold Airlift" in await room.refused(press(ben, prompt, "Play Airlift"))
    await press(cleo, prompt, "Pass")
    await press(ben, prompt, "Play One Quiet Night")
    assert room.pings_after(prompt) == [[2]]
    await press(cleo, room.public()[-1], "Pass until it matters")
    assert "no cities were infected" in room.story()


async def test_a_live_private_window_calls_everyone_and_passes_after_a_minute(room):
    await room.begin_at(holding("Airlift", open_hands=False), pace="live")
    ben = room.people[1]
    await end_turn(room, room.people[0])
    assert len(room.dms(ben)) == 1
    assert "Play Airlift" in labels(last(await press(ben, room.public()[-1], "My hand")))
    await room.env.advance_time(MINUTE + 1)
    assert (await room.table()).turn == 2
    assert "Time ran out, so the window passed" in room.story()


async def test_cards_can_always_be_on_show_and_a_turn_dm_has_the_hand(room):
    seats = player("Medic", hand=["Lima"]), player("Scientist", hand=["Tokyo"])
    await room.begin_at(position(*seats, draws=["Essen", "Milan"], open_hands=False))
    ana, ben = room.people[:2]
    assert "except for the card that decided who starts" in room.public()[0].content
    await room.slash(ben, "preferences", dm_turns=True)
    await press(
        ana, last(await press(ana, last(await room.slash(ana, "hand")), "Tell the table")), "Always show"
    )
    await end_turn(room, ana)
    assert members((await room.table()).view().hands[0]) == sorted(map(c, ["Lima", "Essen", "Milan"]))
    assert ("It is your turn" in room.dms(ben)[-1].content, "Tokyo" in words(room.dms(ben)[-1])) == (
        True,
        True,
    )


async def test_a_turn_ping_can_come_by_dm_with_what_has_happened(room):
    await room.begin_at(position())
    ana, ben = room.people[:2]
    await room.slash(ben, "preferences", dm_turns=True)
    await room.slash(ana, "move", city="paris")
    await room.slash(ana, "end")
    (message,) = room.dms(ben)
    assert "your turn as the Researcher" in message.content
    assert "Paris" in words(message)
    assert labels(message) == ["Open the table"]
