"""A player has one private page, and it follows the game."""

from bot.host.options import HOUR
from tests.positions import player, position
from tests.simulated import choose, labels, last, press, words


def private(room, person):
    return [message for message in room.channel.history(viewer=person) if message.flags.ephemeral]


async def my_hand(room, person):
    return last(await press(person, room.table_message(), "My hand"))


async def test_a_new_page_takes_the_place_of_the_last_and_a_refusal_does_not(room):
    ana, ben = room.people[:2]
    await room.begin_at(position(open_hands=False))
    theirs, first = await my_hand(room, ben), await my_hand(room, ana)
    await room.slash(ana, "treat")
    assert room.stands(first) and len(private(room, ana)) == 2
    await room.slash(ana, "odds")
    page = await my_hand(room, ana)
    await choose(ana, page, "Go to", "Miami")
    assert [message.id for message in private(room, ana)] == [page.id]
    assert "3 actions left, in ⭐ Miami" in page.content and room.stands(theirs)


async def test_a_page_too_old_to_delete_catches_up_when_pressed_and_becomes_the_one(room):
    ana = room.people[0]
    await room.begin_at(position(cubes={"Atlanta": 3}))
    old = await my_hand(room, ana)
    await room.env.advance_time(HOUR)
    await press(ana, await my_hand(room, ana), "Treat")
    await press(ana, old, "Treat")
    assert "3 actions left" in old.content
    assert [message.id for message in private(room, ana)] == [old.id]


async def test_the_askers_page_shows_the_game_once_the_request_is_answered(room):
    ana, ben = room.people[:2]
    await room.begin_at(position(player("Medic", hand=["Atlanta"]), player("Scientist")))
    page = await my_hand(room, ana)
    await press(ana, page, "Give 🔵 Atlanta")
    await press(ana, page, "Send the request")
    assert "Withdraw" in labels(page)
    await press(ben, room.table_message(), "Yes")
    assert "3 actions left" in words(page) and "Withdraw" not in labels(page)


async def test_a_question_on_the_page_is_not_overwritten(room):
    ana, ben = room.people[:2]
    await room.begin_at(position(player("Medic"), player("Scientist", hand=["Airlift"])))
    page = await my_hand(room, ben)
    await press(ben, page, "Play Airlift")
    await room.slash(ana, "move", city="Miami")
    assert "Where does the Scientist land" in page.content
