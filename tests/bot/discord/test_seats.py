"""People coming and going: typed options, pings, DMs, and who is still in the server."""

import pytest

from bot.host.options import DAY, HOUR, MINUTE
from tests.positions import player, position
from tests.simulated import labels, last, press, words

THREE = (player("Scientist", "Atlanta", ["Paris"]), player("Researcher"), player("Medic"))


async def acting(room):
    return [seat.acting for seat in (await room.table()).players]


async def test_a_newcomer_is_asked_and_sees_no_card_before_their_first_move(room):
    await room.begin_at(position(*THREE, open_hands=False))
    ana, dev = room.people[0], room.people[3]
    await room.slash(ana, "pandemic leave", to=dev)
    offer = room.table_message()
    assert (room.pinged(offer), "will you play the Scientist?" in offer.content) == ([3], True)
    assert "you are offered a seat" in await room.say(dev, "games")
    for name, given in [
        ("hand", {}),
        ("move", {"city": "kolkata"}),
        ("plan", {"steps": "treat"}),
        ("end", {}),
    ]:
        assert "stay private" in await room.refused(room.slash(dev, name, **given))
    assert not any("card" in choice for choice in await room.complete(dev, "move", "city", "paris"))
    assert (room.dms(dev), labels(last(await room.slash(dev, "hand")))) == (
        [],
        ["Take the seat", "No, thanks"],
    )

    assert "drove to Miami" in await room.say(dev, "move", city="miami")
    assert "Paris" in words(room.dms(dev)[0])
    assert "no longer have a seat" in room.dms(ana)[0].content
    assert "Take the seat" not in labels(room.table_message())


async def test_a_bare_replace_finds_who_left_the_server_and_their_one_seat_can_be_given_back(room):
    await room.begin_at(position(*THREE))
    ana, ben, cleo = room.people[:3]
    room.guild.remove_member(ben)
    await room.slash(ana, "pandemic replace")
    ben = room.guild.add_member(ben.user)
    await room.slash(ana, "pandemic leave", to=ben, seat="researcher")
    await room.slash(ben, "pandemic join")
    assert await acting(room) == [ana.id, ben.id, cleo.id]


async def test_a_reminder_finds_out_that_its_person_has_left_the_server(room):
    await room.begin_at(position())
    room.guild.remove_member(room.people[0])
    await room.env.advance_time(DAY + MINUTE)
    assert f"{room.people[0].mention} has left the server" in room.table_message().content
    assert 1 in room.pinged(room.table_message())


async def test_whoever_left_their_seat_to_the_computer_is_told_the_way_back(room):
    await room.begin_at(position())
    ana, ben = room.people[:2]
    await room.slash(ben, "pandemic leave", computer=True)
    for command in ("pandemic join", "pandemic replace"):
        assert "A player can offer you the computer's" in await room.refused(room.slash(ben, command))
    await room.slash(ana, "pandemic replace", by=ben)
    await room.slash(ben, "pandemic join")
    assert await acting(room) == [ana.id, ben.id]


async def test_people_who_are_away_are_told_of_a_vote_and_decide_it(room):
    await room.begin_at(position(*THREE))
    ana, ben, cleo = room.people[:3]
    for person in (ana, ben):
        await room.slash(person, "pandemic leave", to=cleo, until_back=True)
    assert "1 of the 2 needed" in await room.say(cleo, "pandemic abandon")
    assert (room.pinged(room.table_message()), "have a say" in room.table_message().content) == ([0, 1], True)
    assert "closed the table" in await room.say(ben, "pandemic abandon")


async def test_a_moderator_who_plays_may_only_vote(room, moderator):
    room.people[0] = moderator
    await room.begin_at(position())
    await press(moderator, last(await room.slash(moderator, "pandemic abandon")), "Only vote")
    assert "1 vote to abandon" in room.table_message().content


@pytest.mark.parametrize("command", ["pandemic replace", "pandemic begin"])
async def test_a_lobby_drops_somebody_who_left_the_server(room, command):
    ana, ben, cleo = room.people[:3]
    lobby = last(await room.slash(ana, "pandemic start"))
    for person in (ben, cleo):
        await press(person, lobby, "Join")
    assert "drops only people who have left" in await room.refused(room.slash(ben, "pandemic replace"))
    room.guild.remove_member(ana)
    assert f"dropped {ana.mention}" in await room.say(ben, command)
    assert ana.mention not in lobby.content
    await press(ben, lobby, "Begin")
    assert ((await room.table()).status, await acting(room)) == ("playing", [ben.id, cleo.id])


async def test_a_shelved_game_is_left_and_abandoned_from_its_own_channel_or_another(room):
    await room.begin_at(position(*THREE), pace="live")
    (ana, ben, cleo), game = room.people[:3], (await room.table()).id
    await room.env.advance_time(30 * DAY + HOUR)
    assert "seat is vacant" in await room.say(ana, "pandemic leave")
    await room.slash(ben, "pandemic abandon")
    assert ("1 vote to abandon" in room.table_message().content, 2 in room.pinged(room.table_message())) == (
        True,
        True,
    )
    room.channel = room.guild.create_text_channel("elsewhere")
    assert labels(last(await room.slash(cleo, "pandemic leave"))) == ["Leave 1"]
    await press(cleo, last(await room.slash(cleo, "pandemic abandon")), "Abandon 1")
    assert (await room.service.load(game)).status == "abandoned"


async def test_the_seat_of_somebody_who_left_the_server_goes_to_the_computer_and_back(room):
    await room.begin_at(position(player("Medic"), player("Scientist")))
    ana, ben, cleo = room.people[:3]
    assert "Say which seat" in await room.refused(room.slash(ana, "pandemic replace"))
    assert await room.complete(ana, "pandemic replace", "seat", "sci") == ["Scientist · in Atlanta"]
    assert "three days" in await room.refused(room.slash(ana, "pandemic replace", seat="sci", computer=True))
    room.guild.remove_member(ben)
    assert "no seat" in await room.refused(room.slash(cleo, "pandemic replace", seat="sci"))
    assert "computer now plays" in await room.say(ana, "pandemic replace", seat="sci", computer=True)
    await room.slash(room.guild.add_member(ben.user), "pandemic join")
    assert (await room.table()).players[1].acting == ben.id
